"""Who belongs to the club: by number, by name and by e-mail address."""

from typing import Any, NamedTuple

from domain.club.directory import Directory
from domain.club.emails import emails_of
from domain.club.state import remaining
from domain.core.uploads import Choices
from domain.imports.choices import SpellingChosen
from service.core.access import Access
from service.core.rights import Right, needs


class Roster(NamedTuple):
    """The members' numbers. One that was merged counts as retired."""

    everyone: list[int]
    guests: set[int]
    retired: set[int]
    erased: set[int]
    merged_into: dict[int, int]

    @property
    def active(self) -> set[int]:
        return set(self.everyone) - self.retired - self.erased

    @property
    def playing(self) -> list[int]:
        """Those who have not left, without the guests."""
        return [one for one in self.everyone if one not in self.retired and one not in self.guests]


@needs(Right.SHEET)
def get_roster(access: Access[Any]) -> Roster:
    listed = access.club.state.members.values()
    return Roster(
        everyone=[one.number for one in listed],
        guests={one.number for one in listed if one.guest},
        retired={one.number for one in listed if one.retired},
        erased={one.number for one in listed if one.erased},
        merged_into={one.number: one.merged.into for one in listed if one.merged},
    )


def directory_of(access: Access[Any], choices: Choices | None = None) -> Directory:
    localizer, members = access.localizer, access.club.state.members
    # The log has the order of the choices, of which the last for a spelling holds.
    events = [record.data for record in access.club.records()] if any(x.spellings for x in members.values()) else []
    spellings = {
        name: event.member
        for event in events
        if isinstance(event, SpellingChosen) and (name := localizer.club_text(event.spelling))
    }
    chosen = choices.names if choices else {}
    names = {number: name for number in members if (name := localizer.name(number))}
    merged = {number: remaining(members, number) for number, one in members.items() if one.merged}
    return Directory(members, names, spellings, chosen, merged)


def readable_emails(access: Access[Any]) -> dict[int, str]:
    """The one way to read them: all for the board and the kassier, their own for a card, and none for anyone else."""
    caller, read = access.caller, access.localizer.club_text
    return {
        member: address
        for member, email in emails_of(access.club.state).items()
        if (Right.MONEY.allows(caller) or (caller.role, caller.member) == ("member", member))
        and (address := read(email))
    }
