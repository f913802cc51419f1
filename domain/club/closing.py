"""A club that has moved or ended: closing it, opening it again, and deleting it."""

from collections.abc import Iterable
from typing import Self

from domain.club.context import Context
from domain.club.erasing import erase_texts
from domain.club.state import Club, ClubEvent
from domain.core.facts import Event, Part, Recorded, TextRef
from domain.core.messages import Message, say
from domain.core.refusals import Conflict

CLOSING: Part = ("closing",)


class ClosingEvent(ClubEvent, frozen=True):
    def changes(self, club: Club) -> Iterable[Part]:
        return [CLOSING]


class ClubClosed(ClosingEvent, frozen=True):
    reason: TextRef

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.closed_because = self.reason

    def in_words(self) -> Message:
        return say("The club is closed.")


class ClubReopened(ClosingEvent, frozen=True):
    reason: TextRef | None  # None when its file was restored at its new home

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.closed_because = None

    def in_words(self) -> Message:
        return say("The club is open again.")


class ClubDeleted(ClosingEvent, frozen=True):
    """The last event of a club. The log never loses one, so the club's id stays taken."""

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.deleted = True

    def in_words(self) -> Message:
        return say("The club is deleted.")


def check_open(club: Club) -> None:
    if club.closed_because:
        raise Conflict("club_closed", "This club is closed, so nothing was stored. The board can open it again.")


def reopen_club(club: Club, context: Context, reason: str) -> list[Event]:
    if not club.closed_because:
        raise Conflict("club_open", "This club is open.")
    return [ClubReopened(context.remark(reason))]


def delete_club(club: Club, text_ids: Iterable[str]) -> list[Event]:
    if not club.closed_because:
        raise Conflict("club_open", "Only a closed club can be deleted. Close it first.")
    return [*erase_texts(club, text_ids), ClubDeleted()]
