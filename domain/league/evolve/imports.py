"""Finding the imports in a season's log. Each is one command, and is known by the position of its last event."""

from collections.abc import Sequence

from domain.facts import Recorded
from domain.league.events.days import TableAdded
from domain.league.events.play import ResultImported, TotalsRecorded
from domain.league.season import Import, Season


def note_import(season: Season, command: Sequence[Recorded[object]]) -> None:
    """`season` is as it was before the command. An import leaves no mark, so those of any version can be undone."""
    if len(command) == 1 and not isinstance(command[0].data, ResultImported):
        return
    events = [record.data for record in command]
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
        season.imports[command[-1].position] = Import(command[0], boompjes, filled, drawn_out, results)
