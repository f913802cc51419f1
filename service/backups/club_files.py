"""One club as a file, and from a file into a host that may have others."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, TypeVar
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from domain.club.closing import ClubReopened
from domain.club.hosting import ClubRegistered, Host, register_club
from domain.club.state import Club
from domain.core.refusals import Conflict, Impossible, TooLarge
from domain.season.state import Season
from journal.backups.copying import lines_of
from journal.backups.extracts import in_batches, replay, staged
from journal.backups.file import EventLine, Line, ReceiptLine, pack_club, unpack
from journal.backups.salvage import Salvage
from journal.database import SideWrites
from journal.errors import BrokenBackup, DamagedStream, HugeBackup, NewerBackup, NotABackup
from journal.streams import Stream, StreamAddress
from projections.backups import Restored, RestoredClub
from service.club.tokens import actors_of, tables_of
from service.core.access import Access, HostAccess
from service.core.downloads import Download, Spool, needing_room
from service.core.rights import Right, needs
from service.core.transactions import Transaction, transact
from service.hosting.clubs import view_of
from service.hosting.verification import check_address
from service.topics import CLUB_STREAM_KINDS
from service.topics.club import CLUB, HOST_ADDRESS, club_address, stream_address

S = TypeVar("S")

MEDIA_TYPE = "application/gzip"
MOST_SENT_BYTES = 512 * 1024**2
MOST_UNPACKED_BYTES = 8 * MOST_SENT_BYTES


@dataclass
class _ClubCopy:
    """A club whose seasons and games were all checked. It holds none of their events, and reads them when asked."""

    read: Salvage
    club: RestoredClub
    streams: list[UUID]
    actors: set[str]
    added: list[Line]  # to the club's own stream

    def lines(self) -> Iterator[Line]:
        for stream in self.streams:
            yield from lines_of(self.read, stream)
        yield from self.added
        yield from (ReceiptLine(*receipt) for receipt in self.read.receipts(self.actors))


@needs(Right.BOARD)
def download_club(access: Access[Club]) -> Download:
    """Download the whole club as one file, which a host can restore.

    It holds names, money and the key that signs passes, and nothing of another club.
    """
    with Salvage.of(access.request.runtime.journal.database) as read:
        content = Spool.of(pack_club(_copy(access.state.id, read).lines()))
    return Download(content, MEDIA_TYPE, f"{access.state.id}-{access.now():%Y-%m-%d}.backup")


@needs(Right.HOST)
def restore_clubs(access: HostAccess, body: Spool) -> Restored:
    """Restore a club from its file, or the clubs of a whole backup.

    A club that is here already is never touched. Tokens, passes and seals go on working.
    A club that was closed for its move is open again, if this is its own file.
    """
    return restore_from(access, body.rewound(), MOST_UNPACKED_BYTES)


def restore_from(access: HostAccess, file: IO[bytes], most_bytes: int | None) -> Restored:
    with needing_room(), ExitStack() as stack:
        with _refusing_bad_files():
            read = stack.enter_context(staged(unpack(file, most_bytes)))
            slugs = _clubs_in(read)
        return _restore(access, read, slugs)


def too_large_to_send() -> TooLarge:
    return TooLarge("too_large", "This file is too large to send. The host can use “boompje restore”.", field="file")


def _restore(access: HostAccess, read: Salvage, slugs: list[str]) -> Restored:
    runtime, is_move = access.request.runtime, not read.events(HOST_ADDRESS.id, 1)

    def opened(club: Stream[Club]) -> Stream[Club]:
        reopening = [ClubReopened(None)] if is_move and club.state.closed_because else []
        return club.draft(reopening, access.caller.actor, runtime.clock(), {}).after

    def copy_of(slug: str) -> _ClubCopy:
        with _refusing_bad_files():
            return _copy(slug, read, opened)

    # Checked before the host is locked, since that takes a while.
    known = (access.stream.folded or Host()).clubs
    copies = {slug: copy_of(slug) for slug in slugs if slug not in known}
    last = partial(runtime.journal.database.select_events, desc=True, limit=1)
    deleted = [slug for slug in slugs if slug in known and _is_deleted(last(club_address(slug).id))]

    def plan(tx: Transaction) -> None:
        host = tx.latest(access.stream).folded or Host()
        new = {slug: copy for slug, copy in copies.items() if slug not in host.clubs}
        if not new and deleted:
            raise Conflict(
                "club_deleted",
                "“{id}” was deleted here, and cannot come back. Restore it on another computer or server.",
                id=", ".join(deleted),
            )
        if not new:
            raise Conflict(
                "club_exists", "“{id}” is here already, and a restore never overwrites a club.", id=", ".join(slugs)
            )
        tx.add(access.stream, [event for slug in new for event in register_club(host, slug)])
        tx.beside = SideWrites(copied=in_batches(line for copy in new.values() for line in copy.lines()))

    written = transact(access.request, access.caller.actor, access.stream, plan)
    restored = [event.club for event in written.events if isinstance(event, ClubRegistered)]
    return Restored(
        [(copies.get(slug) or copy_of(slug)).club for slug in restored],
        [slug for slug in slugs if slug not in (*restored, *deleted)],
    )


def _clubs_in(read: Salvage) -> list[str]:
    foundings = read.first_events("club.founded.")
    founded = sorted({CLUB.evolve(None, [CLUB.mapper.to_domain_event(row)]).id for row in foundings})
    if not (slugs := [slug for slug in founded if not _is_deleted(read.events(club_address(slug).id))]):
        raise Impossible("no_club_in_file", "This backup holds no club.", field="file")
    return slugs


def _is_deleted(club: Sequence[StoredEvent]) -> bool:
    """By the topic alone, since a damaged club cannot be replayed."""
    return any(row.topic.startswith("club.deleted.") for row in club[-1:])


def _copy(slug: str, read: Salvage, amend: Callable[[Stream[Club]], Stream[Club]] = lambda club: club) -> _ClubCopy:
    """One season or game at a time is in memory."""
    club = _replay_at(club_address(slug), read, lambda club: club.erased_texts)
    last, streams = club.record(club.position).recorded_at, [club.address.id]
    tables: set[str] = set()
    for opened in club.state.streams:
        if opened.kind not in CLUB_STREAM_KINDS:
            raise NewerBackup(f"the kind {opened.kind!r} is unknown to this version")
        address = stream_address(CLUB_STREAM_KINDS[opened.kind], slug, opened.id)
        stream = _replay_at(address, read, lambda _: club.state.erased_texts)
        last = max(last, stream.record(stream.position).recorded_at)
        streams.append(address.id)
        if isinstance(stream.state, Season):
            tables |= tables_of(stream)
    club = amend(club)
    rows = map(CLUB.mapper.to_stored_event, club.unsaved)
    added: list[Line] = [EventLine(club.address.id, row.originator_version, row.topic, row.state) for row in rows]
    return _ClubCopy(read, RestoredClub(view_of(club), last), streams, actors_of(club.state, tables), added)


def _replay_at(address: StreamAddress[S], read: Salvage, erased: Callable[[S], Container[str]]) -> Stream[S]:
    stream = replay(address, read, erased)
    for damage in check_address(address, stream.state):
        raise DamagedStream(*damage)
    return stream


@contextmanager
def _refusing_bad_files() -> Iterator[None]:
    try:
        yield
    except NotABackup as error:
        raise Impossible(
            "not_a_backup", "This is not a Boompje backup. Choose a file whose name ends in “.backup”.", field="file"
        ) from error
    except NewerBackup as error:
        raise Impossible(
            "backup_too_new", "A newer version of Boompje made this file. Upgrade Boompje first.", field="file"
        ) from error
    except (BrokenBackup, DamagedStream) as error:
        raise Impossible(
            "backup_damaged", "This file is damaged, so nothing was restored. Try an earlier one.", field="file"
        ) from error
    except HugeBackup as error:
        raise too_large_to_send() from error
