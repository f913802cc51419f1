"""Founding a club, its settings, its tokens, and the seasons and games that it opens."""

from functools import cache
from zoneinfo import available_timezones

from domain.club import events as e
from domain.club.host import check_id_free
from domain.club.state import Club
from domain.context import Context
from domain.facts import Event, Form
from domain.refusals import Conflict, Impossible, NotFound

MAX_TOKENS = 1000

_time_zones = cache(available_timezones)


class ClubForm(Form, frozen=True):
    id: str
    name: str
    time_zone: str = "Europe/Brussels"
    language: e.Language = "nl"
    public: bool = False


class ClubChangeForm(Form, frozen=True):
    """What is left out stays as it is."""

    name: str | None = None
    time_zone: str | None = None
    language: e.Language | None = None
    public: bool | None = None


class TokenForm(Form, frozen=True):
    role: e.ClubRole
    label: str | None = None


def found_club(context: Context, form: ClubForm, pass_key: str) -> list[Event]:
    name, time_zone = context.name(form.name), _known(form.time_zone)
    return [e.ClubFounded(form.id, name, time_zone, form.language, form.public, context.keep(pass_key))]


def change_club(club: Club, context: Context, form: ClubChangeForm) -> list[Event]:
    changed = e.ClubChanged(
        club.name if form.name is None else context.name(form.name),
        club.time_zone if form.time_zone is None else _known(form.time_zone),
        form.language or club.language,
        club.public if form.public is None else form.public,
    )
    return [] if changed == e.ClubChanged(club.name, club.time_zone, club.language, club.public) else [changed]


def issue_token(club: Club, context: Context, form: TokenForm, token: str, secret_hash: str) -> list[Event]:
    if sum(not other.revoked for other in club.tokens.values()) >= MAX_TOKENS:
        raise Conflict("too_many_tokens", "A club can have {most} tokens. Revoke some first.", most=MAX_TOKENS)
    label = context.name(form.label, "label") if form.label else None
    return [e.TokenIssued(token, form.role, label, secret_hash)]


def revoke_token(club: Club, token: str) -> list[Event]:
    if token not in club.tokens:
        raise NotFound("not_found", "The club has no such token.")
    return [] if club.tokens[token].revoked else [e.TokenRevoked(token)]


def open_stream(club: Club, kind: str, slug: str) -> list[Event]:
    check_id_free(slug, club.stream_ids(kind))
    return [e.StreamOpened(kind, slug)]


def _known(time_zone: str) -> str:
    if time_zone not in _time_zones():
        raise Impossible(
            "unknown_time_zone",
            "That time zone is unknown. Use a name such as Europe/Brussels.",
            field="time_zone",
        )
    return time_zone
