"""What a bulletin says follows from the log at its own position, and deciding the title publishes one."""

import datetime as dt
import io
import re
from random import Random

import openpyxl
import pytest

from tests.support.client import found_club
from tests.support.storage import command, running_app

DAYS = ["2026-09-28", "2026-10-26", "2026-11-23"]
WHY = {"reason": "Misread"}
ENGLISH = {"Accept-Language": "en"}
NOTE_OF_A_RENAME = r' <small class="renamed">.*?</small>| \(now named .*?\)'


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """On one database only, since none of this depends on its kind."""
    with running_app(f"sqlite:///{tmp_path_factory.mktemp('bulletins') / 'boompje.db'}") as host:
        yield host


def play(season, players, scores=(9, 3, -3, -9), day=DAYS[0]):
    [table] = season.post(f"/days/{day}/rounds", {"tables": [players]})["boompjes"]
    season.post(f"/boompjes/{table['number']}/totals", {"scores": scores})


def correct(season, kind, **fields):
    return season.post("/corrections", {"action": kind, **WHY, **fields})


def level_at_the_top(season, **rules):
    """Members 1 and 2 have 16 points, 3 has 6 and 4 has 2. Member 2 has the better card score."""
    correct(season, "amend_rules", rules={"tiebreak_deals": 1, **rules})
    play(season, [1, 2, 3, 4])
    play(season, [2, 1, 3, 4], (20, 2, -8, -14))
    season.post(f"/days/{DAYS[0]}/close")


def win_tiebreak(season):
    season.post("/tiebreaks", {"volunteers": [5, 6], "seed": 1})
    return season.post("/boompjes/3/deals", {"contract": "pico", "won": [2], "lost": [1]})


def titles(season):
    """Of each bulletin: its champions, and the final places of members 1 to 4."""
    views = [season.get(f"/bulletins/{one['bulletin']}") for one in season.get("/bulletins")["bulletins"]]
    by_member = (sorted(view["standings"], key=lambda row: row["member"]) for view in views)
    places = ([row["final_place"] for row in rows] for rows in by_member)
    return [(view["champions"], one) for view, one in zip(views, places, strict=True)]


UNDECIDED, SECOND_WINS = ([], [None] * 4), ([2], [2, 1, 3, 4])


@pytest.mark.parametrize(
    ("title", "decide", "final"),
    [
        ("score", lambda season: None, SECOND_WINS),
        ("shared", lambda season: None, ([1, 2], [1, 1, 3, 4])),
        ("tiebreak", win_tiebreak, SECOND_WINS),
        ("tiebreak", lambda season: season.post("/tiebreaks/forfeits", {"member": 1}), SECOND_WINS),
        ("tiebreak", lambda season: correct(season, "void_boompje", boompje=1), SECOND_WINS),
        ("tiebreak", lambda season: correct(season, "amend_rules", rules={"title": "score"}), SECOND_WINS),
    ],
    ids=["score", "shared", "a deal", "a forfeit", "a correction", "another rule"],
)
def test_deciding_the_title_publishes_the_final_places(season, title, decide, final):
    level_at_the_top(season, title=title)
    season.post("/finish")
    decide(season)
    season.post("/payments", {"member": 1, "amount": 20})
    assert titles(season) == [UNDECIDED, final]
    assert not season.get(f"/days/{DAYS[0]}")["bulletin_outdated"]


@pytest.mark.parametrize("close_days", [False, True])
def test_a_sole_leader_is_published_once_and_again_when_the_title_changes_hands(club, season, close_days):
    play(season, [2, 1, 3, 4])
    season.post("/finish", {"close_days": close_days})
    season.post("/reopen", WHY)
    season.post("/finish", {"close_days": close_days})
    correct(season, "replace_totals", boompje=1, scores=[9, 3, -9, -3])
    assert titles(season) == [SECOND_WINS]
    assert season.get(f"/days/{DAYS[0]}")["bulletin_outdated"]
    correct(season, "replace_totals", boompje=1, scores=[3, 9, -3, -9])
    club.post("/members/1/merge", {"into": 9, **WHY})
    assert [champions for champions, _ in titles(season)] == [[2], [1]]


def test_a_merge_that_decides_the_title_publishes_it(club, season):
    play(season, [1, 2, 3, 4])
    play(season, [5, 6, 7, 8], (12, 4, -6, -10))
    season.post("/finish")
    club.post("/members/6/merge", {"into": 2, **WHY})
    assert [champions for champions, _ in titles(season)] == [[2]]


def test_totals_that_decide_the_title_are_not_taken_for_an_import(season):
    play(season, [2, 1, 3, 4])
    season.post(f"/days/{DAYS[0]}/rounds", {"tables": [[1, 2, 3, 4]]})
    correct(season, "void_boompje", boompje=2)
    season.post("/finish")
    correct(season, "restore_boompje", boompje=2)
    before = season.get("/imports")["imports"]
    season.post("/boompjes/2/totals", {"scores": [7, -9, 4, -2]})
    assert ([champions for champions, _ in titles(season)], season.get("/imports")["imports"]) == ([[2], [1]], before)


def test_the_final_places_are_in_every_format(club, season):
    club.patch("", {"public": True})
    level_at_the_top(season)
    season.post("/finish")
    win_tiebreak(season)
    shown = every_format(season, 2)
    assert "Champion: Speler 2\n\n1. Speler 2: 16\n2. Speler 1: 16\n" in shown["txt"]
    header, first, second, *_ = shown["csv"].splitlines()
    assert [line.split(",")[-2] for line in (header, first, second)] == ["final_place", "1", "2"]
    assert any("Speler 2" in row and row[0] == 1 for row in shown["xlsx"])
    for name in ("html", "page", "seal"):
        assert "Speler 2 is champion." in shown[name]
        assert re.findall(r"Speler \d", shown[name].partition("<tbody>")[2])[:2] == ["Speler 2", "Speler 1"]


def test_the_arrows_count_from_the_last_bulletin_of_an_earlier_day(season):
    def arrows(path):
        return {row["member"]: row["movement"] for row in season.get(path)["standings"]}

    play(season, [1, 2, 3, 4])
    season.post(f"/days/{DAYS[0]}/close")
    season.post("/bulletins", {})
    assert arrows("/bulletins/2") == arrows("/standings") == dict.fromkeys([1, 2, 3, 4])
    play(season, [2, 5, 4, 1], (12, 4, -6, -10), DAYS[1])  # 16 points for member 2, 11, 6 for member 5, 4 and 3
    month = {2: 1, 1: -1, 5: None, 4: 0, 3: -2}
    assert arrows("/standings") == month
    season.post(f"/days/{DAYS[1]}/close")
    season.post("/bulletins", {})
    season.patch(f"/days/{DAYS[1]}", {"date": "2026-10-27", "with_sheets": True})
    season.post("/bulletins", {})
    season.post(f"/days/{DAYS[2]}/rounds", {"tables": [[1, 2, 3, 4]]})
    assert [arrows(path) for path in ("/bulletins/3", "/bulletins/4", "/bulletins/5", "/standings")] == [month] * 4


def every_format(season, number):
    """Without the notes of renames. Of a page, all that is printed, and of a seal's page all but the corrections."""

    def fetch(path):
        response = season.http.get(path, headers=ENGLISH | ({"Authorization": f"Bearer {season.token}"}))
        assert response.status_code == 200, response.text
        return response

    def text(path):
        return re.sub(NOTE_OF_A_RENAME, "", fetch(path).text)

    address, pages = f"{season.path}/bulletins/{number}", season.path.removeprefix("/v1")
    view, page = fetch(address).json(), text(f"{pages}/bulletins/{number}")
    sheet = openpyxl.load_workbook(io.BytesIO(fetch(f"{address}/standings.xlsx").content)).active
    printed = (r"<title>.*?</title>", r'<a class="brand".*?</a>', r"<h1>.*?</div>", r'<div id="bulletin">.*?pass-on')
    return {
        "json": view | {"renamed": None},
        **{format: text(f"{address}/standings.{format}") for format in ("txt", "html", "csv")},
        "csv for people": text(f"{address}/standings.csv?locale=nl"),
        "xlsx": [row for row in sheet.values if any(row) and "was then named" not in str(row[0])],
        "xlsx in print": (str(sheet.oddHeader), str(sheet.oddFooter)),
        "page": "".join(re.search(part, page, re.DOTALL)[0] for part in printed),
        "seal": re.search("<main.*Corrections since", text(f"{pages}/seals/{view['seal']}"), re.DOTALL)[0],
    }


def later_writes(club, season, lot):
    """Each kind of write, as requests that may well be refused."""

    def any_of(path, key):
        return lot.choice(season.get(path)[key] or [{"date": DAYS[0], "number": 1}])

    def day():
        return lot.choice([one["date"] for one in season.get()["days"][:3]])

    def member():
        return lot.randint(1, 6)

    def scores():
        three = lot.sample(range(-40, 40), 3)
        return [*three, -sum(three)]

    def correction(kind, **fields):
        return season.send("POST", "/corrections", {"action": kind, **WHY, **fields})

    def open_day():
        date = day()
        season.send("POST", "/reopen", WHY)
        season.send("POST", f"/days/{date}/reopen", WHY)
        return date

    def close():
        date = season.get("/standings")["days"][-1]
        season.send("POST", f"/days/{date}/reopen", WHY)
        return season.send("POST", f"/days/{date}/close")

    def more_play():
        drawn = season.send("POST", f"/days/{open_day()}/rounds", {"tables": [lot.sample(range(1, 13), 4)]})
        for table in drawn.json().get("boompjes", []) if drawn.is_success else []:
            season.send("POST", f"/boompjes/{table['number']}/totals", {"scores": scores()})
        return drawn

    def move():
        date = open_day()
        to = dt.date.fromisoformat(date) + dt.timedelta(days=lot.choice([1, 30]))
        return season.send("PATCH", f"/days/{date}", {"date": str(to), "with_sheets": True})

    def merge():
        into = club.post("/members", {"name": f"Dubbel {lot.random()}"})["number"]
        return club.send("POST", f"/members/{member()}/merge", {"into": into, **WHY})

    rules = [{"title": "shared"}, {"title": "score"}, {"cap": 1}, {"rank_by": "score"}, {"minimum": 2}, {"rounds": 2}]
    settings = [{"name": "De Laatste Slag"}, {"time_zone": "Pacific/Auckland"}, {"language": "fr"}]
    return {
        "play": more_play,
        "close": close,
        "publish": lambda: season.send("POST", "/bulletins", {"through": day()}),
        "move": move,
        "finish": lambda: season.send("POST", "/finish", {"close_days": lot.random() < 0.5}),
        "totals": lambda: correction("replace_totals", boompje=lot.randint(1, 2), scores=scores()),
        "void": lambda: correction("void_boompje", boompje=any_of("/boompjes", "boompjes")["number"]),
        "guest": lambda: correction("mend_guest", member=member(), guest=True),
        "rules": lambda: correction("amend_rules", rules=lot.choice(rules)),
        "dispute": lambda: season.send("POST", "/disputes", {"boompje": lot.randint(1, 2), **WHY}),
        "settle": lambda: season.send("POST", f"/disputes/{lot.randint(1, 2)}/reject", WHY),
        "pay": lambda: season.send("POST", "/payments", {"member": member(), "amount": lot.randint(1, 900)}),
        "merge": merge,
        "rename": lambda: club.send("PATCH", f"/members/{member()}", {"name": f"Naam {lot.randint(1, 999)}"}),
        "namesake": lambda: club.send("POST", "/members", {"name": f"Speler {member()}"}),
        "settings": lambda: club.send("PATCH", "", lot.choice(settings) | {"name": f"Club {lot.randint(1, 999)}"}),
    }


@pytest.mark.parametrize("seed", range(3))
def test_no_later_write_changes_a_bulletin_in_any_format(club, season, seed):
    lot, first_read, stored = Random(seed), {}, set()

    def read_new_bulletins():
        for number in range(len(first_read) + 1, len(season.get("/bulletins")["bulletins"]) + 1):
            first_read[number] = every_format(season, number)

    club.patch("", {"public": True})
    for step in (level_at_the_top, lambda season: season.post("/finish"), win_tiebreak):
        step(season)
        read_new_bulletins()
    writes = later_writes(club, season, lot)
    for _ in range(3):
        for name in lot.sample(list(writes), len(writes)):
            response = writes[name]()
            assert response.status_code < 500, response.text
            stored |= {name} if response.is_success else set()
            read_new_bulletins()
        for number, shown in first_read.items():
            assert every_format(season, number) == shown
    assert stored == writes.keys()


def test_an_erasure_takes_the_name_from_every_format(club, season):
    club.patch("", {"public": True})
    play(season, [1, 2, 3, 4])
    season.post("/finish")
    club.patch("/members/1", {"name": "Rita"})
    assert all("Speler 1" in str(shown) for name, shown in every_format(season, 1).items() if name != "xlsx in print")
    club.post("/members/1/erase")
    assert "Speler 1" not in str(every_format(season, 1))
    assert season.get("/bulletins/1")["renamed"] == []


def test_a_clock_that_is_set_back_changes_no_bulletin(tmp_path):
    url = f"sqlite:///{tmp_path / 'boompje.db'}"
    with running_app(url) as host:
        club = found_club(host)
        club.patch("", {"public": True})
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        season, runtime = club.at("/seasons/2026-2027"), host.http.app.state.runtime
        right = runtime.clock
        object.__setattr__(runtime, "clock", lambda: right() + dt.timedelta(minutes=2))
        level_at_the_top(season)
        published = season.send("GET", "/bulletins/1/standings.txt").text
        object.__setattr__(runtime, "clock", right)
        club.patch("", {"name": "De Laatste Slag"})
        assert season.send("GET", "/bulletins/1/standings.txt").text == published
    assert command(url, "verify").exit_code == 0
