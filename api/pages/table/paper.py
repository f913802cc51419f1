"""A boompje as it is written on paper: short names above columns of running totals."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.messages import Message, say
from domain.wiezen.scoring import PerSeat, total
from projections.in_words.sheets import headline
from projections.league.boompje import BoompjeView, LineView
from projections.localizer import Localizer


class Row(NamedTuple):
    line: LineView
    running: PerSeat
    counts: bool


class Paper(NamedTuple):
    sheet: BoompjeView
    names: dict[int, str]  # by member, in seat order
    rows: list[Row]

    def headline(self, line: LineView) -> Message:
        return headline(line.entry, self.names)

    def tell(self, line: LineView) -> Message:
        return tell(line, self.names)


def tell(line: LineView, names: Mapping[int, str]) -> Message:
    return say("{headline} ({explanation})", headline=headline(line.entry, names), explanation=line.explanation)


def on_paper(sheet: BoompjeView, localizer: Localizer) -> Paper:
    past_decision = {warning.line for warning in sheet.warnings if warning.code == "past_decision"}
    running, rows = sheet.totals.scores if sheet.totals else (0, 0, 0, 0), []
    for line in sheet.lines:
        if counts := line.line not in past_decision:
            running = total([running, line.scores])
        rows.append(Row(line, running, counts))
    return Paper(sheet, _short_names({seat.member: localizer.who(seat.member) for seat in sheet.seats}), rows)


def _short_names(names: dict[int, str]) -> dict[int, str]:
    """First names, but for those who share one."""
    first = {member: name.split()[0] for member, name in names.items()}
    taken = list(first.values())
    return {member: name if taken.count(name) == 1 else names[member] for member, name in first.items()}
