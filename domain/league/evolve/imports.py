"""Finding the imports in a season's log. Each is one command, and is known by the position of its last event."""

from collections.abc import Sequence

from domain.facts import Recorded
from domain.league.events.days import BulletinPublished, TableAdded
from domain.league.events.play import ResultImported, TotalsRecorded
from domain.league.season import Import, Season


def note_import(season: Season, command: Sequence[Recorded[object]]) -> None:
    """`season` is as it was before the command. An import leaves no mark, so those of any version can be undone."""
    # A command that decides the title ends with a bulletin, whatever else it is.
    events = [record.data for record in command if not isinstance(record.data, BulletinPublished)]
    if len(events) == 1 and not isinstance(events[0], ResultImported):
        return
    boompjes = tuple(event.boompje for event in events if isinstance(event, TotalsRecorded))
    results = tuple(event.result for event in events if isinstance(event, ResultImported))
    if boompjes or results:
        filled = {number: season.boompjes[number].noted_dames for number in boompjes if number in season.boompjes}
        drawn_out = {
            event.boompje: tuple(
                one for one in event.players if one in season.rounds[event.date, event.round].drawn_out
            )
            for event in events
            if isinstance(event, TableAdded)
        }
        may_be_typed = bool(filled) and len(events) == 2
        season.imports[command[-1].position] = Import(command[0], boompjes, filled, drawn_out, results, may_be_typed)
