"""A boompje as it is written on paper: short names above columns of running totals."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

import msgspec

from api.pages.core.routing import SeasonPage
from domain.core.messages import Message, say
from domain.wiezen.scoring import PerSeat, total
from domain.wiezen.tariff import PassContract, Tariff
from projections.season.entries import called, explained_headline, headline
from projections.season.sheets.boompje import BoompjeView, LineView, StruckLine
from service.season.seasons import get_season_facts


class Row(NamedTuple):
    line: LineView
    running: PerSeat
    counts: bool


class Paper(NamedTuple):
    sheet: BoompjeView
    names: dict[int, str]  # by member, in seat order
    rows: list[Row]
    tariff: Tariff

    @property
    def setting(self) -> str:
        """Changes when the players or the prices do."""
        return sha256(msgspec.json.encode([list(self.names), self.tariff])).hexdigest()[:16]

    def headline(self, line: LineView | StruckLine) -> Message:
        if isinstance(line, LineView):
            return explained_headline(self.tariff, line.entry, self.names)
        return headline(called(self.tariff, line.entry), line.entry, self.names)

    def called(self, line: LineView) -> Message:
        return called(self.tariff, line.entry)

    def declarers(self, line: LineView) -> tuple[int, ...]:
        return (*(line.entry.players or ()), *(line.entry.won or ()), *(line.entry.lost or ()))

    def tell(self, line: LineView) -> Message:
        return tell(self.tariff, line, self.names)

    def is_pass(self, line: LineView) -> bool:
        return isinstance(self.tariff.by_id.get(line.entry.contract or ""), PassContract)


def tell(tariff: Tariff, line: LineView, names: Mapping[int, str]) -> Message:
    told = explained_headline(tariff, line.entry, names)
    return say("{headline} ({explanation})", headline=told, explanation=line.explanation)


def on_paper(sheet: BoompjeView, page: SeasonPage) -> Paper:
    localizer = page.localizer
    past_decision = {warning.line for warning in sheet.warnings if warning.code == "past_decision"}
    running, rows = sheet.totals.scores if sheet.totals else (0,) * len(sheet.seats), []
    for line in sheet.lines:
        if counts := line.line not in past_decision:
            running = total([running, line.scores])
        rows.append(Row(line, running, counts))
    return Paper(
        sheet,
        {seat.member: localizer.who_in_short(seat.member) for seat in sheet.seats},
        rows,
        get_season_facts(page.access).rules.tariff,
    )
