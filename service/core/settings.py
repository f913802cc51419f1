import os
import re
from dataclasses import dataclass, field
from email.utils import parseaddr
from ipaddress import ip_address
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

from domain.club.emails import for_smtp
from service.core.data_folder import default_database

LOG_LEVELS = ("info", "warning", "error")
SIGN_IN_LIMIT = 100
# `boompje serve` sets these two for its workers.
LISTENS_ON, START_KEY = "BOOMPJE_LISTENS_ON", "BOOMPJE_START_KEY"

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


class BadSetting(Exception):
    """The message names the variable and what it takes."""


@dataclass(frozen=True)
class MailServer:
    host: str
    port: int
    sender: str
    implicit_tls: bool
    on_loopback: bool  # only then may it do without TLS
    user: str
    password: str = field(repr=False)

    @classmethod
    def at(cls, url: str, sender: str) -> Self:
        try:
            parts = urlsplit(url)
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            rest = parts.path.strip("/") + parts.query + parts.fragment
            if parts.scheme not in ("smtp", "smtps") or not host or rest or not (user + password).isascii():
                raise ValueError
        except ValueError:
            raise BadSetting(
                "BOOMPJE_SMTP_URL must be smtp:// or smtps://, then USER:PASSWORD@HOST:PORT, in percent-encoded ASCII"
            ) from None
        if not (address := for_smtp(parseaddr(sender)[1])):
            raise BadSetting("with BOOMPJE_SMTP_URL, BOOMPJE_MAIL_FROM must be an address, such as troef@example.org")
        implicit_tls, on_loopback = parts.scheme == "smtps", _is_loopback(host)
        usual_port = 465 if implicit_tls else 25 if on_loopback else 587
        return cls(host, port or usual_port, address, implicit_tls, on_loopback, user, password)


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    admin_token: str | None = field(default=None, repr=False)
    log_level: str = "info"
    sign_in_limit: int = SIGN_IN_LIMIT  # failures a minute from one address
    public_url: str | None = None  # for addresses that are printed or copied
    backup_folder: Path | None = None
    listens_on: str = "127.0.0.1"
    start_key: str | None = field(default=None, repr=False)  # signs in the browser that `serve --open` opens
    mail_server: MailServer | None = None

    @classmethod
    def from_environment(cls) -> Self:
        log_level = _variable("BOOMPJE_LOG_LEVEL").lower() or "info"
        if log_level not in LOG_LEVELS:
            raise BadSetting(f"BOOMPJE_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}")
        limit = _variable("BOOMPJE_SIGN_IN_LIMIT") or str(SIGN_IN_LIMIT)
        if not limit.isdecimal() or int(limit) < 1:
            raise BadSetting("BOOMPJE_SIGN_IN_LIMIT must be a whole number, 1 or more")
        public_url = _variable("BOOMPJE_PUBLIC_URL").lower().removesuffix("/")
        if public_url and not _ORIGIN.fullmatch(public_url):
            raise BadSetting("BOOMPJE_PUBLIC_URL must be an address without a path, such as https://troef.example.org")
        folder = _variable("BOOMPJE_BACKUP_FOLDER")
        smtp_url = _variable("BOOMPJE_SMTP_URL")
        return cls(
            database_url=_variable("BOOMPJE_DATABASE_URL") or _default_url(),
            admin_token=_variable("BOOMPJE_ADMIN_TOKEN") or None,
            log_level=log_level,
            sign_in_limit=int(limit),
            public_url=public_url or None,
            backup_folder=Path(folder).expanduser().absolute() if folder else None,
            listens_on=_variable(LISTENS_ON) or cls.listens_on,
            start_key=_variable(START_KEY) or None,
            mail_server=MailServer.at(smtp_url, _variable("BOOMPJE_MAIL_FROM")) if smtp_url else None,
        )


def _default_url() -> str:
    try:
        return f"sqlite:///{default_database()}"
    except OSError as error:
        advice = f"move that folder to {error.filename2} yourself" if error.filename2 else "rename that folder"
        raise BadSetting(
            f"Boompje's data must move out of AppData, but {error.filename} holds that up: {error.strerror}. "
            f"Nothing is lost. Stop any Boompje that is running and start again, or else {advice}"
        ) from error


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
