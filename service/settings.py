import os
from dataclasses import dataclass, field
from typing import Self

from platformdirs import user_data_path


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    admin_token: str | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        default = f"sqlite:///{user_data_path('boompje', appauthor=False) / 'boompje.db'}"
        return cls(
            database_url=os.environ.get("BOOMPJE_DATABASE_URL") or default,
            admin_token=os.environ.get("BOOMPJE_ADMIN_TOKEN", "").strip() or None,
        )
