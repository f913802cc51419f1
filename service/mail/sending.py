"""Sending each member their message once. No lock or transaction is held while the mail server is waited for."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from typing import Any

from msgspec.structs import astuple

from domain.club.closing import check_open
from domain.club.emails import emails_of, for_smtp
from domain.club.mail import MailClaimed, MailedBulletin, MailEvent, MailFailed, MailSent, claim, status_of
from domain.core.refusals import Conflict, Unavailable
from domain.core.staleness import nothing
from projections.mail import Letter, MailFailure, Mailing
from service.core.access import Access, ClubAccess
from service.core.settings import MailServer
from service.mail.smtp import Connection
from service.roster import readable_emails

WAIT_SECONDS = 5  # for the outcome of a message that another worker is sending


def mail_server(access: Access[Any]) -> MailServer:
    if (server := access.request.runtime.settings.mail_server) is None:
        raise Conflict("no_mail_server", "No mail server is set up here. Use your own mail program.")
    return server


def send_each(
    access: Access[Any], members: Iterable[int], bulletin: MailedBulletin | None, write: Callable[[int], Letter]
) -> Mailing:
    """The log is what makes a repeat harmless, so these many writes leave the request's own guards behind."""
    check_open(access.club.state)  # each claim would be refused, and only be listed as a failure
    request = replace(access.request, idempotency=None, read_at={}, warnings=[])
    club = replace(access.at(access.club), request=request, admission=None)
    stored, addresses, localizer = emails_of(club.state), readable_emails(club), access.localizer
    done = Mailing([], [], [], [], [], [])
    failures: dict[tuple[str, str], list[int]] = {}
    with closing(Connection(mail_server(access), localizer.club_title())) as connection:
        for member in sorted(members):
            if not (address := for_smtp(addresses.get(member, ""))):
                done.without_email.append(member)
                continue
            mail = MailClaimed(member, stored[member], bulletin)
            try:
                if not request.dry_run:
                    is_new = _send(club, connection, mail, address, write)
                elif is_new := bool(claim(club.state, mail, club.now(), planned=len(done.sent))):
                    done.letters.append(write(member))
                (done.sent if is_new else done.already_sent).append(member)
            except (Conflict, Unavailable) as failure:
                done.failed.append(member)
                failures.setdefault((failure.code, localizer.say(failure.message)), []).append(member)
    done.failures.extend(MailFailure(whom, *why) for why, whom in failures.items())
    return done


def _send(
    club: ClubAccess, connection: Connection, mail: MailClaimed, address: str, write: Callable[[int], Letter]
) -> bool:
    """False if the member had it already."""
    if status_of(club.request.runtime.journal.load_one(club.stream.address).state, mail, club.now()) == "sent":
        return False
    letter = write(mail.member)
    connection.open()
    if not _claim(club, mail):
        return False
    # If a connection breaks at the last moment, a mail program can tell by this that the next try is the same message.
    message_id = sha256(repr((mail.key, mail.bulletin or club.today())).encode()).hexdigest()[:32]
    try:
        connection.send(letter, club.localizer.plain_name(mail.member), address, message_id, club.now())
    except (Conflict, Unavailable):
        _record(club, MailFailed(*astuple(mail)))
        raise
    _record(club, MailSent(*astuple(mail)))
    return True


def _claim(club: ClubAccess, mail: MailClaimed) -> bool:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        latest = club.at(club.request.runtime.journal.load_one(club.stream.address))
        try:
            return bool(latest.write(nothing, lambda state, context: claim(state, mail, context.now)).written.events)
        except Conflict as refusal:
            if refusal.code != "mail_under_way" or time.monotonic() > deadline:
                raise
        time.sleep(0.1)


def _record(club: ClubAccess, outcome: MailEvent) -> None:
    """Also if the sender's token was revoked or the club closed meanwhile: it has happened."""
    replace(club, request=replace(club.request, trusted=club.caller)).despite_closing().write(
        nothing, lambda *_: [outcome]
    )
