"""One export under way: who it is for, and the file that it becomes."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from api.exports.as_csv import write_csv
from api.exports.as_xlsx import Provenance, write_xlsx
from api.exports.dialect import PLAIN, Dialect, dialect_of
from api.exports.seals import seal_mark
from api.exports.table import Table
from domain.core.messages import say
from domain.games.state import Game
from domain.season.state import Season
from projections.games.ledgers import game_name
from service.core.access import Access
from service.core.downloads import Download

S = TypeVar("S")

Format = Literal["csv", "xlsx"]

MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Export(Generic[S]):
    access: Access[S]  # speaks the file's language
    format: Format
    dialect: Dialect
    through: dt.date | None

    def download(self, subject: str, tables: Sequence[Table], sealed_at: int | None = None) -> Download:
        """CSV holds one table: the first. A workbook has the seal of the last event, or of the one at `sealed_at`."""
        if self.format == "csv":
            content = write_csv(tables[0], self.dialect)
        else:
            if isinstance(state := self.access.state, Season) and not state.rules.tariff.has_dames:
                tables = [table.without_dames() for table in tables]  # programs count on the columns of a CSV file
            content = write_xlsx(tables, self._provenance(sealed_at or self.access.position), self.dialect)
        club, slug = self.access.club.state.id, self.access.stream.address.name.rpartition("/")[2]
        name = "-".join([club, slug, subject, *([self.through.isoformat()] if self.through else [])])
        return Download(content, MEDIA_TYPES[self.format], f"{name}.{self.format}")

    def _provenance(self, position: int) -> Provenance:
        access: Access[Any] = self.access
        club, record = access.club.state, access.stream.record(position)
        day = record.recorded_at.astimezone(ZoneInfo(club.time_zone)).date()
        in_log = say("Made from position {position} of the log, written on {date}.", position=position, date=day)
        moment = say("As it stood on {date}.", date=day)
        if self.through:
            moment = say("Up to and including {through}. {moment}", through=self.through, moment=moment)
        title = (
            game_name(access.state, access.localizer)
            if isinstance(access.state, Game)
            else access.localizer.season_title(access.state.id)
        )
        owner = f"{access.localizer.club_title()} · {title}"
        server = access.request.origin or access.request.runtime.settings.public_url
        address = seal_mark(access, record.hash, server).address if isinstance(access.state, Season) else None
        return Provenance(owner, moment, record.hash, record.recorded_at, address, in_log)


def start_export(access: Access[S], format: Format, locale: str | None, through: dt.date | None = None) -> Export[S]:
    """Without a locale, CSV is plain and a workbook is in the caller's language."""
    usual = PLAIN if format == "csv" else Dialect(access.request.language)
    dialect = usual if locale is None else dialect_of(locale)
    return Export(access.speaking(dialect.language), format, dialect, through)
