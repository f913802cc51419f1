"""Previewing and sending a bulletin or the reminders."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.kas.accounts import code_image
from api.pages.mail.operations import SendForm, club_language, send_bulletin, send_reminders, standings_text
from domain.club.mail import MOST_A_DAY
from projections.mail import Mailing, reminder_letter, reminder_words
from service.bank import transfers
from service.core.rights import Right
from service.mail import letters
from service.roster import readable_emails

LONGEST_LINK = 2000  # Windows passes on little more

pages = Pages(IN_SEASON)


class MailLink(NamedTuple):
    href: str
    has_addresses: bool
    has_text: bool


def mail_link(addresses: Sequence[str], subject: str, text: str) -> MailLink:
    """What does not fit is left out, to be copied. Pasted addresses may land in To, so the text goes first.

    Several addresses stand in Bcc, so that members do not get each other's.
    """
    listed = ",".join(quote(one, safe="@") for one in addresses)
    bare = f"mailto:?subject={quote(subject)}"
    addressed = f"{bare}&bcc={listed}" if addresses[1:] else bare.replace("?", f"{listed}?", 1)
    body = "&body=" + quote(text.replace("\n", "\r\n"))
    links = MailLink(addressed + body, True, True), MailLink(addressed, True, False), MailLink(bare + body, False, True)
    return next((one for one in links if len(one.href) <= LONGEST_LINK), MailLink(bare, False, False))


@pages.get("/bulletins/{bulletin}/mail", Right.BOARD, heavy=True)
def preview_bulletin(page: SeasonPage, bulletin: int) -> Reply:
    access = page.access
    if letters.has_mail_server(access):
        return _show(page, bulletin, send_bulletin(page.preview, bulletin, SendForm()), done=False)
    circular = letters.get_circular(access, bulletin, standings_text(access, bulletin), club_language(access))
    link = mail_link(circular.addresses, circular.subject, circular.text)
    return page.render("mail/own_program.html", bulletin=bulletin, circular=circular, link=link)


@pages.post("/bulletins/{bulletin}/mail", Right.BOARD, mails=True)
def mail_bulletin(page: SeasonPage, bulletin: int) -> Reply:
    return _show(page, bulletin, send_bulletin(page.access, bulletin, SendForm()), done=True)


@pages.get("/kas/reminders", Right.READ)
def show_reminders(page: SeasonPage) -> Reply:
    reminders, emails = transfers.list_reminders(page.access).reminders, readable_emails(page.access)
    by_server, theirs = (
        letters.has_mail_server(page.access),
        replace(page.localizer, language=club_language(page.access)),
    )
    drafts = [reminder_letter(one, theirs, by_server=False) for one in reminders if one.member in emails]
    return page.render(
        "kas/reminders.html",
        reminders=[(one, reminder_words(one, page.localizer), code_image(one)) for one in reminders],
        can_send=by_server and bool(drafts),
        links={one.member: mail_link([emails[one.member]], one.subject, one.text) for one in drafts if not by_server},
    )


@pages.get("/kas/reminders/mail", Right.MONEY, heavy=True)
def preview_reminders(page: SeasonPage) -> Reply:
    if not letters.has_mail_server(page.access):
        return page.redirect(f"{page.base}/kas/reminders")
    return _show(page, None, send_reminders(page.preview, SendForm()), done=False)


@pages.post("/kas/reminders/mail", Right.MONEY, mails=True)
def mail_reminders(page: SeasonPage) -> Reply:
    return _show(page, None, send_reminders(page.access, SendForm()), done=True)


def _show(page: SeasonPage, bulletin: int | None, mailing: Mailing, done: bool) -> Reply:
    emails = readable_emails(page.access)
    return page.render("mail/send.html", bulletin=bulletin, mailing=mailing, done=done, emails=emails, most=MOST_A_DAY)
