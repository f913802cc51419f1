"""The requests and answers that clients were first written against, word for word. Answers may carry more."""

from itertools import count

import pytest

from tests.contract.releases import differences
from tests.support.client import Client, found_club

DAY = "/days/2026-09-28"
WHY = {"reason": "Verkeerd geteld."}
VRAGEN = {"contract": "vragen", "players": [1, 3], "tricks": 9}
STANDING = "rank member name points points_exact played counted dames"
EVENT = "position type recorded_at actor data hash"

_club_numbers = count(1)


def holds(answer, part):
    assert list(differences(part, answer)) == []


def has(answer, names):
    assert set(names.split()) <= answer.keys()


@pytest.fixture
def club(server):
    return found_club(Client(server.http), f"kern-{next(_club_numbers)}", members=9)


@pytest.fixture
def sheet(season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]], "drawn_out": [5]})
    return season.at("/boompjes/1")


def test_the_addresses_outside_v1_need_no_token_and_no_internet(visitor):
    assert visitor.send("GET", "/health").status_code == 200
    assert visitor.get("/openapi.json")["openapi"].startswith("3.1")
    page = visitor.send("GET", "/docs").text
    assert "/openapi.json" in page
    assert "//" not in page


def test_members_and_tokens(club):
    holds(club.get(), {"name": "De Troef", "position": 10})
    holds(club.post("/members", {"name": "Zoë Van den Broeck"}), {"number": 10, "name": "Zoë Van den Broeck"})
    holds(club.post("/members", {"name": "Urs", "number": 50, "guest": True}), {"number": 50, "position": 12})
    holds(club.get("/members")["members"][0], {"number": 1, "name": "Speler 1"})
    asked = {"body": {"role": "kassier", "label": "Kas"}, "headers": {"Idempotency-Key": "kas"}}
    issued, again = club.post("/tokens", **asked), club.post("/tokens", **asked)
    assert again["id"] == issued["id"]
    assert issued["token"] not in str(again) + str(club.get("/tokens"))
    club.using(issued["token"]).get()
    club.expect(204, "DELETE", f"/tokens/{issued['id']}")
    club.using(issued["token"]).expect(401, "GET")


def test_a_season_and_its_rounds(club):
    made = club.post("/seasons", {"id": "2026-2027", "start_year": 2026, "rules": {"preset": "iwwa", "cap": 30}})
    season = club.at("/seasons/2026-2027")
    assert made == season.get()
    holds(made, {"id": "2026-2027", "rules": {"cap": 30}})
    holds(made["days"][0], {"date": "2026-09-28"})
    holds(club.get("/seasons"), {"seasons": [{"id": "2026-2027"}]})
    assert club.refused("POST", "/seasons", {"id": "2026-2027", "start_year": 2026})[0] == 409
    for member in range(1, 7):
        season.put(f"{DAY}/attendance/{member}")
    assert season.send("DELETE", f"{DAY}/attendance/6").is_success
    first = season.post(f"{DAY}/rounds", {"volunteers": [5], "seed": 1})
    holds(first, {"round": 1, "boompjes": [{"number": 1}], "drawn_out": [5]})
    assert sorted(first["boompjes"][0]["players"]) == [1, 2, 3, 4]
    by_hand = {"tables": [[1, 2, 3, 4]], "drawn_out": [5]}
    second = season.post(f"{DAY}/rounds", by_hand | {"round": 2})
    holds(second, {"round": 2, "boompjes": [{"number": 2, "players": [1, 2, 3, 4]}], "drawn_out": [5]})
    assert season.refused("POST", f"{DAY}/rounds", by_hand | {"round": 2})[0] == 409
    assert season.refused("POST", f"{DAY}/rounds", {"tables": [[1, 2, 3, 4], [4, 5, 6, 7]]})[0] == 422
    for _ in range(2):
        season.post(f"{DAY}/rounds", {"players": [1, 2, 3, 4]})
    assert season.refused("POST", f"{DAY}/rounds", by_hand)[0] == 409
    assert len(season.get(DAY)["rounds"]) == 4
    assert len(season.get("/boompjes?date=2026-09-28&member=1&status=open")["boompjes"]) == 4


def test_deals_and_penalties(sheet):
    answer = sheet.post("/deals", VRAGEN | {"deal": 1})
    assert answer == sheet.get()
    holds(answer, {"number": 1, "date": "2026-09-28", "round": 1, "status": "open", "warnings": []})
    unplaced = dict.fromkeys(["place", "points", "points_exact", "counted"])
    holds(answer["seats"][0], {"member": 1, "name": "Speler 1", "score": 3, "dames": 0} | unplaced)
    (line,) = answer["lines"]
    holds(line, {"line": 1, "deal": 1, "dealer": 1, "scores": [3, -3, 3, -3]})
    assert (line["entry"], line["explanation"]) == (VRAGEN, "8 tricks needed, 9 taken: 2 + 1 overtrick")
    assert sheet.refused("POST", "/deals", VRAGEN | {"deal": 1})[0] == 409
    caught = [{"member": 1, "dames": 3}, {"member": 4, "dames": 1}]
    for path, entry, scores in (
        ("/deals", {"contract": "sol5", "players": [2], "tricks": 4}, [3, -9, 3, 3]),
        ("/deals", {"contract": "pico", "won": [1], "lost": [2]}, [20, -20, 0, 0]),
        ("/deals", {"contract": "abondance", "bid": 10, "lost": [4]}, [5, 5, 5, -15]),
        ("/deals", {"contract": "dames", "caught": caught}, [-9, 6, 6, -3]),
        ("/penalties", {"kind": "revoke", "players": [2], "during": "troel"}, [10, -30, 10, 10]),
        ("/deals", {"contract": "abondance", "won": [1]}, [15, -5, -5, -5]),
    ):
        holds(sheet.post(path, entry)["lines"][-1], {"entry": entry, "scores": scores})
    assert sheet.get()["lines"][-1]["entry"]["bid"] == 9
    sheet.post("/deals", {"contract": "pico", "lost": [2]})
    assert sheet.refused("POST", "/deals", {"contract": "pico", "won": [2]}) == (409, "pico_limit")
    assert sheet.post("/finish", WHY)["status"] == "finished"


def test_each_kind_of_refusal_has_its_status(sheet):
    for status, body in (
        (400, b"{"),
        (400, VRAGEN | {"tricks": "12"}),
        (400, VRAGEN | {"trump": "hearts"}),
        (413, b" " * 300_000),
        (422, VRAGEN | {"tricks": 14}),
        (422, VRAGEN | {"players": [1, 5]}),
    ):
        assert sheet.refused("POST", "/deals", body, headers={"Content-Type": "application/json"})[0] == status
    assert sheet.refused("POST", "/nowhere", {})[0] == 404


def test_keys_dry_runs_and_looking_back(club, sheet):
    before, key = sheet.get(), {"Idempotency-Key": "one"}
    assert sheet.post("/deals", VRAGEN, dry_run=True)["lines"]
    first = sheet.post("/deals", VRAGEN, headers=key)
    assert first["position"] == before["position"] + 1
    assert sheet.post("/deals", VRAGEN, headers=key) == first
    assert sheet.refused("POST", "/deals", VRAGEN | {"tricks": 8}, headers=key)[0] == 422
    assert len(sheet.as_role("scorer").post("/deals", VRAGEN, headers=key)["lines"]) == 2
    assert sheet.get(as_of=before["position"]) == before
    assert sheet.get(as_of="2999-01-01T00:00:00Z") == sheet.get()
    assert [sheet.refused("GET", as_of=position)[0] for position in (0, 999)] == [404, 404]
    club.post("/members/1/erase")
    assert sheet.get(as_of=before["position"])["seats"][0]["name"] is None


def test_totals_standings_and_dames(season, sheet):
    sheet.post("/deals", VRAGEN)
    totals = {"scores": [4, 4, 4, -12], "dames": [0, 3, 1, 0]}
    assert sheet.refused("POST", "/totals", totals)[0] == 409
    assert sheet.post("/totals", totals | {"supersede": True})["status"] == "finished"
    rows = season.get("/standings", through="2026-09-28")["standings"]
    has(rows[0], STANDING)
    third = [{"rank": 1, "member": member, "points": 6.33, "points_exact": "19/3"} for member in (1, 2, 3)]
    holds(rows, [*third, {"rank": 4, "member": 4, "points": 1, "points_exact": "1", "played": 1, "counted": 1}])
    assert season.get("/standings", through="2026-09-27")["standings"] == []
    holds(season.post("/payments", {"member": 3, "amount": 60}), {"payment": 1})
    dames = season.get("/dames")
    holds(dames, {"charged": 80, "paid": 60, "owed": 20})
    (account,) = (account for account in dames["accounts"] if account["member"] == 3)
    holds(account, {"name": "Speler 3", "dames": 1, "charged": 20, "paid": 60, "owed": -40})


def test_the_championship_and_its_tiebreak(season, sheet):
    assert season.refused("POST", "/finish", {})[0] == 409
    sheet.post("/totals", {"scores": [5, 5, -4, -6]})
    holds(season.get("/championship"), {"status": "running", "contenders": []})
    finished = season.post("/finish", {})
    holds(finished, {"status": "tiebreak", "contenders": [1, 2], "champion": None, "vice_champions": []})
    has(finished, "top_ten damesvangers position")
    (table,) = season.post("/tiebreaks", {"volunteers": [7, 8]})["boompjes"]
    assert sorted(table["players"]) == [1, 2, 7, 8]
    season.post(f"/boompjes/{table['number']}/deals", {"contract": "solo_slim", "won": [1]})
    feed = season.get("/events")
    assert feed["next"] is None
    has(feed["events"][0], EVENT)
    assert {"player.drawn_out", "tiebreak_deal.recorded"} <= {event["type"] for event in feed["events"]}
    holds(season.get("/events", after=1, limit=1), {"events": [{"position": 2}], "next": 2})


def test_corrections(season, sheet):
    for _ in range(3):
        sheet.post("/deals", VRAGEN)
    replace = {"action": "replace_line", "boompje": 1, "line": 3, "entry": VRAGEN | {"tricks": 7}} | WHY
    tried, made = season.post("/corrections", replace, dry_run=True), season.post("/corrections", replace)
    assert tried["changes"] == made["changes"]
    has(made, "warnings position")
    has(made["changes"], "boompjes standings dames championship")
    season.post("/corrections", {"action": "void_line", "boompje": 1, "line": 1} | WHY)
    holds(sheet.get()["lines"], [{"line": 2, "deal": 1}, {"line": 3, "deal": 2, "scores": [-3, 3, -3, 3]}])
    sheet.post("/penalties", {"kind": "miscount", "players": [1, 2], "ends_deal": True, "note": "Tja.", "deal": 3})
    season.post("/corrections", {"action": "void_boompje", "boompje": 1} | WHY)
    assert sheet.get()["status"] == "void"
    assert {"deal.recorded", "penalty.recorded"} <= {event["type"] for event in season.get("/events")["events"]}


def test_kratzen(club):
    started = club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3, 4], "rules": {"ante": 50}})
    game = club.at("/kratzen/freitag")
    assert started == game.get()
    has(started, "status dealer position")
    holds(started["balances"][0], {"member": 1, "name": "Speler 1", "balance": 0})
    holds(club.get("/kratzen"), {"kratzen": [{"id": "freitag"}]})
    assert (started["pot"], game.post("/deals", {"outcome": "passed"})["pot"]) == (0, 200)
    game.post("/stakes", {"ante": 100})
    game.post("/stakes", {"pfloisch_limit": 1000})
    played = {"outcome": "played", "kratzer": 1, "won": [1, 2], "lost": [3]}
    game.post("/deals", played | {"pfloisch": False, "blind": False, "dealer": 2, "deal": 2})
    has(game.get("/lines")["lines"][1], "antes payouts pay_ins pot_before pot_after")
    has(game.post("/corrections", {"action": "void_line", "line": 1} | WHY), "changes warnings")
    has(game.get("/events")["events"][0], EVENT)
    has(game.post("/finish", {})["transfers"][0], "from to amount")


def test_boston(club):
    assert "pot" not in club.post("/boston", {"id": "samedi", "players": [1, 2, 3, 4]})
    game, deal = club.at("/boston/samedi"), {"contract": "independance", "players": [2], "tricks": 13}
    holds(club.get("/boston"), {"boston": [{"id": "samedi"}]})
    assert game.post("/deals", deal | {"couleur": "belle", "tour": "simple"}) == game.get()
    game.post("/deals", deal)
    game.post("/deals", deal | {"couleur": "petite", "tour": "simple"})
    belle, unsaid, petite = (line["scores"] for line in game.get("/lines")["lines"])
    assert belle != unsaid == petite
    game.post("/corrections", {"action": "replace_line", "line": 1, "entry": deal} | WHY)
    has(game.get("/events")["events"][0], EVENT)
    holds(game.post("/finish", {})["transfers"], [{"to": 2}] * 3)


def test_imports_and_exports(club, season):
    club.post("/imports/members", b"nummer,naam\n20,An\n", headers={"Content-Type": "text/plain"})
    rows = "".join(f"2026-09-28,1,1,{member},{score},1\n" for member, score in ((1, 12), (2, -4), (3, -8), (20, 0)))
    sheets = f"datum,ronde,tafel,nummer,score,dames\n{rows}".encode()
    assert season.refused("POST", "/imports/sheets", sheets)[0] in (400, 422)
    season.post("/imports/sheets", sheets, dames="owed", dry_run=True)
    season.post("/imports/sheets", sheets, dames="paid")
    holds(season.get("/dames"), {"charged": 80, "owed": 0})
    assert ",An," in season.send("GET", "/standings.csv").text
    assert season.send("GET", "/standings.xlsx").content.startswith(b"PK")
