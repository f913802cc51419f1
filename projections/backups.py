"""How safe the data is, and what came back from a file."""

from datetime import datetime
from typing import Literal

from projections.club.views import ClubView
from projections.core.views import View


class BackupStatus(View, frozen=True):
    automatic: bool
    made_at: datetime | None = None
    left_at: datetime | None = None
    overdue: bool = False
    problem: Literal["database_damaged", "not_written", "not_copied"] | None = None
    waiting: int | None = None  # the club's events that no automatic backup holds yet


class BackupFolders(View, frozen=True):
    own: str
    copy: str | None
    fixed: bool  # by a setting of the server
    elsewhere: bool | None  # than the database's drive; None while the folder is not there
    sticks: list[str]  # a folder to choose on each


class RestoredClub(View, frozen=True):
    club: ClubView
    last_written_at: datetime


class Restored(View, frozen=True):
    clubs: list[RestoredClub]
    already_there: list[str]
