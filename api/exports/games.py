"""The tables of a game: Kratzen in francs, Boston in fiches."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from api.exports.season import DEAL, EXPLANATION, LINE, MEMBER, NAME
from api.exports.table import Cell, Column, Kind, Table
from domain.core.messages import say
from projections.core.localizer import Localizer, name_order
from projections.games.boston import CONTRACT_NAMES, BostonLine
from projections.games.kratzen import KratzenLedger, KratzenLine
from projections.games.ledgers import GameAmount, GameLedger, GameLine, GameTransfer


class _Step(NamedTuple):
    """A deal, or the split of the last pot."""

    line: int | None
    deal: int | None
    dealer: int | None
    explanation: str
    scores: dict[int, int]
    balances: dict[int, int]
    pot: int
    bid: Sequence[Cell] = ()  # for `_bid_columns`


def ledger_table(ledger: GameLedger, lines: Sequence[GameLine], localizer: Localizer) -> Table:
    """A row per player per deal."""
    unit, pot = _unit(ledger), _pot_column(ledger)
    columns = [LINE, DEAL, Column("dealer"), MEMBER, NAME, Column("score", say("score"), unit)]
    columns += [Column("balance", say("balance"), unit), *pot, EXPLANATION, *_bid_columns(ledger)]
    rows: list[list[Cell]] = []
    for step in _steps(ledger, lines, localizer):
        for member, score in step.scores.items():
            own: list[Cell] = [member, localizer.plain_name(member), score, step.balances[member]]
            rows.append([step.line, step.deal, step.dealer, *own, *[step.pot] * len(pot), step.explanation, *step.bid])
    return Table(say("Deals"), columns, rows)


def deals_table(ledger: GameLedger, lines: Sequence[GameLine], localizer: Localizer) -> Table:
    """A row per deal, and a column per player."""
    members, pot = [balance.member for balance in ledger.balances], _pot_column(ledger)
    players = [Column(str(member), localizer.who(member), _unit(ledger)) for member in members]
    rows: list[list[Cell]] = [
        [step.deal, *step.bid, step.explanation, *map(step.scores.get, members), *[step.pot] * len(pot)]
        for step in _steps(ledger, lines, localizer)
    ]
    columns = [DEAL, *_bid_columns(ledger), EXPLANATION, *players, *pot]
    return Table(say("Deals"), columns, rows, summed=[one.key for one in players])


def balances_table(ledger: GameLedger, localizer: Localizer) -> Table:
    unit = _unit(ledger)
    columns = [MEMBER, NAME, Column("balance", say("balance"), unit, strong=True)]
    best_first = sorted(ledger.balances, key=lambda one: (-one.balance, name_order(localizer.who(one.member))))
    rows: list[list[Cell]] = [[one.member, localizer.plain_name(one.member), one.balance] for one in best_first]
    if isinstance(ledger, KratzenLedger) and ledger.pot:
        rows.append([None, localizer.say(say("Pot")), ledger.pot])
    return Table(say("Balances"), columns, rows, summed=("balance",))


def transfers_table(ledger: GameLedger, localizer: Localizer) -> Table:
    columns = [Column("from", say("payer"), "text"), Column("to", say("payee"), "text")]
    columns += [Column("amount", say("amount"), _unit(ledger), strong=True), Column("paid", say("paid"), "flag")]
    transfers: list[tuple[GameTransfer, bool]] = [(one, True) for one in ledger.paid]
    transfers += [(one, False) for one in ledger.transfers]
    rows: list[list[Cell]] = [
        [localizer.who(one.payer), localizer.who(one.payee), one.amount, paid] for one, paid in transfers
    ]
    return Table(say("Settling up"), columns, rows)


def _steps(ledger: GameLedger, lines: Sequence[GameLine], localizer: Localizer) -> Iterator[_Step]:
    for line in lines:
        scores = dict(zip(line.players, line.scores, strict=True))
        pot = line.pot_after if isinstance(line, KratzenLine) else 0
        bid = _bid(line, localizer) if isinstance(line, BostonLine) else ()
        yield _Step(line.line, line.deal, line.dealer, line.explanation, scores, _by_member(line.balances), pot, bid)
    if isinstance(ledger, KratzenLedger) and any(share.amount for share in ledger.last_pot):
        balances = {one.member: one.balance for one in ledger.balances}
        yield _Step(
            None, None, None, localizer.say(say("The last pot is split.")), _by_member(ledger.last_pot), balances, 0
        )


def _bid(line: BostonLine, localizer: Localizer) -> list[Cell]:
    return [CONTRACT_NAMES[line.entry.contract], ", ".join(map(localizer.who, line.entry.players))]


def _bid_columns(ledger: GameLedger) -> list[Column]:
    bid = [Column("contract", say("contract"), "text"), Column("declarers", say("played by"), "text")]
    return [] if isinstance(ledger, KratzenLedger) else bid


def _by_member(amounts: Iterable[GameAmount]) -> dict[int, int]:
    return {one.member: one.amount for one in amounts}


def _unit(ledger: GameLedger) -> Kind:
    return "CHF" if isinstance(ledger, KratzenLedger) else "number"


def _pot_column(ledger: GameLedger) -> list[Column]:
    return [Column("pot", say("pot"), "CHF", strong=True)] if isinstance(ledger, KratzenLedger) else []
