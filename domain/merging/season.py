"""A merge of two members, in a season: one correction that moves all that the one has to the other."""

import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar

from domain.club.context import Context
from domain.core.corrections import CorrectionInfo
from domain.core.facts import Event
from domain.core.messages import Message, SeasonTitle, Who, say
from domain.core.refusals import Conflict
from domain.corrections.events import GuestCorrected, MergeFollowed, ResultCorrected, SeatCorrected
from domain.kas.ledger import ledger_of
from domain.merging.club import MergeChange, MergeUndone, merged_in_words, unmerged_in_words
from domain.merging.holdings import apply_merge, apply_unmerge, hand_over_tiebreak_seat, holdings, is_in
from domain.season.evolve import with_pending
from domain.season.seats import swap_places
from domain.season.standings.championship import championship
from domain.season.state import Holdings, Season


class SeatHandedOver(SeatCorrected, frozen=True):
    """In a merge, or in undoing one: the second player takes the seat of the first. The rest of the round stays."""

    label: ClassVar[Message] = say("The seat follows a merge of two members")

    def mend(self, season: Season, position: int) -> None:
        swap_places(season, None, self.players, self.boompjes, position)
        hand_over_tiebreak_seat(season, self.boompje, *self.players)

    def in_words(self) -> Message:
        one, other = map(Who, self.players)
        return say("In boompje {boompje}, {other} takes the seat of {one}.", boompje=self.boompje, one=one, other=other)


class PlayerMerged(MergeFollowed, frozen=True):
    """The club merged two members. `into` takes over attendance, draw-outs, entries, disputes and the tiebreak."""

    label: ClassVar[Message] = say("Two members are merged")

    def mend(self, season: Season, position: int) -> None:
        apply_merge(season, self.member, self.into, position)

    def in_words(self) -> Message:
        return merged_in_words(self.member, self.into)


class PlayerUnmerged(MergeFollowed, frozen=True):
    label: ClassVar[Message] = say("A merge is undone")

    def mend(self, season: Season, position: int) -> None:
        apply_unmerge(season, self.member, self.into)

    def in_words(self) -> Message:
        return unmerged_in_words(self.member, self.into)


def follow_merge(season: Season, context: Context, change: MergeChange, reason: str, running: bool) -> list[Event]:
    """Nothing, in a season that the merged number has no part in."""
    member, into, number = change.member, change.into, len(season.corrections) + 1
    if isinstance(change, MergeUndone):
        if member not in season.merges:
            return []
        made = (n for n, one in season.corrections.items() if _is_merge(one.event, change.merge))
        events = _unmerge(season, CorrectionInfo(number, context.remark(reason), undoes=next(made)), change)
        _warn_of_later_money(season, context, change)
    elif is_in(season, member):
        _check_apart(season, member, into)
        events = _merge(season, context, CorrectionInfo(number, context.remark(reason)), change, running)
    else:
        return []
    if season.finished:
        before, after = (championship(one).champions for one in (season, with_pending(season, events)))
        if {into if one == member else one for one in before} != set(after):
            context.warn(
                "champion_changes", say("This changes who comes first in {season}.", season=SeasonTitle(season.id))
            )
    return events


def _is_merge(event: object, merge: int) -> bool:
    return isinstance(event, PlayerMerged) and event.merge == merge


def _merge(season: Season, context: Context, info: CorrectionInfo, change: MergeChange, running: bool) -> list[Event]:
    member, into = change.member, change.into
    had, own = holdings(season, member), holdings(season, into)
    events = [PlayerMerged(info, change.merge, member, into), *_play_moved(season, info, had, member, into)]
    if (had.boompjes or had.results or had.draw_outs) and not (own.boompjes or own.results):
        # Someone who was a guest in a past season stays one there, whatever they have become.
        guest = context.member(into).guest if running else member in season.guests
        events += [GuestCorrected(info, into, guest)] if guest != (into in season.guests) else []
    return events


def _unmerge(season: Season, info: CorrectionInfo, change: MergeChange) -> list[Event]:
    member, into, merge = change.member, change.into, season.merges[change.member]
    events = [PlayerUnmerged(info, change.merge, member, into), *_play_moved(season, info, merge.had, into, member)]
    corrected_since = any(
        one.position > merge.position and isinstance(one.event, GuestCorrected) and one.event.member == into
        for one in season.corrections.values()
    )
    if merge.own_guest != (into in season.guests) and not corrected_since:
        events.append(GuestCorrected(info, into, merge.own_guest))
    return events


def _warn_of_later_money(season: Season, context: Context, change: MergeChange) -> None:
    """A payment of the merged balance stays with the one who remained."""
    merged_at = season.merges[change.member].position
    if any(one.member == change.into and one.position > merged_at for one in ledger_of(season).entries):
        message = say(
            "In season {season}, money was booked for {other} after the merge. "
            "It stays there, also if it was for {member}.",
            season=SeasonTitle(season.id),
            member=Who(change.member),
            other=Who(change.into),
        )
        context.warn("money_since_merge", message)


def _play_moved(season: Season, info: CorrectionInfo, had: Holdings, old: int, new: int) -> Iterator[Event]:
    for boompje in map(season.boompje, had.boompjes):
        if old in boompje.players and new not in boompje.players:  # a void one may seat both
            yield SeatHandedOver(info, boompje.number, (old, new), (boompje.number,))
    for result in (season.results[number] for number in had.results):
        yield ResultCorrected(info, result.number, new, Fraction(result.points), result.dames, result.void)


def _check_apart(season: Season, member: int, into: int) -> None:
    names = {"member": Who(member), "other": Who(into), "season": SeasonTitle(season.id)}
    if shared := _rounds_of(season, member) & _rounds_of(season, into):
        date, round = min(shared)
        raise Conflict(
            "sat_together",
            "{member} and {other} are both in round {round} of {date}, in season {season}. "
            "If they are one person, correct that round first.",
            field="into",
            round=round,
            date=date,
            **names,
        )
    if all(_in_tiebreak(season, one) for one in (member, into)):
        raise Conflict(
            "sat_together", "{member} and {other} are both in the tiebreak of season {season}.", field="into", **names
        )


def _rounds_of(season: Season, member: int) -> set[tuple[dt.date, int]]:
    seated = {(one.date, one.round) for one in season.league_boompjes() if member in one.players}
    imported = {(one.date, one.round) for one in season.results.values() if one.member == member and not one.void}
    return seated | imported | {when for when, round in season.rounds.items() if member in round.drawn_out}


def _in_tiebreak(season: Season, member: int) -> bool:
    had = holdings(season, member)
    return had.in_tiebreak or any(season.boompjes[number].tiebreak for number in had.boompjes)
