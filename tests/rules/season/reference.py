"""The standings worked out the slow and obvious way, from the rules as the manual gives them."""

from fractions import Fraction
from typing import NamedTuple

from projections.season.standings.table import standings_view
from tests.support.rules.stream import as_date, plain


class Sheet(NamedTuple):
    date: str
    round: int
    players: list
    scores: list


class Seat(NamedTuple):
    date: str
    points: Fraction
    score: int


def period(season, since, through=None):
    """What the product says of these days."""
    return plain(standings_view(season.state, as_date(through), 0, "", season.localizer, as_date(since)))


def points_at(rules, scores, score):
    table = rules["place_points" if len(scores) == 4 else "place_points_five"]
    shared = [points for points, other in zip(table, sorted(scores, reverse=True), strict=True) if other == score]
    return Fraction(max(shared)) if rules["ties"] == "higher" else Fraction(sum(shared), len(shared))


def measure(rules, seats):
    points = sum(seat.points for seat in seats)
    return {"points": points, "average": points / len(seats), "score": sum(seat.score for seat in seats)}[
        rules["rank_by"]
    ]


def that_count(rules, seats):
    groups = [[seat] for seat in seats]
    if rules["count_by"] == "day":
        groups = [[seat for seat in seats if seat.date == date] for date in sorted({seat.date for seat in seats})]
    while rules["counting"] != "all" and len(groups) > rules["cap"]:
        worst = min(measure(rules, group) for group in groups)
        candidates = [
            nth for nth, group in enumerate(groups) if rules["counting"] == "first" or measure(rules, group) == worst
        ]
        del groups[candidates[-1]]
    return [seat for group in groups for seat in group]


def reference_standings(rules, sheets, guests):
    """By member: rank, value, points, card score, played and counted."""
    careers = {}
    for sheet in sorted(sheets):
        for member, score in zip(sheet.players, sheet.scores, strict=True):
            careers.setdefault(member, []).append(Seat(sheet.date, points_at(rules, sheet.scores, score), score))
    counted = {member: that_count(rules, seats) for member, seats in careers.items() if member not in guests}
    values = {member: measure(rules, seats) for member, seats in counted.items()}
    ranked = [member for member in counted if len(careers[member]) >= rules["minimum"]]
    return {
        member: (
            1 + sum(values[other] > values[member] for other in ranked) if member in ranked else None,
            str(values[member]),
            str(sum(seat.points for seat in counted[member])),
            sum(seat.score for seat in counted[member]),
            len(careers[member]),
            len(counted[member]),
        )
        for member in sorted(counted, key=lambda member: (member not in ranked, -values[member], member))
    }


def reference_champions(rules, rows):
    """Before any tiebreak is played."""
    leaders = [member for member, row in rows.items() if row[0] == 1]
    if rules["title"] == "score":
        return [member for member in leaders if rows[member][3] == max(rows[other][3] for other in leaders)]
    return leaders if rules["title"] == "shared" or len(leaders) == 1 else []
