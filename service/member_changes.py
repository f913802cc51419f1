"""Changing a member, with what follows from that in the seasons."""

from domain.club import members, parts
from domain.club.seasons import seasons_in_use
from domain.core.messages import say
from domain.core.staleness import rests_on
from domain.league.commands.leaving import settle_account
from domain.league.evolve import with_pending
from projections.club import MemberView
from service.clubs import get_member
from service.core.access import ClubAccess
from service.core.rights import Right, needs
from service.core.transactions import Transaction
from service.guests import follow_in_seasons
from service.league.outlines import balances
from service.topics.season import SEASON


@needs(Right.BOARD)
def change_member(access: ClubAccess, member: int, body: members.MemberChangeForm) -> MemberView:
    """Rename, retire or reinstate a member, or make a guest a member.

    A guest who has played in a season stays unranked in it, unless `in_running_seasons` is set.
    Retiring someone who owes or has credit warns, unless `balance` says what to do with that.
    """

    def plan(tx: Transaction) -> None:
        latest, context = access.at(tx.latest(access.stream)), access.context(tx)
        changed = members.change_member(latest.state, context, latest.localizer.names(), member, body)
        before, after = latest.state.members[member], tx.add(access.stream, changed).state.members[member]
        leaves, follow = after.retired and not before.retired, {}
        if after.guest != before.guest:
            follow = follow_in_seasons(latest, tx, member, after.guest, body.in_running_seasons)
        for slug in seasons_in_use(latest.state) if leaves else follow:
            season, events = tx.latest(latest.other_stream(SEASON, slug).stream), follow.get(slug, [])
            if leaves:
                note = latest.localizer.say(say("On leaving the club"))
                events += settle_account(with_pending(season.state, events), context, member, body.balance, note)
            if events:
                tx.add(season, events)

    return get_member(access.transact(rests_on(parts.member(member)), plan).after, member)


@needs(Right.BOARD)
def open_balances(access: ClubAccess, member: int) -> dict[str, int]:
    """What the member owes, by season. Credit is below zero."""
    return balances(access, member, seasons_in_use(access.state))
