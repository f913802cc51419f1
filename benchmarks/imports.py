"""Whether an import takes time in proportion to its size. Run with `python -m benchmarks.imports`."""

import csv
import datetime as dt
import random
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from io import BytesIO, StringIO
from itertools import count
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook

from api.imports.operations import import_members, import_sheets
from domain.club.settings import ClubForm
from domain.season.opening import SeasonForm
from service.core.access import club_access, host_access
from service.core.credentials import OPERATOR
from service.core.request_context import RequestContext
from service.core.runtime import Runtime
from service.core.settings import Settings
from service.hosting.clubs import create_club
from service.season.seasons import create_season, season_access

Rows = Sequence[Sequence[object]]

NAMES = [f"Speler {number}" for number in range(1, 61)]
SIZES = (1_800, 18_000)
RUNS = 3

_seasons = count(1)


def made_up_season(size: int, points_only: bool) -> Rows:
    """Sixty players in three rounds a day."""
    lot = random.Random(size)
    headings = ["datum", "ronde", "tafel", "naam", "punten" if points_only else "score", "dames"]
    rows: list[Sequence[object]] = [headings]
    for round in range(size // len(NAMES)):
        day, seated = dt.date(2026, 9, 1) + dt.timedelta(round // 3), lot.sample(NAMES, len(NAMES))
        for table in range(len(NAMES) // 4):
            three = [lot.randint(-40, 40) for _ in range(3)]
            results = (10, 6, 3, 1) if points_only else (*three, -sum(three))
            for seat, (result, dames) in enumerate(zip(results, (2, 1, 1, 0), strict=True)):
                rows.append([day, round % 3 + 1, table + 1, seated[4 * table + seat], result, dames])
    return rows


def as_csv(rows: Rows) -> bytes:
    text = StringIO()
    csv.writer(text, delimiter=";").writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows: Rows) -> bytes:
    file = BytesIO()
    with Workbook(file, {"default_date_format": "dd/mm/yyyy"}) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return file.getvalue()


def seconds(request: RequestContext, file: bytes, size: int) -> tuple[float, float]:
    """Processor time for a file in an empty season, and for the same file again."""
    season, times = f"season-{next(_seasons)}", []
    create_season(club_access(request, "club"), SeasonForm(season, 2026))
    for new_rows in (size, 0):
        started = time.process_time()
        answer = import_sheets(season_access(request, "club", season), file, dames="paid")
        times.append(time.process_time() - started)
        assert (answer.added, answer.already_there) == (new_rows, size - new_rows)
    return times[0], times[1]


def measure(request: RequestContext, kind: str, save: Callable[[Rows], bytes], points_only: bool) -> None:
    best = []
    for size in SIZES:
        file = save(made_up_season(size, points_only))
        best.append([min(times) for times in zip(*(seconds(request, file, size) for _ in range(RUNS)), strict=True)])
    for case, small, large in zip((kind, f"{kind}, a second time"), *best, strict=True):
        print(f"| {case} | {small * 1000:,.0f} ms | {large * 1000:,.0f} ms | {large / small:.1f} |")


def main() -> None:
    print(f"| file | {SIZES[0]:,} rows | {SIZES[1]:,} rows | ratio |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder, closing(Runtime.open(Settings(f"sqlite:///{folder}/boompje.db"))) as runtime:
        request = RequestContext(runtime, trusted=OPERATOR)
        create_club(host_access(request), ClubForm("club", "Made-up club"))
        import_members(club_access(request, "club"), "\n".join(["naam", *NAMES]).encode())
        measure(request, "scores, CSV", as_csv, points_only=False)
        measure(request, "scores, XLSX", as_xlsx, points_only=False)
        measure(request, "points, CSV", as_csv, points_only=True)


if __name__ == "__main__":
    main()
