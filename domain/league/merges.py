"""What a number has in a season, which a merge hands to another."""

from domain.league.season import Holdings, Season
from domain.mentions import members_named


def holdings(season: Season, member: int) -> Holdings:
    return Holdings(
        boompjes=tuple(one.number for one in season.boompjes.values() if member in one.players and not one.withdrawn),
        results=tuple(one.number for one in season.results.values() if one.member == member),
        draw_outs=tuple(one.boompjes[0] for one in season.rounds.values() if member in one.drawn_out),
        days=tuple(day for day in season.days.values() if member in day.present or member in day.left),
        table=season.fixed_tables.get(member),
        in_tiebreak=any(member in leaders for leaders in season.tiebreak_dates)
        or any(member in members_named(event) for event in (*season.stages, *season.forfeits)),
    )


def is_in(season: Season, member: int) -> bool:
    disputes = (one.raised for one in season.disputes.values())
    records = (*season.entries.values(), *season.treasury.movements.values(), *disputes)
    return holdings(season, member) != Holdings() or any(member in members_named(one.data) for one in records)
