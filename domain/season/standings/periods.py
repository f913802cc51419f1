"""A part of a season's play, with all of today's corrections."""

from datetime import date

from msgspec.structs import replace

from domain.season.standings.counting import for_a_period
from domain.season.state import Season


def season_until(season: Season, day: date) -> Season:
    """Only fit for working out the championship: later boompjes are marked void and not taken out."""
    later = {number: replace(one, void=True) for number, one in season.boompjes.items() if one.date > day}
    return replace(
        season,
        boompjes=season.boompjes | later,
        results={number: result for number, result in season.results.items() if result.date <= day},
        finished=season.finished and all(played <= day for played in season.days_played()),
        forfeits=tuple(one for one in season.forfeits if season.tiebreak_dates.get(one.leaders, day) <= day),
        disputes={number: one for number, one in season.disputes.items() if one.raised.data.boompje not in later},
    )


def season_since(season: Season, day: date) -> Season:
    """Only fit for a period's ranking, which has no title and no bulletins to have moved from."""
    earlier = {number: replace(one, void=True) for number, one in season.boompjes.items() if one.date < day}
    return replace(
        season,
        rules=for_a_period(season.rules),
        boompjes=season.boompjes | earlier,
        results={number: result for number, result in season.results.items() if result.date >= day},
        rounds={when: round for when, round in season.rounds.items() if round.date >= day},
        days={date: replace(one, bulletin=None) for date, one in season.days.items()},
        bulletins=(),
        finished=False,
    )
