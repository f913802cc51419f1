from domain.corrections import Undo
from domain.facts import Form
from domain.games.forms import GameDealForm, InsertGameLine, ReplaceGameLine, VoidGameLine
from domain.kratzen.events import AnteWhen


class KratzenRulesForm(Form, frozen=True):
    """Amounts are Rappen. Under `empty_pot` the players ante only when the pot holds less than a round of antes."""

    ante: int = 50
    pfloisch_limit: int = 3000
    rounding: int = 5
    ante_when: AnteWhen = "every_deal"


class KratzenForm(Form, frozen=True):
    """`players` are in seat order."""

    id: str
    players: tuple[int, ...]
    rules: KratzenRulesForm = KratzenRulesForm()
    name: str | None = None


class KratzenStakesForm(Form, frozen=True):
    """What is left out stays as it is."""

    ante: int | None = None
    pfloisch_limit: int | None = None


class KratzenJoinForm(Form, frozen=True):
    """Without a `seat` the player takes the last one."""

    member: int
    seat: int | None = None


class KratzenPassed(GameDealForm, frozen=True, tag_field="outcome", tag="passed"):
    """Nobody kratzt: the pot stays."""


class KratzenPlayed(GameDealForm, frozen=True, tag_field="outcome", tag="played"):
    """`won` and `lost` hold the Kratzer and all who came along."""

    kratzer: int
    won: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()
    pfloisch: bool = False
    blind: bool = False


KratzenDealForm = KratzenPassed | KratzenPlayed


class KratzenTableForm(KratzenStakesForm, frozen=True):
    """Who sat at a deal and for what stakes, where that is not what the ledger has at its place."""

    players: tuple[int, ...] | None = None


class ReplaceKratzenLine(ReplaceGameLine[KratzenDealForm], frozen=True, kw_only=True, tag="replace_line"):
    """Put another deal on a line. With `read_at`, only if nobody has corrected the line after that position."""

    table: KratzenTableForm = KratzenTableForm()


class InsertKratzenLine(InsertGameLine[KratzenDealForm], frozen=True, kw_only=True, tag="insert_line"):
    """Add a forgotten deal before a line, at that line's table and stakes, or else at the end."""

    table: KratzenTableForm = KratzenTableForm()


class KratzenTableMend(KratzenStakesForm, frozen=True, kw_only=True):
    """From `first_line` to `last_line`, or else to the end: who sat there too, who did not, or other stakes."""

    reason: str
    first_line: int
    last_line: int | None = None
    present: int | None = None
    absent: int | None = None


KratzenCorrection = ReplaceKratzenLine | InsertKratzenLine | VoidGameLine | Undo
