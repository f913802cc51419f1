"""A club that upgrades must find its results as it left them."""

import pytest

from tests.contract import demo
from tests.contract.breaks import BREAKS, unintended
from tests.contract.releases import FIRST, RELEASES, changed_results, differences
from tests.support.storage import command, running_app

every_release = pytest.mark.parametrize("release", RELEASES, ids=str)


def check_whole_and_unchanged(release, url):
    answers = release.answers()
    assert {f"{demo.SEASON}/standings", f"{demo.LAST_SEASON}/audit", demo.KRATZEN, demo.BOSTON} <= answers.keys()
    with running_app(url) as host:
        changed = changed_results(host, answers)
    assert unintended(release, changed) == []
    for known in BREAKS:
        assert known.last_release != release.number or any(known.explains(release, one) for one in changed), known.name
    assert command(url, "verify").exit_code == 0


@every_release
def test_a_released_backup_is_whole_and_gives_the_answers_it_gave(release, database_url):
    release.restore(database_url)
    check_whole_and_unchanged(release, database_url)


@every_release
def test_a_released_sqlite_file_opens_whole_and_takes_new_events(release, tmp_path):
    url = release.copy_sqlite_file(tmp_path / "boompje.db")
    check_whole_and_unchanged(release, url)
    with running_app(url) as host:
        host.post(f"{demo.SEASON}/payments", {"member": 2, "amount": 20, "note": "Na de upgrade"})
    assert command(url, "verify").exit_code == 0


@every_release
def test_a_released_bulletin_opens_in_every_format_and_gains_no_champion(release, tmp_path):
    with running_app(release.copy_sqlite_file(tmp_path / "boompje.db")) as host:
        season = host.at(demo.LAST_SEASON)
        for number in (1, 10):
            for format in ("txt", "html", "csv", "xlsx"):
                assert season.send("GET", f"/bulletins/{number}/standings.{format}").status_code == 200
            view = season.get(f"/bulletins/{number}")
            assert (view["champions"], all(row["name"] for row in view["standings"])) == ([], True)
        final = season.post("/bulletins", {})
        assert (final["champions"], final.get("warnings")) == ([season.get("/championship")["champion"]], None)


@every_release
def test_a_released_book_keeps_its_rows_its_closing_figures_and_its_signed_audits(release, tmp_path):
    """No money was doubled or stranded in these books, so not one figure may differ."""
    answers = release.answers()
    with running_app(release.copy_sqlite_file(tmp_path / "boompje.db")) as host:
        for season in (demo.LAST_SEASON, demo.SEASON):
            rows = [row for row in answers[f"{season}/kas"]["entries"] if not row["kind"].startswith("carried")]
            assert list(differences(rows, host.get(f"{season}/kas")["entries"])) == []
        assert host.get(f"{demo.SEASON}/kas")["closing"] == answers[f"{demo.SEASON}/kas"]["closing"]
        assert list(differences(answers[f"{demo.SEASON}/dames"], host.get(f"{demo.SEASON}/dames"))) == []

        audit = answers[f"{demo.LAST_SEASON}/audit"]
        assert len(audit.get("sign_offs", [])) == (release is not FIRST)
        host.post(f"{demo.SEASON}/kas/income", {"amount": 1, "description": "Later", "date": "2026-01-01"})
        for signed in audit.get("sign_offs", []):
            as_signed = audit | {"sign_offs": [], "position": signed["audited_position"], "hash": signed["seal"]}
            again = host.get(f"{demo.LAST_SEASON}/audit", as_of=signed["audited_position"])
            assert list(differences(as_signed, again)) == []
            (now,) = host.get(f"{demo.LAST_SEASON}/audit")["sign_offs"]
            assert [(one["season"], one["cash"]) for one in now["later_changes"]] == [("2026-2027", 1)]


@every_release
def test_nothing_of_a_release_was_renewed(release):
    assert release.checksums() == release.file("SHA256SUMS").read_text()


def test_one_cent_of_difference_is_noticed(tmp_path):
    url, dames = f"sqlite:///{tmp_path / 'boompje.db'}", f"{demo.SEASON}/dames"
    FIRST.restore(url)
    kept = FIRST.answers()[dames]
    with running_app(url) as host:
        host.post(f"{demo.SEASON}/payments", {"member": 2, "amount": 1, "date": "2026-12-01"})
        changed = changed_results(host, {dames: kept})
    assert f"{dames}.paid was {kept['paid']}, and is now {kept['paid'] + 1}" in changed


@pytest.mark.parametrize(
    "rows",
    [[{"rank": 1}], [{"rank": 2}, {"rank": 1}], [{"rank": 1}, {}], [{"rank": True}, {"rank": 2}], None],
    ids=["a row less", "another order", "a field less", "another type", "nothing"],
)
def test_another_result_is_a_difference(rows):
    assert list(differences({"rows": [{"rank": 1}, {"rank": 2}]}, {"rows": rows}))


def test_a_new_field_or_a_better_sentence_is_no_difference():
    kept = {"lines": [{"scores": [3, -3], "explanation": "2 + 1"}]}
    now = {"lines": [{"scores": [3, -3], "explanation": "2 and 1 overtrick", "dealer": 1}], "hash": "ab"}
    assert list(differences(kept, now)) == []


def test_a_bank_import_that_a_release_stored_is_undone_whole(tmp_path):
    with running_app(url := RELEASES[1].copy_sqlite_file(tmp_path / "boompje.db")) as host:
        season = host.at(demo.LAST_SEASON)
        bank, owed = season.get("/bank"), season.get("/dames")["owed"]
        fees = sum(one["amount"] for one in bank["movements"] if one["status"] == "booked" and one["member"])
        (made,) = bank["imports"]
        season.expect(200, "DELETE", f"/imports/bank/{made['import']}")
        assert made["added"] == len(bank["movements"])
        assert [season.get("/bank")[part] for part in ("movements", "balances")] == [[], []]
        assert season.get("/dames")["owed"] == owed + fees > owed
    assert command(url, "verify").exit_code == 0
