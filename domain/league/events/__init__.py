"""What can happen in a season, by subject."""

from domain.league.events.corrections import AnyCorrection, DisputeRaised, DisputeSettled
from domain.league.events.days import AnyDayEvent, SeasonOpened
from domain.league.events.money import AnyMoneyEvent
from domain.league.events.play import AnySheetEvent, ResultImported
from domain.league.events.title import AnyTitleEvent
from domain.league.events.treasury import AnyTreasuryEvent

SeasonEvent = (
    SeasonOpened
    | AnyDayEvent
    | AnySheetEvent
    | ResultImported
    | AnyTitleEvent
    | AnyCorrection
    | DisputeRaised
    | DisputeSettled
    | AnyMoneyEvent
    | AnyTreasuryEvent
)
