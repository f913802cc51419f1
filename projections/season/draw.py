"""A round's tables and draw-outs."""

from typing import Annotated

from domain.core import glossary
from domain.core.fields import about
from domain.core.glossary import DRAWN_OUT, Date, Explanation, Member, Name, Position, Seated, Seed, Table
from domain.core.messages import Message, say
from domain.season.boompje import Status
from domain.season.draw.rounds import waiting
from domain.season.state import DrawOutCause, Round, Season, in_play
from projections.core.localizer import Localizer
from projections.core.views import View

_WHY: dict[DrawOutCause, Message] = {
    "by_hand": say("drawn out by hand"),
    "volunteer": say("volunteered"),
    "fewest_today": say("has sat out least today"),
    "longest_ago": say("last turn was longest ago"),
    "fewest_this_season": say("has sat out least this season"),
    "most_boompjes": say("has played the most boompjes"),
    "lot": say("by lot, among those whose turn it was"),
}


class TableView(View, frozen=True):
    """`left` are those who have signed out while its sheet is not in."""

    number: Annotated[int, about("The boompje's number in the season.")]
    table: Table
    players: Seated
    names: list[str | None]
    scorekeeper: Annotated[int, about("The member who keeps the score.", 3)]
    status: Annotated[Status, about("Only a finished boompje counts in the standings.")]
    started: bool
    left: list[int]


class DrawOutView(View, frozen=True):
    """`turn` says whether it counts as the player's turn; in an extra round it does not."""

    member: Member
    name: Name | None
    cause: DrawOutCause
    explanation: Explanation
    turn: bool


class RoundView(View, frozen=True):
    """`waiting` are those who could start a new table: drawn out, or signed in since."""

    date: Date
    round: glossary.Round
    boompjes: Annotated[list[TableView], about("One for each table.")]
    drawn_out: Annotated[list[int], DRAWN_OUT]
    draw_outs: list[DrawOutView]
    waiting: Annotated[list[int], about("Those who could start a new table.")]
    seed: Seed | None
    position: Position


def round_view(season: Season, round: Round, position: int, localizer: Localizer) -> RoundView:
    left = season.day(round.date).left
    tables = [
        TableView(
            one.number,
            one.table,
            one.players,
            [localizer.name(member) for member in one.players],
            one.players[one.scorekeeper_seat - 1],
            one.status,
            in_play(one),
            [member for member in one.players if member in left and one.status == "open"],
        )
        for one in map(season.boompje, round.boompjes)
    ]
    draw_outs = [
        DrawOutView(
            member, localizer.name(member), cause, localizer.say(_WHY[cause]), not season.is_extra(round.number)
        )
        for member, cause in round.drawn_out.items()
    ]
    return RoundView(
        round.date, round.number, tables, list(round.drawn_out), draw_outs, waiting(season, round), round.seed, position
    )
