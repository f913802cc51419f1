"""Opening the club's book from a season: as it is now, at an earlier moment, or as it was signed."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from typing import Any

from domain.core.refusals import Impossible, nothing_here
from domain.kas.audit import Pin
from domain.kas.book import Book, filed_under
from domain.kas.ledger import Ledger, Ledgers
from domain.season.state import Season
from projections.kas.reader import BookReader, Source
from service.core.access import Access
from service.core.ledgers import season_ledger
from service.core.summaries import summaries
from service.topics.season import SEASON


def read_book(
    access: Access[Season],
    pins: Sequence[Pin] = (),
    *,
    shown_in: Access[Season] | None = None,
    own_remarks: bool = False,
) -> BookReader:
    """With `pins`, the other seasons are as an audit saw them. `own_remarks` is for a member's own statement.

    `shown_in` is the season that was asked, after a write to another one that may be a dry run.
    """
    book = book_at(access, pins)
    if shown_in and shown_in.state.id != access.state.id:
        book = book.shown_in(shown_in.state.id)

    def open(slug: str) -> Source:
        season = access if slug == access.state.id else _at(access, slug, book.ledgers[slug].position)
        localizer = season.localizer_with_remarks if own_remarks else season.localizer
        return Source(season.state, localizer, season.stream.records)

    return BookReader(book, open)


def book_at(access: Access[Season], pins: Sequence[Pin] = ()) -> Book:
    now, own = _ledgers(access), access.state.id
    if access.moment and access.moment == access.stream.record(access.position).recorded_at:
        pins = pins or signed_at(now[own], access.position)
    others = {slug: one for slug, one in now.items() if slug != own}
    put_away = frozenset(access.club.state.seasons_put_away)
    if pins:
        pinned = {pin.season: _pinned(access, others.get(pin.season), pin) for pin in pins if pin.season != own}
        then, put_away = {slug: pinned.get(slug) for slug in others}, frozenset(p.season for p in pins if p.put_away)
    else:
        then = {slug: _until(access, one, access.moment) for slug, one in others.items()}
    is_newest = own in now and now[own].hash == access.stream.hash
    return Book(now[own] if is_newest else season_ledger(access.stream), Ledgers({**now, **then}, put_away))


def signed_at(ledger: Ledger, position: int) -> tuple[Pin, ...]:
    """What the auditors saw, if they signed the season's audit at this position."""
    return next((one.pins for one in ledger.signatures if one.position == position), ())


def filed_in(access: Access[Season], address: int) -> tuple[Access[Season], int]:
    """The season that has an entry or a movement of the book, and its number there."""
    slug, number = filed_under(address, access.state.id, access.club.state.stream_ids(SEASON.name))
    if slug == access.state.id:
        return access, number
    filed = access.other_stream(SEASON, slug)
    if slug in access.club.state.seasons_put_away and not season_ledger(filed.stream).handed_on:
        raise nothing_here()
    return filed, number


def owed_elsewhere(access: Access[Season]) -> Counter[int]:
    """What the other seasons add to each member's account."""
    book = book_at(access)
    owed = book.owed.copy()
    owed.subtract(book.own.owed)
    return owed


def _ledgers(access: Access[Any]) -> dict[str, Ledger]:
    latest = access.latest()
    return summaries(latest, SEASON, latest.club.state.stream_ids(SEASON.name), season_ledger)


def _at(access: Access[Any], slug: str, position: int) -> Access[Season]:
    season = access.other_stream(SEASON, slug)
    return season if season.position == position else season.as_of(position)


def _until(access: Access[Any], ledger: Ledger, moment: dt.datetime | None) -> Ledger | None:
    if moment is None or ledger.written_at <= moment:
        return ledger
    stream = access.other_stream(SEASON, ledger.season).stream
    position = stream.position_at(moment, access.request.runtime.clock())
    return season_ledger(stream.as_of(position)) if position else None


def _pinned(access: Access[Any], ledger: Ledger | None, pin: Pin) -> Ledger:
    if ledger and 1 <= pin.position < ledger.position:
        ledger = season_ledger(_at(access, pin.season, pin.position).stream)
    if ledger is None or (ledger.position, ledger.hash) != (pin.position, pin.hash):
        raise Impossible(
            "unknown_position", "Season {season} never had that seal.", field="seasons", season=pin.season[:60]
        )
    return ledger
