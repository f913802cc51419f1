"""The topics of the event that opens a season."""

import datetime as dt
from dataclasses import replace

from domain.facts import EventPart
from domain.league.events.days import SeasonOpened
from journal.mapper import Topics
from service.topics.league import rules_v1, rules_v2
from service.topics.versions import with_field


class SeasonOpenedV1(EventPart, frozen=True):
    season: str
    start_year: int
    rules: rules_v1.RulesV1
    days: tuple[dt.date, ...]


class SeasonOpenedV2(EventPart, frozen=True):
    season: str
    start_year: int | None
    rules: rules_v2.RulesV2
    days: tuple[dt.date, ...]


_V1 = with_field(SeasonOpenedV1, SeasonOpened, "rules", rules_v1.upcast, rules_v1.downcast)

TOPICS: Topics = {
    "season.opened.v1": replace(_V1, downcast=lambda event: _V1.downcast(event) if event.start_year else None),
    "season.opened.v2": with_field(SeasonOpenedV2, SeasonOpened, "rules", rules_v2.upcast, rules_v2.downcast),
}
