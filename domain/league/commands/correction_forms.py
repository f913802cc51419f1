"""The corrections that can be asked for. `read_at` is the position at which the client read what it corrects."""

import datetime as dt

from domain.corrections import CorrectionForm, Undo
from domain.league.rules import RulesForm
from domain.wiezen.forms import EntryForm


class ReplaceLine(CorrectionForm, frozen=True, tag="replace_line"):
    boompje: int
    line: int
    entry: EntryForm
    read_at: int | None = None


class VoidLine(CorrectionForm, frozen=True, tag="void_line"):
    boompje: int
    line: int
    read_at: int | None = None


class InsertLine(CorrectionForm, frozen=True, tag="insert_line"):
    """In front of line `before`, or else at the end."""

    boompje: int
    entry: EntryForm
    before: int | None = None


class ReplaceTotals(CorrectionForm, frozen=True, tag="replace_totals"):
    """Without `dames`, they stay. `accept` takes totals that do not add up."""

    boompje: int
    scores: tuple[int, ...]
    dames: tuple[int, ...] | None = None
    accept: bool = False
    read_at: int | None = None


class ReplacePlayer(CorrectionForm, frozen=True, tag="replace_player"):
    """`by` sat in `member`'s seat. If `by` was written elsewhere in the round, `member` takes that place."""

    boompje: int
    member: int
    by: int


class VoidBoompje(CorrectionForm, frozen=True, tag="void_boompje"):
    boompje: int


class RestoreBoompje(CorrectionForm, frozen=True, tag="restore_boompje"):
    boompje: int


class ReopenBoompje(CorrectionForm, frozen=True, tag="reopen_boompje"):
    boompje: int


class MendDrawOuts(CorrectionForm, frozen=True, tag="mend_draw_outs"):
    date: dt.date
    round: int
    drawn_out: tuple[int, ...]


class AmendRules(CorrectionForm, frozen=True, tag="amend_rules"):
    rules: RulesForm


class MendGuest(CorrectionForm, frozen=True, tag="mend_guest"):
    """Whether someone plays this season as a guest, unranked."""

    member: int
    guest: bool


class ReplaceResult(CorrectionForm, frozen=True, tag="replace_result"):
    """Corrects an imported result. `points_exact` is written as "6" or "19/3"."""

    result: int
    points_exact: str | None = None
    dames: int | None = None


class VoidResult(CorrectionForm, frozen=True, tag="void_result"):
    result: int


class UndoImport(CorrectionForm, frozen=True, tag="undo_import"):
    """Takes back all that a file of results brought in. `position` is the one that its import answered with."""

    position: int


LineCorrection = ReplaceLine | VoidLine | InsertLine
SheetCorrection = LineCorrection | ReplaceTotals | ReplacePlayer | VoidBoompje | RestoreBoompje | ReopenBoompje
Correction = SheetCorrection | MendDrawOuts | AmendRules | MendGuest | ReplaceResult | VoidResult | UndoImport | Undo
