"""The part of a season's log that it takes to replay a few of its boompjes."""

from collections.abc import Collection, Sequence

from domain.core.facts import Recorded
from domain.corrections.disputes import DisputeRaised, DisputeSettled
from domain.corrections.events import LineCorrected
from domain.kas.audit import TreasuryEvent
from domain.kas.entries import MoneyEvent
from domain.season.attendance import PlayerSignedIn, PlayerSignedOut
from domain.season.sheets.lines import SheetEvent
from domain.season.state import SeasonEvent

Log = Sequence[Recorded[SeasonEvent]]

_ONE_TABLE = (SheetEvent, LineCorrected)
_NO_PLAY = (MoneyEvent, TreasuryEvent, PlayerSignedIn, PlayerSignedOut, DisputeRaised, DisputeSettled)


def table_log(log: Log, tables: Collection[int]) -> Log:
    """In a replay of these events, only those boompjes, the results and the rules are whole."""
    return [
        record
        for record in log
        if (
            event.boompje in tables if isinstance(event := record.data, _ONE_TABLE) else not isinstance(event, _NO_PLAY)
        )
    ]
