import datetime as dt
import re
from zoneinfo import ZoneInfo

import pypdfium2
from playwright.sync_api import expect

from tests.support.client import found_club
from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.tables import follow, scores, tick


def test_an_empty_club_gets_to_its_first_deal_in_one_form(window, host):
    club = found_club(host, "vier-vrienden", members=0)
    club.patch("", {"language": "en"})
    page = window("phone", club.as_role("board").token)
    page.goto(address(club))
    page.get_by_role("link", name="Play now").first.click()
    for seat, name in enumerate(["An", "Bo", "Cis", "Do"], 1):
        page.get_by_label(f"Player {seat}").fill(name)
    check_page(page, "play-now")
    press(page, "Start the boompje")
    check_page(page, "play-now-sheet")
    follow(page, re.compile("^Vragen"))
    for choice in ("An", "Bo", "8"):
        tick(page, choice)
    press(page, "Write it down")
    assert scores(club.at(f"/seasons/{club.get('/current-season')['season']}"), 1) == [2, 2, -2, -2]

    page.get_by_role("link", name="Play now").click()
    expect(page.get_by_label("Player 4")).to_have_value("Do")
    press(page, "Start the boompje")
    expect(page.get_by_text("Boompje 1, with some of these players, is not finished.")).to_be_visible()


def test_a_side_evening_in_mid_season_leaves_the_league_as_it_was(window, host):
    club, today = found_club(host, "met-kerst", members=14), dt.datetime.now(ZoneInfo("Europe/Brussels")).date()
    club.patch("", {"language": "en", "public": True})
    earlier, later = (str(today + dt.timedelta(days)) for days in (-30, 30))
    club.post("/seasons", {"id": "league", "days": [earlier, later], "rules": {"minimum": 15}})
    league = club.at("/seasons/league")
    league.post(f"/days/{earlier}/rounds", {"tables": [[1, 2, 3, 4]]})
    league.post("/boompjes/1/totals", {"scores": [12, -4, -8, 0], "dames": [0, 0, 0, 0]})
    league.post(f"/days/{earlier}/close")
    desk, card = window("phone"), window("phone", club.post("/tokens", {"role": "member", "member": 1})["token"])

    def league_pages():
        for path in ("", "/me", "/current", "/current/embed", "/honours"):
            card.goto(address(club) + path)
            yield card.locator("main" if path else ".baize").inner_text()

    before = list(league_pages())
    desk.goto(f"{address(league)}/days")
    follow(desk, "Plan a side event")
    desk.get_by_label("Play starts at").fill("23:59")
    desk.get_by_label("Name, if any").fill("Oudejaarsrikken")
    desk.get_by_label("Venue, if any").fill("Café ’t Hoekske")
    check_page(desk, "plan-side-event")
    press(desk, "Put it in the calendar")
    expect(desk.locator(".eyebrow")).to_have_text("Oudejaarsrikken · Café ’t Hoekske")
    evening = club.at(f"/seasons/{today}")
    tables = evening.post(f"/days/{today}/rounds", {"players": list(range(1, 15))})["boompjes"]
    assert [len(table["players"]) for table in tables] == [4, 5, 5]

    desk.goto(address(club))
    expect(desk.get_by_role("link", name=re.compile("Oudejaarsrikken.*23:59 · Café"))).to_be_visible()
    check_page(desk, "home-side-event")
    card.goto(f"{address(club)}/me")
    check_page(card, "card-side-event")
    follow(card, "Open the sheet")
    assert f"{address(evening)}/boompjes/" in card.url

    for table, totals in zip(tables, ([9, 3, -4, -8], [20, 5, 0, -10, -15], [8, 2, 1, -5, -6]), strict=True):
        evening.post(f"/boompjes/{table['number']}/totals", {"scores": totals, "dames": [0] * len(totals)})
    evening.post("/corrections", {"action": "amend_rules", "rules": {"rank_by": "score"}, "reason": "By the cards."})
    desk.goto(f"{address(evening)}/championship")
    press(desk, "Finish the season")
    expect(desk.locator(".champion")).to_contain_text(f"Winner {tables[1]['names'][0]}", use_inner_text=True)
    follow(desk, "Certificates")
    check_page(desk, "certificates")
    printed = [
        one.get_textpage().get_text_range() for one in pypdfium2.PdfDocument(desk.pdf(prefer_css_page_size=True))
    ]
    assert len(printed) == 2 + 10  # nobody caught a dame
    assert all(words in printed[0] for words in ("Oudejaarsrikken", "Winner", tables[1]["names"][0]))
    assert list(league_pages()) == before
