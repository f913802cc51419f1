"""What the club writes to a member, and how sending it went."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated

from domain.core.fields import about
from domain.core.glossary import Code, Detail, Member
from domain.core.messages import Message, Money, PlainName, say
from domain.season.state import Season
from projections.bank.transfers import TransferView
from projections.club.overview import next_play_date
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.bulletins import BulletinView

# What the server sends bears the club's name, but the host's address.
_NO_REPLY = say("Please do not reply: the board may never see your answer.")


class Letter(View, frozen=True):
    member: Member
    subject: str
    text: str


class MailFailure(View, frozen=True):
    members: list[int]
    code: Code
    detail: Detail


class Mailing(View, frozen=True):
    """In a dry run, `sent` are those who would get it."""

    sent: Annotated[list[int], about("The members whose message the mail server took.")]
    already_sent: Annotated[list[int], about("The members who had it before this request.")]
    failed: Annotated[list[int], about("The members who are left for the next request.")]
    failures: Annotated[list[MailFailure], about("Why, for all of `failed`.")]
    without_email: Annotated[list[int], about("The members who would get it if they had an address.")]
    letters: Annotated[list[Letter], about("In a dry run, the messages of `sent`. Otherwise empty.")]


def bulletin_subject(bulletin: BulletinView, localizer: Localizer) -> str:
    return _subject(say("Standings after {date}", date=bulletin.through), localizer)


def bulletin_ending(standings: str, season: Season, today: dt.date, localizer: Localizer) -> str:
    """What is the same for every member."""
    coming = localizer.say_all(_next_day(season, today))
    return _paragraphs(standings, coming, _how_to_stop(localizer, by_server=True))


def bulletin_letter(member: int, bulletin: BulletinView, why: list[str], ending: str, localizer: Localizer) -> Letter:
    text = _paragraphs(localizer.say(say("Dear {name},", name=PlainName(member))), "\n".join(why), ending)
    return Letter(member, bulletin_subject(bulletin, localizer), text)


def reminder_words(owed: TransferView, localizer: Localizer) -> str:
    debt = say(
        "Dear {name}, you still owe {club} {amount}.",
        name=PlainName(owed.member),
        club=localizer.club_title(),
        amount=Money(owed.amount),
    )
    by_transfer = say(
        "You can pay the kassier, or transfer it to {iban} ({holder}) with the reference {reference}. Thank you!",
        iban=owed.iban,
        holder=owed.holder,
        reference=owed.reference,
    )
    in_cash = say("You can pay the kassier on the next play day. Thank you!")
    return localizer.say_all([debt, by_transfer if owed.iban else in_cash])


def reminder_letter(owed: TransferView, localizer: Localizer, *, by_server: bool) -> Letter:
    text = _paragraphs(reminder_words(owed, localizer), _how_to_stop(localizer, by_server))
    return Letter(owed.member, _subject(say("Reminder"), localizer), text)


def _subject(topic: Message, localizer: Localizer) -> str:
    return f"{localizer.club_title()}: {localizer.say(topic)}"


def _next_day(season: Season, today: dt.date) -> Iterator[Message]:
    if day := next_play_date(season, today):
        sign_in, start = (f"{one:%H:%M}" for one in (season.rules.sign_in_by, season.rules.starts_at))
        yield say("The next play day is {date}.", date=day)
        if season.rules.has_deadline:
            yield say("Sign in by {sign_in}. Play starts at {start}.", sign_in=sign_in, start=start)


def _how_to_stop(localizer: Localizer, by_server: bool) -> str:
    stop = say(
        "To get no more e-mail from {club}, tell the board. They will erase your address.", club=localizer.club_title()
    )
    return localizer.say_all([_NO_REPLY, stop] if by_server else [stop])


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
