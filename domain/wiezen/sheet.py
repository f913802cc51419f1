"""A score sheet: its lines in force, scored, with what is irregular about them."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from domain.core.lines import Line
from domain.core.messages import Caution, Who, say
from domain.core.refusals import Conflict
from domain.wiezen.entries import PENALTY_NAMES, Entry, FixedDeal, PassedDeal, Penalty, TrickDeal, ends_deal
from domain.wiezen.presets import name_of
from domain.wiezen.scoring import Players, Score, doubled, score
from domain.wiezen.tariff import PLAYERS, FlatContract, PassContract, Tariff


class Row(NamedTuple):
    line: Line[Entry]
    deal: int
    score: Score
    doubles_next: bool = False  # a pass that doubles has fallen in this deal
    bidder_unknown: bool = False  # the rules need one, and the line was written when nobody was asked


def needs_bidder(tariff: Tariff, entry: Entry) -> bool:
    return isinstance(entry, TrickDeal) and tariff.needs_bidder(entry.contract)


def score_lines(
    tariff: Tariff, table: Players, lines: Iterable[Line[Entry]], bidder_named: Container[int]
) -> tuple[Row, ...]:
    rows, deal, doubling = [], 1, False
    for line in lines:
        entry = line.entry
        unknown = needs_bidder(tariff, entry) and line.number not in bidder_named
        scored, ends = score(tariff, table, entry, not unknown), ends_deal(entry)
        contract = tariff.by_id[entry.contract] if isinstance(entry, PassedDeal) else None
        if doubling and not isinstance(entry, PassedDeal | Penalty):
            scored = doubled(scored)
        doubling = doubles_after(doubling, isinstance(contract, PassContract) and contract.doubles, ends)
        rows.append(Row(line, deal, scored, doubling, unknown))
        deal += ends
    return tuple(rows)


def doubles_after(doubling: bool, line_doubles: bool, line_ends_deal: bool) -> bool:
    return (doubling or line_doubles) and not line_ends_deal


def next_dealer(table: Players, dealer: int, line_ends_deal: bool) -> int:
    return table[(table.index(dealer) + line_ends_deal) % len(table)]


def dealer(table: Players, deal: int) -> int:
    return table[(deal - 1) % len(table)]


def dealer_of(table: Players, row: Row) -> int:
    return row.line.entry.sat_out or dealer(table, row.deal)


def dealer_after(table: Players, rows: Sequence[Row]) -> int:
    """Who deals next. At a table of five that follows whoever really sat out last."""
    if not rows:
        return table[0]
    return next_dealer(table, dealer_of(table, rows[-1]), ends_deal(rows[-1].line.entry))


def sits_out_after(table: Players, rows: Sequence[Row]) -> int | None:
    return dealer_after(table, rows) if len(table) > PLAYERS else None


def losses_left(tariff: Tariff, table: Players, rows: Iterable[Row]) -> dict[str, dict[int, int]]:
    """By contract with a limit, how often each may still lose it in this boompje."""
    lost = _losses(rows)
    return {
        one.id: {member: one.losses - lost[one.id, member] for member in table}
        for one in tariff.played
        if isinstance(one, FlatContract) and one.losses
    }


def barred(tariff: Tariff, rows: Iterable[Row]) -> dict[str, list[int]]:
    """By contract, those who have lost it too often to play it again in this boompje."""
    by_contract: dict[str, list[int]] = {}
    for (id, member), times in sorted(_losses(rows).items()):
        contract = tariff.by_id[id]
        if isinstance(contract, FlatContract) and contract.losses and times >= contract.losses:
            by_contract.setdefault(id, []).append(member)
    return by_contract


def check_not_barred(tariff: Tariff, rows: Sequence[Row], entry: Entry) -> None:
    if isinstance(entry, FixedDeal) and (members := _barred_declarers(tariff, rows, entry)):
        raise Conflict(
            "pico_limit",
            "{member} has lost {contract} too often in this boompje, and may not play it again.",
            field="contract",
            member=Who(members[0]),
            contract=name_of(tariff.by_id[entry.contract]),
        )


def irregular_lines(tariff: Tariff, table: Players, rows: tuple[Row, ...]) -> list[Caution]:
    """Lines that a correction or a slip has made irregular. They are on the sheet, so they still count."""
    cautions = []
    for index, row in enumerate(rows):
        entry, line = row.line.entry, row.line.number
        if isinstance(entry, Penalty):
            cautions += repeated_penalty(rows[:index], entry, line)
            continue
        contract = tariff.by_id[entry.contract]
        for member in _barred_declarers(tariff, rows[:index], entry) if isinstance(entry, FixedDeal) else ():
            message = say(
                "Line {line}: {member} played {contract} after losing it too often.",
                line=line,
                member=Who(member),
                contract=name_of(contract),
            )
            cautions.append(Caution("pico_limit", message, line))
        if awaits_bidder(tariff, table, row):
            message = say(
                "Line {line} does not say who bid, so both partners pay. Mend it to name the bidder.", line=line
            )
            cautions.append(Caution("bidder_unknown", message, line))
        if not contract.enabled:
            message = say("Line {line}: {contract} is no longer in the rules.", line=line, contract=name_of(contract))
            cautions.append(Caution("contract_not_played", message, line))
    return cautions


def awaits_bidder(tariff: Tariff, table: Players, row: Row) -> bool:
    """Whether naming the bidder would change the score."""
    entry = row.line.entry
    return row.bidder_unknown and score(tariff, table, entry).scores != score(tariff, table, entry, False).scores


def repeated_penalty(earlier: Sequence[Row], penalty: Penalty, line: int) -> list[Caution]:
    """The same penalty twice in one deal is most often two phones that both entered it."""
    for row in reversed(earlier):
        other = row.line.entry
        if ends_deal(other):
            break
        if isinstance(other, Penalty) and (other.kind, set(other.players)) == (penalty.kind, set(penalty.players)):
            message = say(
                "“{penalty}” is charged to {members} twice in deal {deal}, on lines {first} and {second}.",
                penalty=PENALTY_NAMES[penalty.kind],
                members=tuple(map(Who, penalty.players)),
                deal=row.deal,
                first=row.line.number,
                second=line,
            )
            return [Caution("penalty_twice", message, line)]
    return []


def _losses(rows: Iterable[Row]) -> Counter[tuple[str, int]]:
    entries = (row.line.entry for row in rows)
    return Counter((one.contract, member) for one in entries if isinstance(one, FixedDeal) for member in one.lost)


def _barred_declarers(tariff: Tariff, earlier: Sequence[Row], deal: FixedDeal) -> list[int]:
    contract = tariff.by_id[deal.contract]
    if not (isinstance(contract, FlatContract) and contract.losses):
        return []
    return [member for member in barred(tariff, earlier).get(deal.contract, ()) if member in deal.won + deal.lost]
