"""How a season counts, and why a boompje does not count, as members read it."""

from collections.abc import Iterator
from typing import Literal

from domain.core.glossary import Cap, Explanation
from domain.core.messages import Message, say, say_count
from domain.season.rules import CountBy, Counting, RankBy, Rulebook
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import View

Dropped = Literal["guest", "past_cap", "not_among_best"]


class CountingView(View, frozen=True):
    """The rules that these standings were counted by. `cap` is null where everything counts."""

    counting: Counting
    count_by: CountBy
    rank_by: RankBy
    cap: Cap | None
    minimum: int
    explanation: Explanation


def counting_view(season: Season, rules: Rulebook, localizer: Localizer) -> CountingView:
    cap = None if rules.counting == "all" else rules.cap
    explanation = localizer.say_all(_sentences(season, rules))
    return CountingView(rules.counting, rules.count_by, rules.rank_by, cap, rules.minimum, explanation)


def why_dropped(season: Season, member: int) -> tuple[Dropped, Message]:
    """Why those of this member's boompjes that do not count, do not."""
    if member in season.guests:
        return "guest", say("Played as a guest")
    rules = season.rules
    match rules.counting, rules.count_by:
        case "best", "day":
            why = say_count("Not the best play day", "Not among the best {count} play days", rules.cap)
        case "best", "boompje":
            why = say_count("Not the best boompje", "Not among the best {count} boompjes", rules.cap)
        case _, "day":
            why = say_count("Played after the first play day", "Played after the first {count} play days", rules.cap)
        case _:
            why = say_count("Played after the first boompje", "Played after the first {count} boompjes", rules.cap)
    return "not_among_best" if rules.counting == "best" else "past_cap", why


def _sentences(season: Season, rules: Rulebook) -> Iterator[Message]:
    if rules.rank_by == "score":
        yield say("The standings go by card score.")
    elif rules.rank_by == "average":
        yield say("The standings go by the average points of the boompjes that count.")
    out_of_reach = season.is_one_day and (rules.count_by == "day" or rules.cap >= season.last_round)
    yield say("Every boompje counts.") if rules.counting == "all" or out_of_reach else _cap(rules)
    if rules.minimum > 1:
        yield say("It takes {minimum} boompjes to get a rank.", minimum=rules.minimum)


def _cap(rules: Rulebook) -> Message:
    match rules.counting, rules.count_by:
        case "best", "day":
            return say_count("A player's best play day counts.", "A player's best {count} play days count.", rules.cap)
        case "best", "boompje":
            return say_count("A player's best boompje counts.", "A player's best {count} boompjes count.", rules.cap)
        case _, "day":
            return say_count(
                "A player's first play day counts.", "A player's first {count} play days count.", rules.cap
            )
    return say_count("A player's first boompje counts.", "A player's first {count} boompjes count.", rules.cap)
