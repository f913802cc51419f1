"""A secretary keeps the club safe, and a successor takes it to a new laptop."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.client import Client, found_club
from tests.support.pages.browsing import address, check_page, open_window, press
from tests.support.server import HOST_TOKEN, Server
from tests.support.storage import command

SEASON = "/seasons/2026-2027"


def close_a_day(club):
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    club.post(f"{SEASON}/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    club.post(f"{SEASON}/boompjes/1/totals", {"scores": [12, -4, -8, 0]})
    club.post(f"{SEASON}/days/2026-09-28/close")


def test_a_club_moves_to_a_freshly_started_server_with_the_same_seals(window, browser, club, tmp_path):
    close_a_day(club)
    board = club.as_role("board")
    secretary = window("phone", board.token)
    secretary.goto(f"{address(club)}/settings")
    secretary.get_by_role("link", name="Backups").click()
    check_page(secretary, "club-backups")
    with secretary.expect_download() as download:
        secretary.get_by_role("link", name="Download the club's file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    (minutes := tmp_path / "minutes.txt").write_text("Verslag")

    with Server(url := f"sqlite:///{tmp_path / 'new.db'}", admin_token=None) as new:
        successor = open_window(browser, new.url, "phone", command(url, "host-token").output.strip())

        def restore(chosen):
            successor.get_by_label("Backup file").set_input_files(chosen)
            press(successor, "Restore the club")

        successor.goto("/")
        successor.get_by_role("link", name="Restore a club").click()
        restore(minutes)
        expect(successor.get_by_role("alert")).to_contain_text("This is not a Boompje backup.")
        check_page(successor, "restore")
        restore(file)
        expect(successor.get_by_text("De Troef is restored.")).to_be_visible()
        check_page(successor, "restored")
        successor.goto("/restore")
        restore(file)
        expect(successor.get_by_role("alert")).to_contain_text("never overwrites a club")
        successor.context.close()

        moved = Client(new.http, club.path, board.token)
        for path in ("/events", f"{SEASON}/events", f"{SEASON}/bulletins/1", f"{SEASON}/standings"):
            assert moved.get(path) == board.get(path)
        seal = board.get(f"{SEASON}/bulletins/1")["hash"]
        assert moved.get(f"{SEASON}/seals/{seal[:16]}")["hash"] == seal


@pytest.fixture
def laptop(browser, size, tmp_path):
    """The host's page, on a server of its own: another test's write would bring one more backup."""
    with Server(f"sqlite:///{tmp_path / 'laptop.db'}") as own:
        found_club(Client(own.http), members=0)
        page = open_window(browser, own.url, size, HOST_TOKEN)
        yield page
        page.context.close()
    assert page.faults == []


def test_the_host_chooses_a_folder_and_is_told_that_it_is_on_the_same_disk(laptop, tmp_path):
    page = laptop

    def choose(folder):
        if not page.get_by_label("Folder", exact=True).is_visible():
            page.get_by_text("Choose another folder").click()
        page.get_by_label("Folder", exact=True).fill(str(folder))
        press(page, "Save")

    page.goto("/clubs")
    page.get_by_role("link", name="Backups").click()
    choose(tmp_path / "no" / "stick")
    expect(page.get_by_role("alert")).to_contain_text("This folder is not there")
    choose(tmp_path / "stick")
    expect(page.get_by_text("on the same disk as the database")).to_be_visible()
    check_page(page, "backups")
    assert len(list((tmp_path / "stick").glob("*.backup"))) == 1
    press(page, "Back up now")
    expect(page.get_by_text("The backup is made.")).to_be_visible()
    choose("")
    expect(page.get_by_text("Each backup is copied to")).to_be_hidden()


def test_only_a_download_to_another_device_has_left_the_computer(server, club):
    board, home = club.as_role("board"), server.url + address(club)
    cookie = {"Cookie": f"boompje_token={board.token}", "Accept-Language": "en"}
    with httpx.Client(base_url=home, headers=cookie, trust_env=False) as http:
        http.get("/backups/file").raise_for_status()
        assert "The last backup that left" not in http.get(home).text
        http.get("/backups/file", headers={"X-Forwarded-For": "192.168.1.33"}).raise_for_status()
        assert "The last backup that left" in http.get(home).text
