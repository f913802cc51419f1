"""Seals, and the log that an auditor checks away from the server."""

import datetime as dt
import json
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import zxingcpp
from PIL import Image

from api.cli.verify_log import verify_log
from api.exports.as_xlsx import Provenance, write_xlsx
from api.exports.dialect import Dialect
from api.exports.table import Column, Table
from domain.core.messages import say
from domain.core.seals import short_seal
from projections.core.localizer import ENGLISH
from tests.support.forgery import forged, state_of

DAY = "/days/2026-09-28"
SCRIPT = (
    (Path(__file__).parents[3] / "docs/development/stored-format.md")
    .read_text()
    .partition("```python")[2]
    .split("```")[0]
)


@pytest.fixture
def seal(season):
    """Of a bulletin on which member 2, who made the only sol, leads. A payment comes after it."""
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    season.post("/boompjes/1/finish", {"reason": "Time was up"})
    published = season.post(f"{DAY}/close")
    season.post("/payments", {"member": 3, "amount": 1250, "method": "cash"})
    return published["hash"]


@pytest.fixture
def log(season, seal, tmp_path):
    (file := tmp_path / "log.jsonl").write_bytes(season.as_role("reader").send("GET", "/log").content)
    return file


def script(*arguments):
    return subprocess.run([sys.executable, "-c", SCRIPT, *arguments], capture_output=True, text=True)


def test_a_seal_is_found_however_it_is_typed(season, seal):
    bulletin = season.get("/bulletins/1")
    moment = {"position": bulletin["published_position"], "recorded_at": bulletin["published_at"], "hash": seal}
    for typed in (seal, seal[:16], seal[:21], short_seal(seal).upper(), f"{seal[:8]} {seal[8:16]}"):
        assert season.get(f"/seals/{typed}") == moment
    assert season.refused("GET", f"/seals/{seal[:16]}{'0' * 20}") == (404, "not_found")
    assert season.refused("GET", f"/seals/{seal}", as_of=1) == (404, "not_found")
    for slip in (seal[:15], "o" * 16, seal + "0"):
        assert season.refused("GET", f"/seals/{slip}") == (422, "invalid_seal")


def test_a_seal_is_public_where_results_are_and_the_log_never_is(club, season, seal):
    stranger = season.using(None)
    assert stranger.send("GET", f"/seals/{seal}").status_code == 401
    club.patch("", {"public": True})
    assert stranger.get(f"/seals/{seal}")["hash"] == seal
    assert stranger.send("GET", "/log").status_code == 401


def test_the_log_has_every_event_and_no_text(season, log):
    lines = [json.loads(line) for line in log.read_text().splitlines()]
    assert {tuple(line) for line in lines} == {("type", "stream", "position", "topic", "state")}
    assert [state_of(line)["hash"] for line in lines] == [one["hash"] for one in season.get("/events")["events"]]
    assert not any(word in str([*map(state_of, lines)]) for word in ("Speler", "Time was up", "bpj_"))
    assert season.send("GET", "/log", as_of=1).text.splitlines() == log.read_text().splitlines()[:1]


def test_a_whole_log_gives_the_standings_and_the_kas_by_number(log, seal, capsys):
    assert verify_log(log, short_seal(seal)) == 0
    at_seal, at_end = capsys.readouterr().out.split("At the end of the log")
    for part in (at_seal, at_end):
        assert ["1", "2", "10"] in [line.split()[:3] for line in part.splitlines()]
    assert "Entries filed here add €0.00 to the cash and €0.00 to the bank." in at_seal
    assert "this file cannot show its cash, its bank" in at_seal
    assert "Entries filed here add €12.50 to the cash" in at_end
    assert ["3", "-12.50"] in [line.split()[:1] + line.split()[-2:-1] for line in at_end.splitlines()]
    assert "It holds the seal" in at_end
    assert "The seal says nothing of event" in at_end
    assert script(log, short_seal(seal)).returncode == 0


def test_a_changed_deal_under_new_hashes_is_caught_by_an_earlier_seal_alone(log, seal, capsys):
    log.write_bytes(forged(log.read_bytes(), b'"tricks":5', b'"tricks":4'))
    assert verify_log(log, None) == 0
    assert "not that it is the original" in capsys.readouterr().out
    assert script(log).stdout == "whole streams: 1\n"

    assert verify_log(log, seal[:16]) == 1
    printed = capsys.readouterr()
    assert (printed.out, "does not hold the seal" in printed.err) == ("", True)
    assert script(log, seal[:16]).stderr == "no event has that seal\n"


def test_a_changed_deal_under_its_old_hash_is_named(season, log, capsys):
    [deal] = season.get("/events", type="deal.recorded")["events"]
    log.write_bytes(forged(log.read_bytes(), b'"tricks":5', b'"tricks":4', rehash=False))
    assert verify_log(log, None) == 1
    assert f"damaged at event {deal['position']}: it does not match its hash" in capsys.readouterr().err
    assert script(log).stderr.endswith(f"breaks at event {deal['position']}\n")


def test_a_file_that_is_no_whole_log_is_refused_with_the_cause(log, capsys):
    whole = log.read_bytes()
    first, second, *rest = whole.splitlines(keepends=True)
    for content, cause in (
        (b"", "holds no events"),
        (b'{"code":"token_required"}', "line 1 of"),
        (b"\x1f\x8b\xff", "line 1 of"),
        (whole[:-20], f"line {len(rest) + 2} of"),
        (b"".join([first, *rest]), "event 2: it is missing"),
        (second, "event 1: it is missing"),
        (forged(whole, b'"boompje":1,"line"', b'"boompje":9,"line"'), "cannot be replayed"),
        (forged(whole, b'"boompje":1,"line"', b'"new":1,"boompje":1,"line"'), "is from a newer version"),
    ):
        log.write_bytes(content)
        assert verify_log(log, None) == 1
        assert cause in capsys.readouterr().err
    assert verify_log(log.with_name("lost.jsonl"), None) == 1
    assert "cannot be read" in capsys.readouterr().err
    log.write_bytes(b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n"))
    assert verify_log(log, None) == 0
    assert verify_log(log, "") == 1
    assert "A seal has 16 to 64 characters" in capsys.readouterr().err


def test_a_workbook_prints_its_seal_and_a_code_that_leads_to_it():
    origin = Provenance(
        "De Troef",
        say("Now"),
        "7ca401e193bd5f20" * 4,
        dt.datetime.now(dt.UTC),
        "https://example.org/x",
        say("Position 1"),
    )
    table = Table(say("Standings"), [Column("rank", "Rank")], [[1]])
    with ZipFile(BytesIO(write_xlsx([table], origin, Dialect(ENGLISH)))) as book:
        sheet = book.read("xl/worksheets/sheet1.xml").decode()
        [code] = zxingcpp.read_barcodes(Image.open(book.open("xl/media/image1.png")).convert("L"))
    assert "7ca4-01e1-93bd-5f20" in sheet.partition("<oddFooter>")[2]
    assert "&amp;C&amp;G</oddFooter>" in sheet
    assert code.text == "https://example.org/x"
