import os
import shutil
import signal
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from domain.core.refusals import Refusal
from journal import schema
from journal.backups import automatic
from journal.backups.copying import damage_in
from journal.backups.file import EventLine, TextLine, read_lines
from journal.backups.folder import surplus
from journal.errors import JournalError
from service.backups.automatic import back_up_now, choose_folder
from service.backups.schedule import BackupSchedule
from service.core.access import host_access
from service.core.credentials import OPERATOR
from service.core.request_context import RequestContext
from service.core.runtime import Runtime, automatic_backups, migrate
from service.core.settings import Settings
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN, Server
from tests.support.storage import all_rows, alter_event, command, drop_triggers, running_app, sql

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
NOON = datetime(2027, 3, 1, 12).astimezone()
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


def look(runtime, now, **how):
    BackupSchedule(replace(runtime, clock=lambda: now)).look(**how)


def holding(name, folder):
    return [
        file
        for file in files_in(folder)
        if any(isinstance(line, TextLine) and line.body == name for line in read_lines(file))
    ]


def home_of(club):
    return (
        club.http.get("/clubs/de-troef", headers={"Cookie": f"boompje_token={HOST_TOKEN}", "Accept-Language": "en"})
        .raise_for_status()
        .text
    )


def rows_in(file, tmp_path):
    copy = f"sqlite:///{tmp_path / 'copy.db'}"
    assert command(copy, "restore", file).exit_code == 0
    return all_rows(copy)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_the_last_write_before_a_stop_or_a_closed_window_is_backed_up(stop, sqlite_url, tmp_path):
    with Server(sqlite_url) as server:
        found_club(Client(server.http), members=4).post("/members/2/erase")
        os.kill(server.process.pid, stop)
        assert server.process.wait(30) == 0
    assert rows_in(files_in(tmp_path / "boompje-backups")[-1], tmp_path) == all_rows(sqlite_url)


def test_a_start_makes_the_backup_that_is_owed_and_no_other(club, runtime, backups, monkeypatch):
    backups.make(runtime.journal.database, runtime.clock())
    club.post("/members", {"name": "Nieuw Lid"})
    schedule, seen = BackupSchedule(runtime), []

    def stop_at_first_wait(_):
        seen.append(club.get(STATUS)["waiting"])
        return True

    monkeypatch.setattr(schedule._stopping, "wait", stop_at_first_wait)
    schedule.start()
    schedule.stop()
    assert (seen, len(files_in(backups.own_folder))) == ([0], 2)


def test_any_write_is_backed_up_within_minutes_and_counted_until_then(club, runtime, backups):
    def after(minutes):
        look(runtime, NOON + minutes * MINUTE)
        return len(files_in(backups.own_folder)), club.get(STATUS)["waiting"]

    assert [after(0), after(5)] == [(1, 0), (1, 0)]
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    assert after(6) == (2, 0)
    club.post("/members", {"name": "Nieuw Lid"})
    club.post("/seasons/2026-2027/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    written = sql(runtime.settings.database_url, "SELECT count(*) FROM stored_events")[0][0] - sum(
        isinstance(line, EventLine) for line in read_lines(files_in(backups.own_folder)[-1])
    )
    assert after(7) == (2, written)
    assert f"{written} changes are not in a backup yet." in home_of(club)
    assert after(8) == (3, 0)
    assert "not in a backup yet" not in home_of(club)


def test_a_backup_that_was_deleted_is_made_again(club, runtime, backups):
    look(runtime, NOON)
    files_in(backups.own_folder)[0].unlink()
    look(runtime, NOON + 3 * MINUTE)
    assert len(files_in(backups.own_folder)) == 1


def test_slow_backups_take_a_twentieth_of_the_time_but_a_stop_gets_one(club, runtime, backups, monkeypatch):
    monkeypatch.setattr(automatic, "monotonic", iter(range(0, 9000, 30)).__next__)  # each takes half a minute
    for minute in range(24):
        club.post("/members", {"name": f"Lid {minute}"})
        look(runtime, NOON + minute * MINUTE)
    look(runtime, NOON + 24 * MINUTE, at_once=True)
    assert [file.stem[-6:] for file in files_in(backups.own_folder)] == ["120000", "121000", "122000", "122400"]


def test_a_clock_that_is_set_back_does_not_hold_up_the_backups(club, runtime):
    look(runtime, NOON + 365 * DAY)
    for minutes in (0, 3):
        club.post("/members", {"name": f"Lid {minutes}"})
        look(runtime, NOON + minutes * MINUTE)
        assert club.get(STATUS)["waiting"] == 0


def test_two_backups_in_one_second_both_reach_the_stick(club, runtime, backups, stick):
    stick.mkdir()
    backups.choose(stick)
    look(runtime, NOON)
    club.post("/members", {"name": "Nieuw Lid"})
    look(runtime, NOON, at_once=True)
    assert holding("Nieuw Lid", stick) == files_in(stick)[-1:]


def test_a_folder_is_synced_once_it_has_the_new_name(club, operator, backups, stick, monkeypatch):
    synced, fsync = set(), os.fsync

    def noting(file):
        if isinstance(file, int):
            synced.update(
                one
                for one in (backups.own_folder, stick)
                if files_in(one) and os.path.samestat(one.stat(), os.fstat(file))
            )
        fsync(file)

    monkeypatch.setattr(os, "fsync", noting)
    choose_folder(operator, str(stick))
    assert synced == {backups.own_folder, stick}
    assert "Eject the stick" in club.http.get("/backups", headers={"Cookie": f"boompje_token={HOST_TOKEN}"}).text


@pytest.mark.parametrize(
    ("path", "first_record"),
    [
        ("/seasons/2026/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]}),
        ("/seasons/2026/payments", {"member": 1, "amount": 100, "date": "2026-09-28"}),
        ("/boston", {"id": "lundi", "players": [1, 2, 3, 4]}),
    ],
)
def test_a_new_club_is_not_warned_before_it_has_play_or_money(club, runtime, path, first_record):
    club.post("/seasons", {"id": "2026", "days": ["2026-09-28"]})
    look(runtime, NOON)
    assert (club.get(STATUS)["overdue"], "No backup has left" in home_of(club)) == (False, False)
    club.post(path, first_record)
    assert (club.get(STATUS)["overdue"], "No backup has left" in home_of(club)) == (True, True)


def test_postgresql_gets_the_same_backups_in_a_folder_and_a_notice_without_one(cluster, tmp_path):
    url, folder = cluster.new_database(), tmp_path / "backups"
    with running_app(url) as host:
        club = found_club(host, members=4)
        assert not club.get(STATUS)["automatic"]
        assert "Boompje makes no backups here" in home_of(club)
    with running_app(url, backup_folder=tmp_path / "not" / "mounted") as host:
        assert host.get(f"/v1/clubs/de-troef{STATUS}")["problem"] == "not_written"
    server = Server(url, "--workers", "2")
    server.environment["BOOMPJE_BACKUP_FOLDER"] = str(folder)
    with server:
        club = Client(server.http).at("/v1/clubs/de-troef")
        club.post("/members", {"name": "Nieuw Lid"})
        assert club.get(STATUS).items() >= {"automatic": True, "overdue": False, "problem": None}.items()
        assert str(folder) in server.http.get("/backups", headers={"Cookie": f"boompje_token={HOST_TOKEN}"}).text
    assert rows_in(files_in(folder)[-1], tmp_path) == all_rows(url)


@pytest.mark.parametrize(("seed", "every"), [(1, 1), (2, 7)])
def test_an_erased_name_leaves_every_folder_within_30_days(seed, every, club, runtime, backups, tmp_path):
    """On a server that is always on, and on a laptop that is started once a week."""
    (copies := tmp_path / "copies").mkdir()
    backups.choose(copies)
    look(runtime, NOON - 60 * DAY)
    before_anyone_joined, random, joined, erased = files_in(copies)[0].name, Random(seed), {}, {}
    for day in range(0, 85, every):
        if day < 50 and random.random() < 0.2 * every:
            joined[club.post("/members", {"name": f"Gast {day}"})["number"]] = f"Gast {day}"
            look(runtime, NOON + day * DAY - 60 * MINUTE)
        if day < 50 and joined and random.random() < 0.1 * every:
            club.post(f"/members/{(number := random.choice(list(joined)))}/erase")
            erased[joined.pop(number)] = day
        look(runtime, NOON + day * DAY)
        for name, since in erased.items():
            if since + 30 - every < day <= since + 30:
                assert holding(name, backups.own_folder) == holding(name, copies) == []
    assert erased
    assert files_in(backups.own_folder)[0].name == files_in(copies)[0].name == before_anyone_joined


def test_a_stick_from_the_drawer_loses_the_erased_name_when_it_is_back(club, runtime, backups, stick):
    stick.mkdir()
    backups.choose(stick)
    number = club.post("/members", {"name": "Oud Lid"})["number"]
    look(runtime, NOON)
    out = stick.rename(stick.with_name("in a drawer"))
    stick.mkdir()  # a second one
    club.post(f"/members/{number}/erase")
    look(runtime, NOON + 40 * DAY)
    stick.rename(stick.with_name("in a bag"))
    out.rename(stick)
    look(runtime, NOON + 41 * DAY)
    assert (len(files_in(stick)), holding("Oud Lid", stick)) == (1, [])


@pytest.mark.parametrize("mishap", ["the newest is broken", "the database is damaged", "another name is lost"])
def test_a_backup_with_an_erased_name_stays_until_a_checked_one_continues_it(
    mishap, club, runtime, backups, sqlite_url
):
    number = club.post("/members", {"name": "Oud Lid"})["number"]
    club.post("/members", {"name": "Trouw Lid"})
    look(runtime, NOON)
    [first] = files_in(backups.own_folder)
    club.post(f"/members/{number}/erase")
    if mishap == "the database is damaged":
        alter_event(sqlite_url, "clubs/de-troef", 2, b'"guest":false', b'"guest":true')
    elif mishap == "another name is lost":
        drop_triggers(sqlite_url)
        sql(sqlite_url, "DELETE FROM texts WHERE body = 'Trouw Lid'")
    look(runtime, NOON + DAY)
    [_, newest] = files_in(backups.own_folder)
    if mishap == "the newest is broken":
        newest.write_bytes(newest.read_bytes()[:-20])
    look(runtime, NOON + 40 * DAY)
    assert first.exists()


def test_a_backup_every_two_minutes_costs_no_earlier_day_and_leaves_few_files():
    made = {Path(f"week {week}"): NOON - 7 * DAY * week for week in range(1, 7)}
    for minutes in range(0, 10 * 60, 2):
        made[Path(f"{NOON + minutes * MINUTE:%H%M}")] = NOON + minutes * MINUTE
        for path in surplus(made):
            del made[path]
    assert [path.name for path in made] == [
        *(f"week {week}" for week in range(1, 7)),
        *("1658", "1758", "1858", "1958", "2058", "2150", "2152", "2154", "2156", "2158"),
    ]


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
    (unfinished := backups.own_folder / ".boompje-2027-03-01-100000.backup.x7.partial").touch()

    for minute in range(1, 8):
        backups.make(database, noon + timedelta(minutes=minute))

    kept = [file.stem.removeprefix("boompje-2027-03-01-") for file in files_in(backups.own_folder)]
    assert kept == ["110000", "120300", "120400", "120500", "120600", "120700", "mine"]
    assert not unfinished.exists()


def test_damage_is_told_to_the_board_and_costs_no_earlier_backup(club, backups, database, sqlite_url):
    backups.make(database, now := NOON)
    [whole] = files_in(backups.own_folder)
    alter_event(sqlite_url, "clubs/de-troef", 2, b'"guest":false', b'"guest":true')

    for minute in range(1, 8):
        backups.make(database, now + timedelta(minutes=minute))

    assert [file for file in files_in(backups.own_folder) if "damaged" not in file.name] == [whole]
    assert len(files_in(backups.own_folder)) == 1 + 5
    assert club.get(STATUS)["problem"] == "database_damaged"


def test_a_stick_that_was_out_gets_the_newest_backup_when_it_is_back(club, backups, database, operator, stick):
    club.post("/boston", {"id": "lundi", "players": [1, 2, 3, 4]})
    assert club.get(STATUS).items() >= {"automatic": True, "made_at": None, "left_at": None, "overdue": False}.items()
    choose_folder(operator, str(stick))
    first = club.get(STATUS)["made_at"]
    assert club.get(STATUS)["left_at"] == first

    out = stick.rename(stick.with_name("in a drawer"))
    backups.make(database, datetime.now(UTC) + 7 * DAY)
    backups.copy()
    assert not stick.exists()
    assert club.get(STATUS).items() >= {"left_at": first, "overdue": True, "problem": None}.items()

    out.rename(stick)
    backups.copy()
    assert [damage_in(file) for file in files_in(stick)] == [{}, {}]
    assert (status := club.get(STATUS))["left_at"] == status["made_at"] != first
    assert not status["overdue"]


def test_a_folder_on_the_same_disk_does_not_count_as_leaving(club, operator, tmp_path):
    club.post("/boston", {"id": "lundi", "players": [1, 2, 3, 4]})
    choose_folder(operator, f'"{tmp_path / "Documenten"}"')
    assert len(files_in(tmp_path / "Documenten")) == 1
    assert club.get(STATUS).items() >= {"left_at": None, "overdue": True}.items()


@pytest.mark.parametrize("typed", ["stick", "{tmp}/no/such/drive", "{tmp}/boompje.db", "/\0"])
def test_a_folder_that_cannot_be_used_is_refused_and_the_one_before_stays(typed, operator, backups, tmp_path):
    choose_folder(operator, str(tmp_path))
    with pytest.raises(Refusal) as refused:
        choose_folder(operator, typed.format(tmp=tmp_path))
    assert (refused.value.code, backups.copy_folder) == ("no_such_folder", tmp_path)


def test_a_folder_in_the_settings_cannot_be_changed_on_a_page(runtime, tmp_path):
    fixed = replace(runtime, settings=replace(runtime.settings, backup_folder=tmp_path))
    operator = host_access(RequestContext(fixed, trusted=OPERATOR))
    back_up_now(operator)
    assert len(files_in(tmp_path)) == 1
    with pytest.raises(Refusal) as refused:
        choose_folder(operator, None)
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
    assert rows_in(file, tmp_path) == before != all_rows(sqlite_url)


def test_no_backup_means_no_migration(next_version, sqlite_url, tmp_path):
    (tmp_path / "boompje-backups").write_text("in the way")
    before = all_rows(sqlite_url)
    with pytest.raises(JournalError, match="the backups cannot be kept"):
        migrate(Settings(sqlite_url))
    assert all_rows(sqlite_url) == before
