"""A club's members and guests, with what a change to one means for the seasons."""

from collections.abc import Sequence

from domain.club import members, parts
from domain.club.members import MemberAdded
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.messages import SeasonTitle, Who, say
from domain.core.staleness import rests_on
from domain.corrections.correcting import MendGuest, correct
from domain.kas.leaving import settle_account
from domain.season.evolve import with_pending
from domain.season.state import Season
from projections.club.views import MemberList, MemberView, member_view
from service.core.access import Access, ClubAccess
from service.core.rights import Right, needs
from service.core.texts import add_erasure, write_with_names
from service.core.transactions import Transaction
from service.erasing import erase_everywhere
from service.kas.reading import book_at
from service.roster import readable_emails
from service.season.current import get_current_season, running_seasons
from service.topics.season import SEASON


@needs(Right.READ)
def list_members(access: ClubAccess) -> MemberList:
    """List members and guests, by number."""
    emails = readable_emails(access)
    listed = [
        member_view(member, emails.get(number), access.position, access.localizer)
        for number, member in sorted(access.state.members.items())
    ]
    return MemberList(listed, access.position)


@needs(Right.READ)
def get_member(access: ClubAccess, member: int) -> MemberView:
    """Read one member."""
    return member_view(
        members.find_member(access.state, member),
        readable_emails(access).get(member),
        access.position,
        access.localizer,
    )


@needs(Right.BOARD)
def add_member(access: ClubAccess, body: members.MemberForm) -> MemberView:
    """Add a member or a guest."""
    return _add(access, body)


@needs(Right.SCORE)
def add_guest(access: ClubAccess, body: members.GuestForm) -> MemberView:
    """Add a guest who walks in. A scorer may do this too."""
    return _add(access, members.MemberForm(body.name, guest=True, namesake=body.namesake))


@needs(Right.BOARD)
def add_members(access: ClubAccess, typed: Sequence[str]) -> None:
    write_with_names(
        access,
        rests_on(parts.MEMBER_LIST),
        lambda club, context, names: members.add_members(club, context, names, typed),
    )


@needs(Right.BOARD)
def erase_member(access: ClubAccess, member: int) -> MemberView:
    """Erase a member's name for good, and with it their e-mail address, their transfers' texts and remarks about them.

    Their results and money stay, under their number.
    """
    return get_member(erase_everywhere(access, member).after, member)


@needs(Right.BOARD)
def change_member(access: ClubAccess, member: int, body: members.MemberChangeForm) -> MemberView:
    """Rename, retire or reinstate a member, change their e-mail address, or make a guest a member.

    A guest who has played in a season stays unranked in it, unless `in_running_seasons` is set.
    Retiring someone who owes or has credit warns, unless `balance` says what to do with that.
    """

    def plan(tx: Transaction) -> None:
        latest, context = access.latest(), access.context(tx)
        email = readable_emails(latest).get(member)
        changed = members.change_member(latest.state, context, latest.localizer.names(), member, body, email)
        before, after = latest.state.members[member], add_erasure(tx, access.stream, changed).state.members[member]
        leaves, follow = after.retired and not before.retired, {}
        if after.guest != before.guest:
            follow = follow_in_seasons(latest, tx, member, after.guest, body.in_running_seasons)
        if leaves and (slug := get_current_season(latest).season):
            season = with_pending(latest.other_stream(SEASON, slug).state, follow.setdefault(slug, []))
            note = latest.localizer.say(say("On leaving the club"))
            follow[slug] += settle_account(season, context, member, body.balance, note)
        for slug, events in follow.items():
            if events:
                tx.add(latest.other_stream(SEASON, slug).stream, events)

    return get_member(access.transact(rests_on(parts.member(member)), plan).after, member)


@needs(Right.BOARD)
def owed_by(access: ClubAccess, member: int) -> int:
    """Credit is below zero."""
    season = get_current_season(access).season
    return book_at(access.other_stream(SEASON, season)).owed[member] if season else 0


def seasons_otherwise(access: Access[Club], member: int, guest: bool) -> list[str]:
    """The running seasons that rank this guest, or that do not rank this member."""
    return [one.state.id for one in running_seasons(access) if _plays_otherwise(one.state, member, guest)]


def follow_in_seasons(
    access: Access[Club], tx: Transaction, member: int, guest: bool, wanted: bool
) -> dict[str, list[Event]]:
    """The corrections for the running seasons if they are `wanted`. Else it warns that those stay as they are."""
    context, corrections = access.context(tx), {}
    for running in running_seasons(access):
        season = tx.latest(running.stream).state
        if not _plays_otherwise(season, member, guest):
            continue
        if wanted:
            reason = say("Is a guest of the club.") if guest else say("Is a member of the club.")
            mend = MendGuest(member, guest, reason=access.localizer.say(reason))
            corrections[season.id] = correct(season, context, mend)
        elif guest:
            stays = say("{member} stays ranked in season {season}.", member=Who(member), season=SeasonTitle(season.id))
            context.warn("stays_ranked", stays)
        else:
            stays = say(
                "{member} stays an unranked guest in season {season}.",
                member=Who(member),
                season=SeasonTitle(season.id),
            )
            context.warn("stays_unranked", stays)
    return corrections


def _add(access: ClubAccess, form: members.MemberForm) -> MemberView:
    done = write_with_names(
        access, rests_on(parts.MEMBER_LIST), lambda club, context, names: members.add_member(club, context, names, form)
    )
    return get_member(done.after, done.event(MemberAdded).member)


def _plays_otherwise(season: Season, member: int, guest: bool) -> bool:
    if member in season.guests:
        return not guest
    return guest and (member in season.seated or any(one.member == member for one in season.results.values()))
