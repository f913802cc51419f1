"""All that the club holds about a member, and nothing that is another's."""

import re

import pytest

OWN_ACCOUNT, OTHER_ACCOUNT = "BE71096123456769", "BE62510007547061"
WHY = {"reason": "Twee keer op de lijst"}


@pytest.fixture
def card(club):
    return club.using(club.post("/tokens", {"role": "member", "member": 1})["token"])


@pytest.fixture
def past(club, season):
    """An and Bert each have money in two seasons, at the bank and in a game. Bert's is marked."""
    club.patch("/members/1", {"name": "An Claes", "email": "an@example.org"})
    club.patch("/members/2", {"name": "Bert Maes", "email": "geheim@example.org"})
    club.post("/members", {"name": "Anna Claes", "number": 20})
    club.post("/members/20/merge", {"into": 1} | WHY)
    club.post("/past-champions", {"start_year": 1998, "name": "An Claes"})
    for year, amount in ((2025, 700), (2030, 900)):
        club.post("/seasons", {"id": str(year), "start_year": year})
        club.post(
            f"/seasons/{year}/charges",
            {"members": [1], "amount": amount, "description": "Reis", "date": f"{year}-10-01"},
        )
    club.post("/put-away-seasons", {"season": "2030"})
    dated = {"date": "2026-10-01"}
    season.put("/days/2026-09-28/attendance/1")
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/totals", {"scores": [12, -4, -8, 0], "dames": [0, 4, 0, 0]})
    season.post("/charges", {"members": [1, 2], "amount": 1500, "description": "Lidgeld"} | dated)
    season.post("/charges", {"members": [2], "amount": 73197, "description": "Geheim, van An Claes"} | dated)
    for member, reason in ((1, "Verkeerd geteld"), (2, "Geheim")):
        season.post("/disputes", {"boompje": 1, "member": member, "reason": reason})
    own, other = (season.get(f"/members/{member}/statement")["reference"] for member in (1, 2))
    rows = [
        "Datum;Bedrag;Naam tegenpartij;Rekening tegenpartij;Mededeling",
        f"02/10/2026;10,00;An Claes;{OWN_ACCOUNT};{own}",
        f"03/10/2026;3,00;Bert Maes;{OTHER_ACCOUNT};{own}",
        f"04/10/2026;731,97;An Claes;{OWN_ACCOUNT};{other}",
        f"05/10/2026;731,97;Bert Maes;{OTHER_ACCOUNT};Geheim",
    ]
    season.post("/imports/bank", "\n".join(rows).encode(), accept="account_unchecked")
    club.post("/kratzen", {"id": "vrijdag", "players": [1, 2, 3]})
    club.post("/kratzen/vrijdag/deals", {"outcome": "played", "kratzer": 3, "won": [3], "lost": [1, 2]})
    for transfer in club.post("/kratzen/vrijdag/finish", {})["transfers"]:
        club.post("/kratzen/vrijdag/payments", transfer)


def test_it_has_all_years_and_nothing_of_anybody_elses(club, past, card):
    data = card.get("/members/1/data")
    assert data == club.get("/members/1/data")
    assert (data["names"], data["email"]) == (["Speler 1", "An Claes", "Anna Claes"], "an@example.org")
    assert (data["past_titles"], [one["role"] for one in data["tokens"]]) == ([1998], ["member"])
    assert [line["amount"] for line in data["account"]["lines"]] == [700, 1500, -1000, -300]
    played, put_away = data["seasons"]
    assert (played["signed_in"], played["player"]["boompjes"][0]["score"]) == (["2026-09-28"], 12)
    assert [one["reason"] for one in played["disputes"]] == ["Verkeerd geteld"]
    assert [line["amount"] for line in put_away["put_away_lines"]] == [900]
    movements = [(one["amount"], one["counterparty"]) for one in data["movements"]]
    assert movements == [(1000, "An Claes"), (300, None), (None, "An Claes")]
    ledger, (game,) = club.get("/kratzen/vrijdag"), data["games"][0]["games"]
    assert game["balance"] == ledger["balances"][0]["balance"]
    assert game["paid"] == [one for one in ledger["paid"] if one["from"] == 1] != ledger["paid"]
    assert "Speler 1" in data["history"][0]["summary"]

    file = club.http.get(f"{club.path[3:]}/members/1/data", headers={"Cookie": f"boompje_token={card.token}"})
    assert file.headers["content-disposition"].startswith("attachment")
    assert all(one in file.text for one in ("Anna Claes", "an@example.org", "Lidgeld", "Verkeerd geteld", "vrijdag"))
    assert not re.search("<(script|a |img)", file.text)
    for text in (str(data), file.text):
        assert not re.search(rf"(?i)geheim|731[.,]?97|Bert|{OTHER_ACCOUNT[4:]}", text)


@pytest.mark.parametrize(
    ("name", "stranger"),
    [("Rita", "Rita Janssens"), ("Jan Peeters", "PEETERS J."), ("Jan Peeters", "Jan Claes en Mia Peeters")],
)
def test_the_transfer_of_a_stranger_with_a_name_like_theirs_is_only_counted(club, season, card, name, stranger):
    club.patch("/members/1", {"name": name})
    rows = [
        "Datum;Bedrag;Naam tegenpartij;Rekening tegenpartij;Mededeling",
        f"02/10/2026;10,00;{name};{OWN_ACCOUNT};{season.get('/members/1/statement')['reference']}",
        f"03/10/2026;-24,00;{name};{OWN_ACCOUNT};Kaarten voorgeschoten",
        f"04/10/2026;731,97;{stranger};{OTHER_ACCOUNT};Geheim",
    ]
    season.post("/imports/bank", "\n".join(rows).encode(), accept="account_unchecked")
    data = card.get("/members/1/data")
    assert ([one["amount"] for one in data["movements"]], data["remarks"]) == ([1000, -2400], 3)
    assert OTHER_ACCOUNT[-4:] not in str(data["movements"])


def test_a_card_gets_only_its_own_also_without_a_season_and_when_the_club_is_closed(club, card):
    club.post("/members/3/merge", {"into": 2} | WHY)
    club.post("/close", WHY)
    assert card.get("/members/1/data")["account"] is None
    assert card.refused("GET", "/members/2/data") == card.refused("GET", "/members/99/data") == (403, "wrong_role")
    assert club.refused("GET", "/members/3/data") == (409, "member_merged")
    club.post("/members/1/erase")
    assert "Speler 1'" not in str(club.get("/members/1/data"))
