class JournalError(Exception):
    """The journal could not do what was asked. The message names the cause."""


class WriteConflict(JournalError):
    """A stream is no longer at the head that the write was decided on, or its idempotency key is taken."""


class DatabaseUnavailable(JournalError):
    """The database did not answer in time."""


class DatabaseUnwritable(JournalError):
    """The database is read-only or full."""


class DatabaseGone(JournalError):
    """The file that was opened has been deleted, moved, replaced or emptied."""


class DatabaseDamaged(JournalError):
    """The database answers with an error that waiting will not mend, such as a bad page or a missing table."""


class QueryRefused(JournalError):
    """The database is whole, but will not run this statement: a fault of ours, or one of its limits."""


class DamagedStream(JournalError):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(f"event {position}: {cause}")
        self.position = position
        self.cause = cause


class NewerStream(DamagedStream):
    """Its hashes hold, but only a later version can read it."""


class NotABackup(JournalError):
    """The file is something else."""


class NewerBackup(JournalError):
    """The file holds what only a later version can read."""


class BrokenBackup(JournalError):
    """The file was cut short or altered."""


class HugeBackup(JournalError):
    """The file unpacks to more than its reader has room for."""
