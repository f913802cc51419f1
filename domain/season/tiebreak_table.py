"""One tiebreak table, played down to one winner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from domain.wiezen.entries import ends_deal
from domain.wiezen.scoring import Players
from domain.wiezen.sheet import Row


class TiebreakTerms(Struct, frozen=True):
    contenders: tuple[int, ...]
    deals: int
    forfeits: tuple[tuple[int, int], ...] = ()  # who, and after how many deals


class Exit(NamedTuple):
    """When a contender went out. The one who lasted longer compares as greater."""

    deals: int
    score: int
    forfeited: bool = False


class TiebreakOutcome(NamedTuple):
    still_in: tuple[int, ...]
    out: dict[int, Exit]
    rows_counted: int

    @property
    def winner(self) -> int | None:
        return self.still_in[0] if len(self.still_in) == 1 else None


def behind(scores: Mapping[int, int]) -> list[int]:
    """The contenders who go out when these scores are compared."""
    return [member for member, score in scores.items() if score < max(scores.values())]


def play_out(terms: TiebreakTerms, table: Players, rows: Sequence[Row]) -> TiebreakOutcome:
    """Only contenders are compared: after the last regular deal, and after every deal from then on."""
    scores = dict.fromkeys(terms.contenders, 0)
    out: dict[int, Exit] = {}
    deals = counted = 0

    def leave(member: int, forfeited: bool) -> None:
        out[member] = Exit(deals, scores.pop(member), forfeited)

    def forfeit(everyone: bool) -> None:
        for member, after in terms.forfeits:
            if (everyone or after <= deals) and member in scores and len(scores) > 1:
                leave(member, forfeited=True)

    for row in rows:
        forfeit(everyone=False)
        if len(scores) == 1:
            break
        counted += 1
        for member in scores:
            scores[member] += row.score.scores[table.index(member)]
        if ends_deal(row.line.entry):
            deals += 1
            if deals >= terms.deals:
                for member in behind(scores):
                    leave(member, forfeited=False)
    # A forfeit stands even when a correction has since voided a deal before it.
    forfeit(everyone=True)
    return TiebreakOutcome(tuple(scores), out, counted)
