"""Checking what was published: by its seal, or from the whole log."""

import datetime as dt
from typing import NamedTuple

from domain.core.messages import say
from domain.core.refusals import NotFound
from domain.core.seals import sealed_by
from domain.season.bulletins import BulletinPublished
from journal.backups.log_file import encode_log
from projections.corrections.seals import LaterCorrection, SealView, later_corrections
from projections.season.bulletins import NamesThen, Renamed
from projections.season.standings.table import StandingsView
from service.core.downloads import Download
from service.core.rights import Right, needs
from service.season.bulletins import SealedBulletin, get_published
from service.season.looking_back import as_sealed, with_scores_of
from service.season.seasons import SeasonAccess
from service.season.standings import get_standings

LOG_MEDIA_TYPE = "application/x-ndjson"


class SealedMoment(NamedTuple):
    seal: SealView
    standings: SealedBulletin | StandingsView  # the bulletin, if the sealed event published one
    through: dt.date | None  # the last play day in them
    renamed: list[Renamed]
    corrections: list[LaterCorrection]
    then: SeasonAccess


@needs(Right.RESULTS)
def get_seal(access: SeasonAccess, seal: str) -> SealView:
    """Find the moment of a seal: a hash, or its first 16 characters or more. Dashes and spaces are ignored.

    If this log has it, nothing up to that moment has been changed since the seal was printed.
    """
    if (record := sealed_by(access.stream.records(), seal)) is None:
        raise NotFound("not_found", "This season's log does not hold that seal.", field="seal").plainly(
            say("This seal is not known in this season.")
        )
    return SealView(record.position, record.recorded_at, record.hash)


@needs(Right.RESULTS)
def get_sealed_moment(access: SeasonAccess, seal: str) -> SealedMoment:
    found = get_seal(access, seal)
    record = access.stream.record(found.position)
    standings: SealedBulletin | StandingsView
    if isinstance(record.data, BulletinPublished):
        standings, then = get_published(access, record.data.bulletin)
        then = with_scores_of(access, then)
        through: dt.date | None = record.data.through
    else:
        then = with_scores_of(access, as_sealed(access, found.position))
        standings, through = get_standings(then), max(then.state.days_played(), default=None)
    names = NamesThen.at(record, access.club.records())
    renamed = names.renamed((row.member for row in standings.standings), access.localizer)
    later = access.stream.records(then.position)
    corrections = list(later_corrections(then.state, later, access.localizer, through or dt.date.min))
    return SealedMoment(found, standings, through, renamed, corrections, then)


@needs(Right.READ)
def export_log(access: SeasonAccess) -> Download:
    """Download the season's sealed events, one JSON object a line, as a backup holds them.

    It has no names, remarks or keys. `boompje verify --log` checks it without a database.
    """
    # The stored bytes, since those are what was hashed.
    rows = access.request.runtime.journal.database.select_events(access.stream.address.id, lte=access.position)
    return Download(encode_log(rows), LOG_MEDIA_TYPE, f"{access.club.state.id}-{access.state.id}-log.jsonl")
