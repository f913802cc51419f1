"""One export under way: who it is for, and the file that it becomes."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from api.sheets.writing.as_csv import write_csv
from api.sheets.writing.as_xlsx import Origin, write_xlsx
from api.sheets.writing.dialect import PLAIN, Dialect, dialect_of
from api.sheets.writing.table import Table
from domain.messages import say
from service.downloads import Download
from service.visits import Visit

S = TypeVar("S")

Format = Literal["csv", "xlsx"]

MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@dataclass(frozen=True)
class Export(Generic[S]):
    visit: Visit[S]  # speaks the file's language
    format: Format
    dialect: Dialect
    through: dt.date | None

    def download(self, subject: str, tables: Sequence[Table]) -> Download:
        """CSV holds one table: the first."""
        if self.format == "csv":
            content = write_csv(tables[0], self.dialect)
        else:
            content = write_xlsx(tables, self._origin(self.visit), self.dialect)
        club, book = self.visit.club.state.id, self.visit.stream.address.name.rpartition("/")[2]
        name = "-".join([club, book, subject, *([self.through.isoformat()] if self.through else [])])
        return Download(content, MEDIA_TYPES[self.format], f"{name}.{self.format}")

    def _origin(self, visit: Visit[Any]) -> Origin:
        club, recorded_at = visit.club.state, visit.stream.record(visit.position).recorded_at
        day = recorded_at.astimezone(ZoneInfo(club.time_zone)).date()
        moment = say("Made from position {position} of the log, written on {date}.", position=visit.position, date=day)
        if self.through:
            moment = say("Up to and including {through}. {moment}", through=self.through, moment=moment)
        owner = f"{visit.voice.club_text(club.name) or club.id} · {visit.state.id}"
        return Origin(owner, moment, visit.stream.hash, recorded_at)


def start_export(visit: Visit[S], format: Format, locale: str | None, through: dt.date | None = None) -> Export[S]:
    """Without a locale, CSV is plain and a workbook is in the caller's language."""
    usual = PLAIN if format == "csv" else Dialect(visit.call.language)
    dialect = usual if locale is None else dialect_of(locale)
    return Export(replace(visit, call=replace(visit.call, language=dialect.language)), format, dialect, through)
