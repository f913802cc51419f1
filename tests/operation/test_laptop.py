"""Starting on a laptop: its address, its browser, and what Windows and ARM lack."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import psutil
import pytest

from api.server.origin import Origin, find_origin
from service.core.settings import BadSetting, Settings
from service.core.this_computer import memory_sticks
from tests.support.client import Client, found_club
from tests.support.server import BOOMPJE, Server, boompje_after, environment
from tests.support.storage import running_app

IN_THE_HALL = Settings("", listens_on="0.0.0.0")
LOCALHOST = "http://localhost:8000"
WITHOUT_LIBPQ = boompje_after("import sys; sys.modules['psycopg'] = None")


@pytest.fixture
def adapters(monkeypatch):
    def have(addresses, down=()):
        listed = {name: [SimpleNamespace(family=socket.AF_INET, address=one)] for name, one in addresses.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(
            psutil, "net_if_stats", lambda: {one: SimpleNamespace(isup=one not in down) for one in listed}
        )

    return have


def test_codes_printed_at_localhost_lead_to_the_wifi(adapters):
    windows = {
        "vEthernet (WSL)": "172.28.0.1",
        "VirtualBox Host-Only Network": "192.168.56.1",
        "Ethernet": "10.0.0.7",
        "Ethernet 2": "10.9.9.9",
        "LAN-Verbindung* 1": "169.254.3.4",
        "WLAN": "192.168.1.20",
        "Loopback Pseudo-Interface 1": "127.0.0.1",
    }
    adapters(windows, down=["Ethernet 2"])
    assert find_origin(IN_THE_HALL, LOCALHOST, 8000) == ("http://192.168.1.20:8000", "found", ("http://10.0.0.7:8000",))


def test_without_an_address_for_phones_the_cause_is_known(adapters):
    adapters({"lo": "127.0.0.1", "docker0": "172.17.0.1"})
    assert find_origin(IN_THE_HALL, LOCALHOST, 8000) == Origin(LOCALHOST, "no_network")
    adapters({"wlp2s0": "192.168.1.20"})
    assert find_origin(Settings(""), LOCALHOST, 8000) == Origin(LOCALHOST, "not_listening")


def test_an_address_that_the_browser_came_by_is_kept_unless_a_public_one_is_set(monkeypatch):
    assert find_origin(IN_THE_HALL, "http://laptop.local:8000", 8000) == Origin("http://laptop.local:8000")
    monkeypatch.setenv("BOOMPJE_PUBLIC_URL", "https://Troef.example.org/")
    assert find_origin(Settings.from_environment(), "http://10.0.0.11", 8000) == Origin("https://troef.example.org")


@pytest.mark.parametrize("url", ["troef.example.org", "https://example.org/troef", "https://jef:geheim@example.org"])
def test_a_public_address_is_a_scheme_and_a_host(url, monkeypatch):
    monkeypatch.setenv("BOOMPJE_PUBLIC_URL", url)
    with pytest.raises(BadSetting, match="BOOMPJE_PUBLIC_URL"):
        Settings.from_environment()


@pytest.mark.parametrize(
    ("settings", "wifi", "said"),
    [
        ({"listens_on": "0.0.0.0"}, "192.168.1.20", 'href="http://192.168.1.20:8000/t/bpj_table.'),
        ({"listens_on": "0.0.0.0"}, "169.254.3.4", "This computer is on no network."),
        ({}, "192.168.1.20", "Boompje was started for this computer only."),
        ({"public_url": "https://troef.example.org"}, "192.168.1.20", 'href="https://troef.example.org/t/bpj_table.'),
    ],
)
def test_the_print_page_has_the_address_or_says_what_to_do(settings, wifi, said, adapters, sqlite_url):
    adapters({"Wi-Fi": wifi})
    with running_app(sqlite_url, **settings) as host:
        club = found_club(host, members=4)
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        club.post("/seasons/2026-2027/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
        sheets = f"{LOCALHOST}/clubs/de-troef/seasons/2026-2027/days/2026-09-28/rounds/1/sheets"
        page = host.http.get(sheets, headers={"Cookie": f"boompje_token={host.token}", "Accept-Language": "en"}).text
    assert said in page
    assert ("Phones cannot open these codes." in page) == ("href" not in said)


def test_sticks_are_the_removable_drives_that_can_be_written(monkeypatch):
    drives = {"C:": "rw,fixed", "D:": "ro,removable", "E:": "rw,removable", "/": "rw", "/media/rita/STICK": "rw,nosuid"}
    listed = [SimpleNamespace(mountpoint=mountpoint, opts=options) for mountpoint, options in drives.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda: listed)
    assert list(map(str, memory_sticks())) == ["E:", "/media/rita/STICK"]


def test_a_start_with_open_signs_the_browser_in_every_time(sqlite_url, monkeypatch):
    monkeypatch.setenv("BROWSER", f"{sys.executable} -c \"import sys; print('Opened', sys.argv[1])\" %s")

    def opened():
        server.wait_for_output("Opened ")
        return server.output.partition("Opened ")[2].split()[0]

    with (
        Server(sqlite_url, "--open", admin_token=None) as server,
        httpx.Client(follow_redirects=True, trust_env=False) as browser,
    ):
        first = opened()
        assert browser.get(f"{server.url}/start/guessed").url.path == "/sign-in"
        assert browser.get(first, headers={"X-Forwarded-For": "192.168.1.33"}).url.path == "/sign-in"
        assert browser.get(first).url.path == "/new-club"

        again = subprocess.run(server.command, env=server.environment, capture_output=True, text=True, timeout=60)
        assert (again.returncode, f"Opened {server.url}\n" in again.stdout) == (0, True)

        server.restart()
        assert browser.get(first).url.path != "/new-club"
        assert browser.get(opened()).url.path == "/new-club"


def test_sqlite_needs_no_libpq_and_postgresql_says_that_it_does(sqlite_url):
    with Server(sqlite_url, command=WITHOUT_LIBPQ) as server:
        assert len(found_club(Client(server.http), members=1).get("/members")["members"]) == 1
    variables = environment("postgresql:///troef")
    refused = subprocess.run([*WITHOUT_LIBPQ, "migrate"], env=variables, capture_output=True, text=True)
    assert refused.stderr == "Error: PostgreSQL needs its client library on this computer: install libpq\n"


def test_output_to_a_file_is_utf8_whatever_the_code_page(sqlite_url):
    with running_app(sqlite_url) as host:
        club = found_club(host, members=3)
        club.post("/members", {"name": "Łukasz"})
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        club.post("/seasons/2026-2027/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
        club.post("/seasons/2026-2027/boompjes/1/totals", {"scores": [12, -4, -8, 0]})
    variables = environment(sqlite_url) | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*BOOMPJE, "replay", "de-troef", "2026-2027"], env=variables)
    assert "Łukasz" in printed.decode("utf-8")
