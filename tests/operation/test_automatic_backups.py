import shutil
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from domain.refusals import Refusal
from journal import schema
from journal.backup_folder import surplus
from journal.backups import damage_in
from journal.errors import JournalError
from service import backup_status
from service.credentials import OPERATOR
from service.host import host_access
from service.request_context import RequestContext
from service.runtime import Runtime, automatic_backups, migrate
from service.settings import Settings
from tests.support.client import Client, found_club
from tests.support.server import Server
from tests.support.storage import all_rows, alter_event, command, running_app, sql

DAY = timedelta(days=1)
STATUS = "/backup/status"


@pytest.fixture
def club(sqlite_url):
    with running_app(sqlite_url) as host:
        yield found_club(host, members=4)


@pytest.fixture
def runtime(sqlite_url):
    with closing(Runtime.open(Settings(sqlite_url))) as opened:
        yield opened


@pytest.fixture
def database(runtime):
    return runtime.journal.database


@pytest.fixture
def backups(runtime):
    return automatic_backups(runtime.settings)


@pytest.fixture
def operator(runtime):
    return host_access(RequestContext(runtime, trusted=OPERATOR))


@pytest.fixture
def stick(tmp_path):
    """A folder on another file system."""
    if not Path("/dev/shm").is_dir() or Path("/dev/shm").stat().st_dev == tmp_path.stat().st_dev:
        pytest.skip("there is no second file system")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Path(folder, "Boompje")


def files_in(folder):
    return sorted(folder.glob("*.backup"))


def test_a_closed_day_is_backed_up_even_if_the_server_stops_at_once(sqlite_url, tmp_path):
    with Server(sqlite_url) as server:
        season = found_club(Client(server.http), members=4).at("/seasons")
        season.post("", {"id": "2026-2027", "start_year": 2026})
        season.post("/2026-2027/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
        season.post("/2026-2027/boompjes/1/totals", {"scores": [12, -4, -8, 0]})
        assert files_in(tmp_path / "boompje-backups") == []
        season.post("/2026-2027/days/2026-09-28/close")

    [file] = files_in(tmp_path / "boompje-backups")
    command(copy := f"sqlite:///{tmp_path / 'copy.db'}", "restore", file)
    assert all_rows(copy) == all_rows(sqlite_url)


def test_without_a_closed_day_there_is_one_a_day_if_anything_changed(club, backups, database):
    def count_after(days):
        backups.make_if_due(database, datetime.now(UTC) + days * DAY)
        return len(files_in(backups.own_folder))

    assert [count_after(0.5), count_after(1.1), count_after(3)] == [0, 1, 1]
    club.post("/members", {"name": "Nieuw Lid"})
    assert [count_after(1.5), count_after(3)] == [1, 2]


def test_of_two_years_of_mondays_the_last_seven_stay_and_one_for_each_of_twelve_months():
    mondays = [datetime(2025, 1, 6, tzinfo=UTC) + 7 * DAY * week for week in range(104)]
    made = {Path(f"{day:%y-%m-%d}"): day for day in mondays}
    assert [path.name for path in made if path not in surplus(made)] == [
        *("26-01-26", "26-02-23", "26-03-30", "26-04-27", "26-05-25", "26-06-29", "26-07-27", "26-08-31", "26-09-28"),
        *("26-10-26", "26-11-16", "26-11-23", "26-11-30", "26-12-07", "26-12-14", "26-12-21", "26-12-28"),
    ]


def test_thinning_spares_other_files_and_the_backups_of_another_database(club, backups, database, tmp_path):
    noon = datetime(2027, 3, 1, 12).astimezone()
    backups.make(database, noon)
    with running_app(other := f"sqlite:///{tmp_path / 'other.db'}") as host:
        found_club(host, members=1)
    command(other, "backup", backups.own_folder / "boompje-2027-03-01-110000.backup")
    shutil.copy(files_in(backups.own_folder)[-1], backups.own_folder / "mine.backup")

    for minute in range(1, 8):
        backups.make(database, noon + timedelta(minutes=minute))

    kept = [file.stem.removeprefix("boompje-2027-03-01-") for file in files_in(backups.own_folder)]
    assert kept == ["110000", "120300", "120400", "120500", "120600", "120700", "mine"]


def test_damage_is_told_to_the_board_and_costs_no_earlier_backup(club, backups, database, sqlite_url):
    backups.make(database, now := datetime.now(UTC))
    [whole] = files_in(backups.own_folder)
    alter_event(sqlite_url, "clubs/de-troef", 2, b'"guest":false', b'"guest":true')

    for minute in range(1, 8):
        backups.make(database, now + timedelta(minutes=minute))

    assert [file for file in files_in(backups.own_folder) if "damaged" not in file.name] == [whole]
    assert club.get(STATUS)["problem"] == "database_damaged"


def test_a_stick_that_was_out_gets_the_newest_backup_when_it_is_back(club, backups, database, operator, stick):
    assert club.get(STATUS) == {"automatic": True, "made_at": None, "left_at": None, "overdue": False, "problem": None}
    backup_status.choose_folder(operator, str(stick))
    first = club.get(STATUS)["made_at"]
    assert club.get(STATUS)["left_at"] == first

    out = stick.rename(stick.with_name("in a drawer"))
    backups.make(database, datetime.now(UTC) + 7 * DAY)
    backups.copy(database)
    assert not stick.exists()
    assert club.get(STATUS).items() >= {"left_at": first, "overdue": True, "problem": None}.items()

    out.rename(stick)
    backups.copy(database)
    assert [damage_in(file) for file in files_in(stick)] == [{}, {}]
    assert (status := club.get(STATUS))["left_at"] == status["made_at"] != first
    assert not status["overdue"]


def test_a_folder_on_the_same_disk_does_not_count_as_leaving(club, operator, tmp_path):
    backup_status.choose_folder(operator, f'"{tmp_path / "Documenten"}"')
    assert len(files_in(tmp_path / "Documenten")) == 1
    assert club.get(STATUS).items() >= {"left_at": None, "overdue": True}.items()


@pytest.mark.parametrize("typed", ["stick", "{tmp}/no/such/drive", "{tmp}/boompje.db", "/\0"])
def test_a_folder_that_cannot_be_used_is_refused_and_the_one_before_stays(typed, operator, backups, tmp_path):
    backup_status.choose_folder(operator, str(tmp_path))
    with pytest.raises(Refusal) as refused:
        backup_status.choose_folder(operator, typed.format(tmp=tmp_path))
    assert (refused.value.code, backups.copy_folder) == ("no_such_folder", tmp_path)


def test_a_folder_in_the_settings_cannot_be_changed_on_a_page(runtime, tmp_path):
    fixed = replace(runtime, settings=replace(runtime.settings, backup_folder=tmp_path))
    operator = host_access(RequestContext(fixed, trusted=OPERATOR))
    backup_status.back_up_now(operator)
    assert len(files_in(tmp_path)) == 1
    with pytest.raises(Refusal) as refused:
        backup_status.choose_folder(operator, None)
    assert refused.value.code == "backup_folder_fixed"


@pytest.fixture
def next_version(club, tmp_path, monkeypatch):
    scripts = shutil.copytree(schema._SCRIPTS, tmp_path / "alembic", ignore=shutil.ignore_patterns("__pycache__"))
    [(current,)] = sql(f"sqlite:///{tmp_path / 'boompje.db'}", "SELECT version_num FROM alembic_version")
    (scripts / "versions" / "9000_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{current}'\n"
        "def upgrade(): op.execute('DELETE FROM texts')\n"
    )
    monkeypatch.setattr(schema, "_SCRIPTS", scripts)


def test_a_migration_is_preceded_by_a_backup(next_version, sqlite_url, tmp_path):
    before = all_rows(sqlite_url)
    assert migrate(Settings(sqlite_url))
    assert not migrate(Settings(sqlite_url))

    [file] = files_in(tmp_path / "boompje-backups")
    command(copy := f"sqlite:///{tmp_path / 'copy.db'}", "restore", file)
    assert all_rows(copy) == before != all_rows(sqlite_url)


def test_no_backup_means_no_migration(next_version, sqlite_url, tmp_path):
    (tmp_path / "boompje-backups").write_text("in the way")
    before = all_rows(sqlite_url)
    with pytest.raises(JournalError, match="the backups cannot be kept"):
        migrate(Settings(sqlite_url))
    assert all_rows(sqlite_url) == before
