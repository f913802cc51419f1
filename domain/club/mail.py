"""Who has had which message. Each is claimed in the log before it is sent, so that no two senders both send it."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, Self

from domain.club.emails import emails_of
from domain.club.state import Club, ClubEvent, Delivery
from domain.core.facts import EventPart, MemberNumber, Part, Recorded, TextRef
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict

MOST_A_DAY = 500
REMINDER_GAP = timedelta(days=7)
CLAIM_LASTS = timedelta(seconds=90)  # longer than sending takes, so an older claim is of a server that was stopped


class MailedBulletin(EventPart, frozen=True):
    season: str
    bulletin: int


class MailEvent(ClubEvent, frozen=True):
    """Without a `bulletin`, the message is a reminder."""

    member: MemberNumber
    email: TextRef
    bulletin: MailedBulletin | None

    @property
    def key(self) -> tuple[str, MailedBulletin | None]:
        """A stored address is one member's. Once a mistyped one is mended, the message is due again."""
        return self.email.text_id, self.bulletin

    def changes(self, club: Club) -> Iterable[Part]:
        return []


class MailClaimed(MailEvent, frozen=True):
    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.deliveries[self.key] = Delivery(record.recorded_at, sent=False)

    def in_words(self) -> Message:
        return say("A message to {member} is being sent.", member=Who(self.member))


class MailSent(MailEvent, frozen=True):
    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.deliveries[self.key] = Delivery(record.recorded_at, sent=True)

    def in_words(self) -> Message:
        return say("A message to {member} is sent.", member=Who(self.member))


class MailFailed(MailEvent, frozen=True):
    def apply(self, club: Club, record: Recorded[Self]) -> None:
        if self.key in club.deliveries and not club.deliveries[self.key].sent:
            del club.deliveries[self.key]

    def in_words(self) -> Message:
        return say("A message to {member} could not be sent.", member=Who(self.member))


def status_of(club: Club, mail: MailEvent, now: datetime) -> Literal["due", "claimed", "sent"]:
    last = club.deliveries.get(mail.key)
    if last and last.sent:
        return "sent" if mail.bulletin or now - last.at < REMINDER_GAP else "due"
    return "claimed" if last and now - last.at < CLAIM_LASTS else "due"


def claim(club: Club, mail: MailClaimed, now: datetime, planned: int = 0) -> list[MailClaimed]:
    """Nothing if the member has it already. `planned` counts the messages that a dry run puts before this one."""
    status = status_of(club, mail, now)
    if status == "sent":
        return []
    if status == "claimed":
        raise Conflict("mail_under_way", "It is being sent already, or sending was cut off. Look again in two minutes.")
    if emails_of(club).get(mail.member) != mail.email:
        raise Conflict("email_changed", "The address was changed just now.")
    if planned + sum(now - one.at < timedelta(days=1) for one in club.deliveries.values()) >= MOST_A_DAY:
        raise Conflict(
            "mail_limit", "A club can send {most} messages in 24 hours. Send the rest tomorrow.", most=MOST_A_DAY
        )
    return [mail]
