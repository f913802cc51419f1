"""One club as a file, and from a file into a host that may have others."""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from uuid import UUID

from domain.club.host import ClubRegistered, Host, register_club
from domain.club.state import Club
from domain.refusals import Conflict, Impossible, TooLarge
from journal.backup_file import Line, ReceiptLine, pack_club, unpack
from journal.backups import lines_of, rows_of
from journal.errors import BrokenBackup, DamagedStream, HugeBackup, NewerBackup, NotABackup
from journal.extracts import Extract, as_side_writes, replay
from journal.salvage import Salvage
from journal.streams import Stream, StreamAddress
from projections.backups import Restored, RestoredClub
from service.access import Access
from service.downloads import Download
from service.host import HostAccess, view_of
from service.rights import Right, needs
from service.topics import CLUB_STREAM_KINDS
from service.topics.club import CLUB, club_address, stream_address
from service.transactions import Transaction, transact
from service.verification import check_address

S = TypeVar("S")

MEDIA_TYPE = "application/gzip"
MOST_UNPACKED_BYTES = 128 * 1024 * 1024


@dataclass
class _ClubCopy:
    """A club with its seasons and games, all of them checked."""

    club: Stream[Club]
    lines: list[Line]
    last_written_at: datetime

    def owns(self, receipt: ReceiptLine) -> bool:
        """The host's receipts do not say which club they are of, and stay behind."""
        role, _, who = receipt.actor.partition(":")
        return who.startswith(f"{self.club.state.id}/") if role == "table" else who in self.club.state.tokens


@needs(Right.BOARD)
def download_club(access: Access[Club]) -> Download:
    """Download the whole club as one file, which a host can restore.

    It holds names, money and the key that signs passes, and nothing of another club.
    """
    access.outside.made = True  # it reads every stream, past the journal
    with Salvage.of(access.request.runtime.journal.database) as read:
        copy = _copy(access.state.id, lambda stream: list(lines_of(read, stream)))
        receipts = [line for receipt in read.receipts() if copy.owns(line := ReceiptLine(*receipt))]
    name = f"{access.state.id}-{access.now():%Y-%m-%d}.backup"
    return Download(pack_club([*copy.lines, *receipts]), MEDIA_TYPE, name)


@needs(Right.HOST)
def restore_clubs(access: HostAccess, body: bytes) -> Restored:
    """Restore a club from its file, or the clubs of a whole backup.

    A club that is here already is never touched. Tokens, passes and seals go on working.
    """
    return restore_from(access, body, MOST_UNPACKED_BYTES)


def restore_from(access: HostAccess, content: bytes, most_bytes: int | None) -> Restored:
    with _refusing_bad_files():
        extract = Extract.of(unpack(content, most_bytes))
        slugs = _clubs_in(extract)

    def copy_of(slug: str) -> _ClubCopy:
        with _refusing_bad_files():
            return _copy(slug, extract.streams.__getitem__)

    # Checked before the host is locked, since that takes a while.
    known = (access.stream.folded or Host()).clubs
    copies = {slug: copy_of(slug) for slug in slugs if slug not in known}

    def plan(tx: Transaction) -> None:
        host = tx.latest(access.stream).folded or Host()
        new = {slug: copy for slug, copy in copies.items() if slug not in host.clubs}
        if not new:
            raise Conflict(
                "club_exists", "“{id}” is here already, and a restore never overwrites a club.", id=", ".join(slugs)
            )
        tx.add(access.stream, [event for slug in new for event in register_club(host, slug)])
        tx.copied = as_side_writes(
            line for copy in new.values() for line in (*copy.lines, *filter(copy.owns, extract.receipts))
        )

    written = transact(access.request, access.caller.actor, access.stream, plan)
    restored = [event.club for event in written.events if isinstance(event, ClubRegistered)]
    return Restored(
        [
            RestoredClub(view_of(one.club), one.last_written_at)
            for one in (copies.get(s) or copy_of(s) for s in restored)
        ],
        [slug for slug in slugs if slug not in restored],
    )


def _clubs_in(extract: Extract) -> list[str]:
    foundings = rows_of(line for line in extract.first_events() if line.topic.startswith("club.founded."))[0]
    if not foundings:
        raise Impossible("no_club_in_file", "This backup holds no club.", field="file")
    return sorted({CLUB.evolve(None, [CLUB.mapper.to_domain_event(row)]).id for row in foundings})


def _copy(slug: str, lines_in: Callable[[UUID], list[Line]]) -> _ClubCopy:
    lines = list(lines_in(club_address(slug).id))
    club = _replay_at(club_address(slug), lines, lambda club: club.erased_texts)
    last = club.record(club.position).recorded_at
    for opened in club.state.streams:
        if opened.kind not in CLUB_STREAM_KINDS:
            raise NewerBackup(f"the kind {opened.kind!r} is unknown to this version")
        address = stream_address(CLUB_STREAM_KINDS[opened.kind], slug, opened.id)
        stream = _replay_at(address, of_stream := lines_in(address.id), lambda _: club.state.erased_texts)
        lines += of_stream
        last = max(last, stream.record(stream.position).recorded_at)
    return _ClubCopy(club, lines, last)


def _replay_at(address: StreamAddress[S], lines: list[Line], erased: Callable[[S], Container[str]]) -> Stream[S]:
    stream = replay(address, lines, erased)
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
        raise TooLarge(
            "too_large", "This file is too large to send. The host can use “boompje restore”.", field="file"
        ) from error
