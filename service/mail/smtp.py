"""Handing messages to the host's mail server."""

import logging
import smtplib
import ssl
from contextlib import suppress
from datetime import datetime
from email.charset import Charset
from email.header import Header
from email.mime.text import MIMEText
from email.utils import format_datetime, formataddr

from domain.club.mail import CLAIM_LASTS
from domain.core.refusals import Conflict, Unavailable
from projections.mail import Letter
from service.core.settings import MailServer

# One message waits for the server five times, and must be through before its claim runs out.
TIMEOUT_SECONDS = CLAIM_LASTS.total_seconds() / 6

log = logging.getLogger("boompje")


class Connection:
    """To the mail server, for one request. Once it has failed it stays so, or each member would wait for it anew."""

    def __init__(self, server: MailServer, club_name: str) -> None:
        self._server, self._club_name = server, club_name
        self._domain = server.sender.rpartition("@")[2]
        self._smtp: smtplib.SMTP | None = None
        self._failure: Unavailable | None = None

    def open(self) -> smtplib.SMTP:
        if self._failure:
            raise self._failure
        try:
            return self._smtp or self._connect()
        except OSError as error:
            raise self._give_up(error) from error

    def send(self, letter: Letter, name: str, address: str, message_id: str, now: datetime) -> None:
        message = MIMEText(f"{letter.text}\n", "plain", "utf-8")
        message["From"], message["To"] = _mailbox(self._club_name, self._server.sender), _mailbox(name, address)
        message["Subject"] = Header(letter.subject, "utf-8", header_name="Subject").encode()
        message["Date"], message["Message-ID"] = format_datetime(now), f"<{message_id}@{self._domain}>"
        smtp = self.open()
        try:
            smtp.send_message(message, self._server.sender, [address])
        except OSError as error:
            code, about_this_one = _reply(error), (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError)
            if not isinstance(error, about_this_one) or smtp.sock is None:
                raise self._give_up(error) from error
            if isinstance(error, smtplib.SMTPRecipientsRefused):
                raise Conflict(
                    "email_refused", "The mail server refused {address} (code {reply}).", address=address, reply=code
                ) from error
            raise Conflict("mail_refused", "The mail server refused the message (code {reply}).", reply=code) from error

    def close(self) -> None:
        if self._smtp:
            if not self._failure:
                with suppress(OSError):
                    self._smtp.quit()
            self._smtp.close()

    def _connect(self) -> smtplib.SMTP:
        server, verified = self._server, ssl.create_default_context()
        if server.implicit_tls:
            self._smtp = smtplib.SMTP_SSL(
                server.host, server.port, self._domain, timeout=TIMEOUT_SECONDS, context=verified
            )
        else:
            self._smtp = smtplib.SMTP(server.host, server.port, self._domain, TIMEOUT_SECONDS)
            self._smtp.ehlo_or_helo_if_needed()
            if self._smtp.has_extn("starttls"):
                self._smtp.starttls(context=verified)
            elif not server.on_loopback:
                raise ssl.SSLError("the server offers no STARTTLS")
        if server.user:
            self._smtp.login(server.user, server.password)
        return self._smtp

    def _give_up(self, error: OSError) -> Unavailable:
        host, code = self._server.host, _reply(error)
        # A server's own words may quote an address.
        log.warning("the mail server %s failed: %s %s", host, type(error).__name__, code or error)
        if isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError):
            self._failure = Unavailable(
                "mail_server_unsafe",
                "The mail server {host} has no encryption that can be trusted. Tell the host.",
                host=host,
            )
        elif isinstance(error, smtplib.SMTPAuthenticationError | smtplib.SMTPNotSupportedError) or code >= 500:
            self._failure = Unavailable(
                "mail_server_refuses",
                "The mail server {host} refuses this sender or password. Tell the host.",
                host=host,
            )
        else:
            self._failure = Unavailable(
                "mail_server_down", "The mail server {host} does not answer. Try again later.", host=host
            )
        return self._failure


def _reply(error: OSError) -> int:
    """The server's code, or 0 if it gave none."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(code for code, _ in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0


def _mailbox(name: str, address: str) -> str:
    """A name that looks like an encoded word is encoded itself, so that no mail program decodes what it spells."""
    return formataddr((Charset("utf-8").header_encode(name) if "=?" in name else name, address))
