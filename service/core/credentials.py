"""Tokens and passes: how they are made, and who they show someone to be.

A token is random, and only the hash of its secret is stored. A pass is signed with the club's key instead,
so that the same QR code or calendar link can be printed again.
"""

import hmac
import re
import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, NamedTuple

from domain.club.hosting import Host
from domain.club.state import Club, Role
from domain.core.refusals import Unauthenticated
from journal.streams import Stream

_CLUB_CREDENTIAL = re.compile(r"bpj_(club|table|calendar)\.([a-z0-9_-]{1,60})\.([a-z0-9_.-]{1,110})\.([\w-]+)")


@dataclass(frozen=True)
class Caller:
    role: Role
    actor: str  # as events record it; idempotency keys are scoped to it
    club: str | None = None
    season: str | None = None  # a pass reaches no further than this
    boompje: int | None = None
    pass_number: int = 0  # a table pass works until its sheet gets a code with a higher one
    issuer: str | None = None  # the token that printed a table pass, which ends with that token
    also_public: bool = False  # a table pass of a public club reads what anyone may
    member: int | None = None  # whose card it is


PUBLIC = Caller("public", "public")
OPERATOR = Caller("host", "host:command-line")


class NewToken(NamedTuple):
    id: str
    secret_hash: str
    token: str


def new_token(club: str | None) -> NewToken:
    token_id, secret = secrets.token_hex(8), secrets.token_urlsafe(32)
    owner = f"club.{club}" if club else "host"
    return NewToken(token_id, _hash(secret), f"bpj_{owner}.{token_id}.{secret}")


def new_pass(club: Stream[Club], role: Literal["table", "calendar"], subject: str) -> str:
    claim = f"bpj_{role}.{club.state.id}.{subject}"
    signature = hmac.digest(club.texts[club.state.pass_key.text_id].encode(), claim.encode(), "sha256")
    return f"{claim}.{signature[:16].hex()}"


def new_table_pass(club: Stream[Club], season: str, boompje: int, number: int, issuer: Caller) -> str:
    token = issuer.actor.partition(":")[2] if issuer.club else None
    subject = [season, boompje, *([number] if number or token else []), *([token] if token else [])]
    return new_pass(club, "table", ".".join(map(str, subject)))


def club_named_in(token: str) -> str | None:
    parts = _CLUB_CREDENTIAL.fullmatch(token)
    return parts[2] if parts else None


def same_secret(given: str, known: str) -> bool:
    return hmac.compare_digest(_hash(given), _hash(known))


def identify_host(token: str, host: Host) -> Caller:
    name, _, secret = token.rpartition(".")
    known = host.token
    if known and name == f"bpj_host.{known.token}" and hmac.compare_digest(_hash(secret), known.secret_hash):
        return Caller("host", f"host:{known.token}")
    raise bad_token()


def identify_in_club(token: str, club: Stream[Club]) -> Caller:
    parts = _CLUB_CREDENTIAL.fullmatch(token)
    if parts is None or not club.position or club.state.deleted:
        raise bad_token()
    kind, slug, subject, secret = parts.groups()
    if kind == "club":
        known = club.state.tokens.get(subject)
        if known and not known.revoked and hmac.compare_digest(_hash(secret), known.secret_hash):
            return Caller(known.role, f"{known.role}:{known.id}", slug, member=known.member)
    elif same_secret(token, new_pass(club, "calendar", subject)):
        return Caller("calendar", "calendar", slug, season=subject)
    elif same_secret(token, new_pass(club, "table", subject)):
        season, boompje, number, issuer = f"{subject}..".split(".")[:4]
        actor = f"table:{slug}/{season}/{boompje}"
        return Caller("table", actor, slug, season, int(boompje), int(number or 0), issuer or None, club.state.public)
    raise bad_token()


def bad_token() -> Unauthenticated:
    return Unauthenticated("invalid_token", "This token is unknown or was revoked. Ask the board for a new one.")


def no_token() -> Unauthenticated:
    return Unauthenticated("token_required", "Sign in, or send a token as “Authorization: Bearer TOKEN”.")


def _hash(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
