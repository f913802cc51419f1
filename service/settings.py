import os
from dataclasses import dataclass, field
from typing import Self

from platformdirs import user_data_path

LOG_LEVELS = ("info", "warning", "error")
SIGN_IN_LIMIT = 100


class BadSetting(Exception):
    """The message names the variable and what it takes."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    admin_token: str | None = field(default=None, repr=False)
    log_level: str = "info"
    sign_in_limit: int = SIGN_IN_LIMIT  # failures a minute from one address

    @classmethod
    def from_environment(cls) -> Self:
        log_level = _variable("BOOMPJE_LOG_LEVEL").lower() or "info"
        if log_level not in LOG_LEVELS:
            raise BadSetting(f"BOOMPJE_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}")
        limit = _variable("BOOMPJE_SIGN_IN_LIMIT") or str(SIGN_IN_LIMIT)
        if not limit.isdecimal() or int(limit) < 1:
            raise BadSetting("BOOMPJE_SIGN_IN_LIMIT must be a whole number, 1 or more")
        default = f"sqlite:///{user_data_path('boompje', appauthor=False) / 'boompje.db'}"
        return cls(
            database_url=_variable("BOOMPJE_DATABASE_URL") or default,
            admin_token=_variable("BOOMPJE_ADMIN_TOKEN") or None,
            log_level=log_level,
            sign_in_limit=int(limit),
        )


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
