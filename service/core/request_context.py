"""What a request brings with it, whether it came from REST, a page or the command line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from domain.club.hosting import Host
from domain.core.messages import Caution
from domain.core.refusals import Malformed
from journal.streams import Stream, StreamAddress
from projections.core.localizer import ENGLISH, Language
from service.core import credentials
from service.core.credentials import PUBLIC, Caller
from service.core.downloads import Content, sha256_of
from service.core.runtime import Runtime
from service.topics.club import HOST_ADDRESS, club_address

_KEY = re.compile(r"[ -~]{1,255}")


class Idempotency(NamedTuple):
    key: str
    digest: str

    @classmethod
    def of(cls, key: str, token: str | None, *request: Content) -> Self:
        if not _KEY.fullmatch(key):
            raise Malformed(
                "invalid_idempotency_key",
                "An idempotency key is 1 to 255 printable ASCII characters.",
                field="Idempotency-Key",
            )
        # The token is never stored, so an erased name cannot be guessed from this digest.
        return cls(key, sha256_of(f"{token}\n".encode(errors="replace"), *request))


@dataclass(frozen=True)
class RequestContext:
    runtime: Runtime
    token: str | None = field(default=None, repr=False)
    language: Language = ENGLISH
    dry_run: bool = False
    idempotency: Idempotency | None = None
    trusted: Caller | None = None  # the command line needs no token: it has direct access to the database
    read_at: Mapping[str, int] = field(default_factory=dict)  # by stream name: the position that the caller saw
    warnings: list[Caution] = field(default_factory=list)  # of this request's writes; copies of it share the list
    accepted: frozenset[str] = frozenset()  # codes of warnings, or the fingerprints of single ones
    asks_always: bool = False  # any warning stops a write until it is accepted, and not only one that blocks
    despite_closing: bool = False  # the operation is one of the few that a closed club takes
    origin: str | None = None  # this server's address, for what is printed
    admitted_on: dict[StreamAddress[Any], str] = field(default_factory=dict)  # the streams read for that, and hashes

    @property
    def has_admin_token(self) -> bool:
        """Whether the token is BOOMPJE_ADMIN_TOKEN, which is known without the database."""
        admin_token = self.runtime.settings.admin_token
        return bool(self.token and admin_token and credentials.same_secret(self.token, admin_token))

    @property
    def issuer(self) -> StreamAddress[Any] | None:
        """The stream that says whether the token is good, if it takes one."""
        if self.trusted or not self.token or self.has_admin_token:
            return None
        club = credentials.club_named_in(self.token)
        return club_address(club) if club else HOST_ADDRESS

    def must_confirm(self, warning: Caution) -> bool:
        return (warning.blocks or self.asks_always) and self.accepted.isdisjoint((warning.code, warning.fingerprint))

    def identify(self, *addresses: StreamAddress[Any]) -> tuple[Caller, list[Stream[Any]]]:
        """Who is calling, and these streams, from one query for their heads."""
        issuer = self.issuer
        wanted = list(dict.fromkeys([*addresses, issuer] if issuer else addresses))
        streams = self.runtime.journal.load(*wanted)
        self.admitted_on.update((stream.address, stream.hash) for stream in streams)
        if issuer is None:
            return self.trusted or (Caller("host", "host") if self.token else PUBLIC), streams
        return self.identify_in(streams[wanted.index(issuer)]), streams[: len(addresses)]

    def identify_in(self, issuer: Stream[Any]) -> Caller:
        if issuer.address == HOST_ADDRESS:
            return credentials.identify_host(self.token or "", issuer.folded or Host())
        return credentials.identify_in_club(self.token or "", issuer)
