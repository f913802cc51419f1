"""Rows with league points alone: whether they can be right, and sharing a day's total over its boompjes."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.core.messages import Caution, say, say_count
from domain.core.refusals import Flaw, check_range
from domain.imports.rows import ResultRow
from domain.season.points import Points, place_points
from domain.season.rules import Rulebook


def earnable(rules: Rulebook) -> set[Points]:
    """However the club dealt with ties."""
    return {
        place_points(way, size, place, tied)
        for way in (replace(rules, ties="share"), replace(rules, ties="higher"))
        for size in rules.table_sizes
        for place in range(1, size + 1)
        for tied in range(1, size + 2 - place)
    }


def odd_points(rules: Rulebook, rows: Iterable[ResultRow], accepted: bool) -> Iterator[Flaw]:
    possible = earnable(rules)
    most = max(possible)
    for row in rows:
        if row.points is None or row.points in possible or row.covers == "part_of_day":
            continue
        if not (accepted and 0 <= row.points <= most):
            message = say(
                "A boompje cannot earn {points} points: the places earn {places}. Card scores go under “score”.",
                points=str(row.points),
                places=rules.place_points,
            )
            yield row.at.flaw("points", "impossible_points", message)


def without_zeros(rules: Rulebook, rows: Sequence[ResultRow], cautions: list[Caution]) -> list[ResultRow]:
    """Where every place earns something, a zero is how a list says that someone was not there."""
    earns_nothing = 0 in earnable(rules)
    played = [row for row in rows if row.points != 0 or row.dames or earns_nothing]
    if zeros := len(rows) - len(played):
        message = say_count(
            "{count} zero was read as “did not play”.", "{count} zeros were read as “did not play”.", zeros
        )
        cautions.append(Caution("zeros_skipped", message))
    return played


def in_boompjes(
    rules: Rulebook, rows: list[ResultRow], a_day: int | None, flaws: list[Flaw], cautions: list[Caution]
) -> list[ResultRow]:
    """A day's total says nothing of the places, so each of its boompjes gets an equal share."""
    doubtful, most = [row for row in rows if row.covers != "boompje"], max(earnable(rules))
    others = [row for row in rows if row.covers == "boompje"]
    if a_day is not None:
        check_range("boompjes_a_day", a_day, 1, rules.rounds + rules.extra_rounds)
    total = next((row for row in doubtful if row.covers == "day" or (row.points or 0) > most), None)
    if total and a_day is None and all((row.points or 0) >= 0 for row in doubtful):
        message = say("These look like the totals of whole days. Say how many boompjes a day's total is.")
        flaws.append(total.at.flaw("points", "boompjes_a_day_needed", message))
        return others + [row._replace(points=None, date=None) for row in doubtful]
    if not doubtful or a_day is None or a_day == 1:
        return rows
    message = say("Each day's total counts as {count} boompjes, with an equal share of the points.", count=a_day)
    cautions.append(Caution("totals_shared", message))
    for row in doubtful:
        if row.points is not None and not 0 <= row.points <= a_day * most:
            message = say("{count} boompjes cannot earn {points} points.", count=a_day, points=str(row.points))
            flaws.append(row.at.flaw("points", "impossible_points", message))
        share = row._replace(points=row.points and row.points / a_day, covers="part_of_day")
        others += [share, *(share._replace(round=nth, dames=row.dames and 0) for nth in range(2, a_day + 1))]
    return others
