"""The corrections that can be asked for."""

from typing import Annotated

from domain.core.corrections import CorrectionForm, Undo
from domain.core.fields import about
from domain.core.glossary import (
    DRAWN_OUT,
    NEW_ENTRY,
    OWN_RULES,
    Boompje,
    DamesBySeat,
    Date,
    Guest,
    Line,
    Member,
    PointsExact,
    Result,
    Round,
    Scores,
)
from domain.season.rules import RulesForm
from domain.season.sheets.lines import DAMES_CAUGHT
from domain.wiezen.forms import BY_SEAT, SCORE, EntryForm


class ReplaceLine(CorrectionForm, frozen=True, tag="replace_line"):
    boompje: Boompje
    line: Line
    entry: Annotated[EntryForm, NEW_ENTRY]


class VoidLine(CorrectionForm, frozen=True, tag="void_line"):
    boompje: Boompje
    line: Line


class InsertLine(CorrectionForm, frozen=True, tag="insert_line"):
    """In front of line `before`, or else at the end."""

    boompje: Boompje
    entry: Annotated[EntryForm, NEW_ENTRY]
    before: Annotated[int | None, about("The line that it precedes. Left out: it is last.")] = None


class ReplaceTotals(CorrectionForm, frozen=True, tag="replace_totals"):
    """Without `dames`, they stay. `accept` takes totals that do not add up."""

    boompje: Boompje
    scores: Annotated[Scores, BY_SEAT, SCORE]
    dames: Annotated[DamesBySeat | None, BY_SEAT, DAMES_CAUGHT] = None
    accept: Annotated[bool, about("Takes totals that do not add up.")] = False


class ReplacePlayer(CorrectionForm, frozen=True, tag="replace_player"):
    """`by` sat in `member`'s seat. If `by` was written elsewhere in the round, `member` takes that place."""

    boompje: Boompje
    member: Member
    by: Annotated[int, about("The member who really sat there.")]


class VoidBoompje(CorrectionForm, frozen=True, tag="void_boompje"):
    boompje: Boompje


class RestoreBoompje(CorrectionForm, frozen=True, tag="restore_boompje"):
    boompje: Boompje


class ReopenBoompje(CorrectionForm, frozen=True, tag="reopen_boompje"):
    boompje: Boompje


class MendDrawOuts(CorrectionForm, frozen=True, tag="mend_draw_outs"):
    date: Date
    round: Round
    drawn_out: Annotated[tuple[int, ...], DRAWN_OUT]


class AmendRules(CorrectionForm, frozen=True, tag="amend_rules"):
    rules: Annotated[RulesForm, OWN_RULES]


class MendGuest(CorrectionForm, frozen=True, tag="mend_guest"):
    """Whether someone plays this season as a guest, unranked."""

    member: Member
    guest: Guest


class ReplaceResult(CorrectionForm, frozen=True, tag="replace_result"):
    """Corrects an imported result. `points_exact` is written as "6" or "19/3"."""

    result: Result
    points_exact: PointsExact | None = None
    dames: Annotated[int | None, about("How many dames were caught. Left out: as it was.")] = None


class VoidResult(CorrectionForm, frozen=True, tag="void_result"):
    result: Result


class UndoImport(CorrectionForm, frozen=True, tag="undo_import"):
    """Takes back all that a file of results brought in. `position` is the one that its import answered with."""

    position: Annotated[int, about("The `position` that the import answered with.", 412)]


LineCorrection = ReplaceLine | VoidLine | InsertLine
SheetCorrection = LineCorrection | ReplaceTotals | ReplacePlayer | VoidBoompje | RestoreBoompje | ReopenBoompje
Correction = SheetCorrection | MendDrawOuts | AmendRules | MendGuest | ReplaceResult | VoidResult | UndoImport | Undo
