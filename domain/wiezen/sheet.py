"""A score sheet: its lines in force, scored, with what is irregular about them."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.lines import Line
from domain.messages import Caution, Who, say
from domain.refusals import Conflict
from domain.wiezen.entries import CONTRACT_NAMES, Entry, FixedDeal, Penalty, ends_deal
from domain.wiezen.scoring import Players, Score, score
from domain.wiezen.tariff import Tariff


class Row(NamedTuple):
    line: Line[Entry]
    deal: int
    score: Score


def score_lines(tariff: Tariff, table: Players, lines: Iterable[Line[Entry]]) -> tuple[Row, ...]:
    rows, deal = [], 1
    for line in lines:
        rows.append(Row(line, deal, score(tariff, table, line.entry)))
        deal += ends_deal(line.entry)
    return tuple(rows)


def dealer(table: Players, deal: int) -> int:
    return table[(deal - 1) % len(table)]


def barred_from_pico(rows: Iterable[Row], pico_losses: int) -> set[int]:
    lost = [member for row in rows if (pico := _pico(row.line.entry)) for member in pico.lost]
    return {member for member in lost if lost.count(member) >= pico_losses}


def check_pico(rows: Iterable[Row], pico_losses: int, entry: Entry) -> None:
    if barred := _barred_declarers(rows, pico_losses, entry):
        raise Conflict(
            "pico_limit",
            "{member} has lost {losses} picos in this boompje and may not play another.",
            field="contract",
            member=Who(barred[0]),
            losses=pico_losses,
        )


def irregular_lines(tariff: Tariff, rows: tuple[Row, ...], pico_losses: int) -> list[Caution]:
    """Lines that a correction has made irregular. They were played, so they still count."""
    cautions = []
    for index, row in enumerate(rows):
        entry, line = row.line.entry, row.line.number
        if isinstance(entry, Penalty):
            continue
        for member in _barred_declarers(rows[:index], pico_losses, entry) if entry.contract == "pico" else ():
            message = say("Line {line}: {member} played pico after losing too many.", line=line, member=Who(member))
            cautions.append(Caution("pico_limit", message, line))
        if not tariff.allows(entry.contract):
            name = CONTRACT_NAMES[entry.contract]
            message = say("Line {line}: {contract} is no longer in the rules.", line=line, contract=name)
            cautions.append(Caution("contract_not_played", message, line))
    return cautions


def _barred_declarers(earlier: Iterable[Row], pico_losses: int, entry: Entry) -> list[int]:
    pico = _pico(entry)
    return sorted(barred_from_pico(earlier, pico_losses) & {*pico.won, *pico.lost}) if pico else []


def _pico(entry: Entry) -> FixedDeal | None:
    return entry if isinstance(entry, FixedDeal) and entry.contract == "pico" else None
