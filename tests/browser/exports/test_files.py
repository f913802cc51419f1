from tests.http.exports.reading import OCTOBER, SEPTEMBER, play
from tests.support.pages.browsing import address, check_page, press


def test_files_come_in_the_readers_locale_up_to_the_chosen_day(page, season):
    play(season, SEPTEMBER, [12, 4, -6, -10])
    season.post(f"/days/{SEPTEMBER}/close", {})
    play(season, OCTOBER, [-9, 3, 3, 3])
    page.goto(f"{address(season)}/files")
    page.get_by_text("Stop at an earlier play day").click()
    page.get_by_label("Last play day").select_option(SEPTEMBER)
    press(page, "Choose")
    check_page(page, "files")
    link = page.get_by_role("link", name="Standings: CSV").get_attribute("href")
    file = page.request.get(link, headers={"Accept-Language": "nl"})
    assert file.text().splitlines()[1] == "1;1;Speler 1;10;1;1;0;10"
    for browser, points in {"de-DE": "12,33", "de-BE,de": "12,33", "de-CH": "12.33", "de": "12.33"}.items():
        whole = page.request.get(link.partition("?")[0], headers={"Accept-Language": browser})
        assert f";{points};" in whole.text()
        assert points in page.request.get(address(season), headers={"Accept-Language": browser}).text()
    assert "BEGIN:VCALENDAR" in page.request.get(page.get_by_label("Address to subscribe to").input_value()).text()


def test_the_public_gets_no_file_with_money(http, club, season):
    club.patch("", {"public": True})
    assert http.get(f"{address(season)}/files/standings.csv").headers["content-type"].startswith("text/csv")
    assert http.get(f"{address(season)}/files/workbook.xlsx").url.path == "/sign-in"
