class JournalError(Exception):
    """The journal could not do what was asked. The message names the cause."""


class WriteConflict(JournalError):
    """Someone else took the position, or the idempotency key, first."""


class DatabaseUnavailable(JournalError):
    """The database did not answer in time."""


class DatabaseUnwritable(JournalError):
    """The database is read-only or full."""


class DamagedStream(JournalError):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(f"event {position}: {cause}")
        self.position = position
        self.cause = cause
