"""A season's play up to a day, with all of today's corrections."""

from datetime import date

from msgspec.structs import replace

from domain.league.season import Season


def played_through(season: Season, day: date) -> Season:
    """Enough of it to work out the championship. It is finished only if no league boompje came later."""
    stages = tuple(
        stage for stage in season.stages if all(season.boompjes[table.boompje].date <= day for table in stage.tables)
    )
    tiebreak_tables = {table.boompje for stage in stages for table in stage.tables}
    boompjes = {
        number: one
        for number, one in season.boompjes.items()
        if (number in tiebreak_tables if one.tiebreak else one.date <= day)
    }
    finished = season.finished and all(played <= day for played in season.days_played())
    return replace(
        season,
        boompjes=boompjes,
        results={number: result for number, result in season.results.items() if result.date <= day},
        finished=finished,
        stages=stages,
        forfeits=tuple(one for one in season.forfeits if season.tiebreak_dates.get(one.leaders, day) <= day),
        disputes={number: one for number, one in season.disputes.items() if one.raised.data.boompje in boompjes},
    )
