"""A season keeps its own list of guests, so a change in the club does not reach it by itself."""

from domain.club.state import Club
from domain.core.facts import Event
from domain.core.messages import Who, say
from domain.league.commands.correction_forms import MendGuest
from domain.league.commands.corrections import correct
from domain.league.season import Season
from service.core.access import Access
from service.core.transactions import Transaction
from service.current_season import running_seasons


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
            stays = say("{member} stays ranked in season {season}.", member=Who(member), season=season.id)
            context.warn("stays_ranked", stays)
        else:
            stays = say("{member} stays an unranked guest in season {season}.", member=Who(member), season=season.id)
            context.warn("stays_unranked", stays)
    return corrections


def _plays_otherwise(season: Season, member: int, guest: bool) -> bool:
    if member in season.guests:
        return not guest
    return guest and (member in season.seated or any(one.member == member for one in season.results.values()))
