from typing import Annotated

from domain.core.corrections import Undo
from domain.core.facts import Form
from domain.core.fields import about
from domain.core.glossary import OWN_RULES, Ante, Member, NewGameDate, NewGameName, NewId, PfloischLimit, Reason, Seated
from domain.games.kratzen.checks import PFLOISCH_LIMIT, STAKE, TABLE_SIZE
from domain.games.kratzen.deals import AnteWhen
from domain.games.play import GameDealForm, InsertGameLine, ReplaceGameLine, VoidGameLine


class KratzenRulesForm(Form, frozen=True):
    """Amounts are Rappen. Under `empty_pot` the players ante only when the pot holds less than a round of antes."""

    ante: Annotated[Ante, STAKE] = 50
    pfloisch_limit: Annotated[PfloischLimit, PFLOISCH_LIMIT] = 3000
    rounding: Annotated[int, about("The unit of every payout, in Rappen."), STAKE] = 5
    ante_when: Annotated[
        AnteWhen, about("Before every deal, or only when the pot holds less than a round of antes.")
    ] = "every_deal"


class KratzenForm(Form, frozen=True):
    """`players` are in seat order."""

    id: NewId
    players: Annotated[Seated, TABLE_SIZE]
    rules: Annotated[KratzenRulesForm, OWN_RULES] = KratzenRulesForm()
    name: NewGameName | None = None
    date: NewGameDate | None = None


class KratzenStakesForm(Form, frozen=True):
    """What is left out stays as it is."""

    ante: Annotated[Ante | None, STAKE] = None
    pfloisch_limit: Annotated[PfloischLimit | None, PFLOISCH_LIMIT] = None


class KratzenJoinForm(Form, frozen=True):
    """Without a `seat` the player takes the last one."""

    member: Member
    seat: Annotated[int | None, about("From 1. Left out: the last.")] = None


class KratzenPassed(GameDealForm, frozen=True, tag_field="outcome", tag="passed"):
    """Nobody kratzt: the pot stays."""


class KratzenPlayed(GameDealForm, frozen=True, tag_field="outcome", tag="played"):
    """`won` and `lost` hold the Kratzer and all who came along."""

    kratzer: Annotated[int, about("The member who kratzt.")]
    won: Annotated[tuple[int, ...], about("Those who took their tricks.")] = ()
    lost: Annotated[tuple[int, ...], about("Those who played and did not.")] = ()
    pfloisch: Annotated[bool, about("Whether it was a Pfloisch.")] = False
    blind: Annotated[bool, about("Whether the dealer played blind.")] = False


KratzenDealForm = KratzenPassed | KratzenPlayed


class KratzenTableForm(KratzenStakesForm, frozen=True):
    """Who sat at a deal and for what stakes, where that is not what the ledger has at its place."""

    players: Annotated[Seated | None, TABLE_SIZE] = None


class ReplaceKratzenLine(ReplaceGameLine[KratzenDealForm], frozen=True, kw_only=True, tag="replace_line"):
    """Put another deal on a line."""

    table: Annotated[KratzenTableForm, about("The seats and stakes, where the ledger has others there.")] = (
        KratzenTableForm()
    )


class InsertKratzenLine(InsertGameLine[KratzenDealForm], frozen=True, kw_only=True, tag="insert_line"):
    """Add a forgotten deal before a line, at that line's table and stakes, or else at the end."""

    table: Annotated[KratzenTableForm, about("The seats and stakes, where the ledger has others there.")] = (
        KratzenTableForm()
    )


class KratzenTableMend(KratzenStakesForm, frozen=True, kw_only=True):
    """From `first_line` to `last_line`, or else to the end: who sat there too, who did not, or other stakes."""

    reason: Reason
    first_line: Annotated[int, about("The first line to correct.")]
    last_line: Annotated[int | None, about("The last line to correct. Left out: up to the end.")] = None
    present: Annotated[int | None, about("A member who sat there too.")] = None
    absent: Annotated[int | None, about("A member who did not sit there.")] = None


KratzenCorrection = ReplaceKratzenLine | InsertKratzenLine | VoidGameLine | Undo
