"""Merging two members, and undoing that: in the club and in all its seasons and games at once."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict

from domain.club import parts
from domain.club.context import Context
from domain.club.state import Club
from domain.core.staleness import Basis, rests_on
from domain.merging import games, season
from domain.merging.club import MergeChange, MergeForm, MergeUndone, UnmergeForm, merge_members, undo_merge
from domain.merging.games import SeatMerged, SeatUnmerged
from domain.merging.season import PlayerMerged, PlayerUnmerged
from domain.season.state import Season
from journal.streams import Stream
from projections.corrections.differences import difference
from projections.games.ledgers import game_name
from projections.merging import GameMoved, MergeEffect, SeasonMoved
from service.club.members import get_member
from service.core.access import ClubAccess
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.roster import directory_of
from service.season.current import running_seasons
from service.topics import CLUB_STREAM_KINDS

_MERGED, _UNMERGED = (PlayerMerged, SeatMerged), (PlayerUnmerged, SeatUnmerged)


@needs(Right.BOARD)
def merge_member(access: ClubAccess, member: int, body: MergeForm) -> MergeEffect:
    """Merge a member into another, who gets their results, dames, payments and games in every season.

    It is refused where both are in one round or one game. Earlier positions keep both numbers.
    """
    both = rests_on(parts.member(member), parts.member(body.into))
    return _carry_out(access, both, body.reason, lambda club, context: merge_members(club, context, member, body))


@needs(Right.BOARD)
def unmerge_member(access: ClubAccess, member: int, body: UnmergeForm) -> MergeEffect:
    """Undo the merge of this member, who gets back what they had. What came after the merge stays where it is."""
    return _carry_out(
        access,
        rests_on(parts.member(member)),
        body.reason,
        lambda club, context: undo_merge(club, context, member, body),
    )


@needs(Right.BOARD)
def lookalikes(access: ClubAccess, member: int) -> list[int]:
    """The other members whose name is nearly this one's."""
    name = get_member(access, member).name
    return [one for one in directory_of(access).near_matches(name) if one != member] if name else []


def _carry_out(
    access: ClubAccess, basis: Basis[Club], reason: str, decide: Callable[[Club, Context], Sequence[MergeChange]]
) -> MergeEffect:
    drafted: list[Stream[Any]] = []

    def plan(tx: Transaction) -> None:
        latest, context = access.latest(), access.context(tx)
        (change,) = decide(latest.state, context)
        running = {one.state.id for one in running_seasons(latest)}
        drafted.clear()
        for stream in map(tx.latest, _all_streams(latest)):
            if isinstance(stream.state, Season):
                events = season.follow_merge(stream.state, context, change, reason, stream.state.id in running)
            else:
                events = games.follow_merge(stream.state, change)
            if events:
                drafted.append(tx.add(stream, events))
        tx.add(access.stream, [change])

    done = access.transact(basis, plan)
    return _effect(done.after, done.event(MergeChange), _all_streams(done.after) if done.written.repeated else drafted)


def _all_streams(access: ClubAccess) -> list[Stream[Any]]:
    return [one.stream for kind in CLUB_STREAM_KINDS.values() for one in access.all_streams(kind)]


def _effect(access: ClubAccess, change: MergeChange, streams: Sequence[Stream[Any]]) -> MergeEffect:
    """Read from the logs, so that a retried request gets the first answer."""
    undone = isinstance(change, MergeUndone)
    receiver, kinds = (change.member, _UNMERGED) if undone else (change.into, _MERGED)
    seasons, games = [], []
    for stream in streams:
        for record in stream.records():
            if not (isinstance(record.data, kinds) and record.data.merge == change.merge):
                continue
            after = stream.as_of(record.position).state
            if isinstance(after, Season):
                before = stream.as_of(record.position - 1).state
                seasons.append(SeasonMoved(after.id, *difference(before, after, access.at(stream).localizer)))
            else:
                name = game_name(after, access.at(stream).localizer)
                games.append(GameMoved(stream.address.kind.name, after.id, after.balances().get(receiver, 0), name))
    return MergeEffect(**asdict(get_member(access, receiver)), seasons=seasons, games=games)
