"""The one way to read e-mail addresses."""

from typing import Any

from domain.club.emails import emails_of
from service.core.access import Access
from service.core.rights import Right


def readable_emails(access: Access[Any]) -> dict[int, str]:
    """By member: all of them for the board and the kassier, their own for a card, and none for anyone else."""
    caller, read = access.caller, access.localizer.club_text
    return {
        member: address
        for member, email in emails_of(access.club.state).items()
        if (Right.MONEY.allows(caller) or (caller.role, caller.member) == ("member", member))
        and (address := read(email))
    }
