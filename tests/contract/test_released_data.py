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
