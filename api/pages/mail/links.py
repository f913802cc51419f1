"""Links that open a message in the reader's own mail program."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

LONGEST_LINK = 2000  # Windows passes on little more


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
