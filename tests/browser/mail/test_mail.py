import pytest
from playwright.sync_api import expect

from tests.http.season.steps import DAYS, play
from tests.support.client import Client, found_club
from tests.support.mail import PostOffice
from tests.support.pages.browsing import address, check_page, open_window, press
from tests.support.server import Server

EVERYONE = [f"lid{member}@example.org" for member in range(1, 9)]


def close_a_day(club):
    for member, email in enumerate(EVERYONE, 1):
        club.patch(f"/members/{member}", {"email": email})
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    play(season, [1, 2, 3, 4], [5, 6, 7, 8], dames=(0, 4, 0, 0))
    season.post(f"/days/{DAYS[0]}/close")
    return season


@pytest.fixture
def post():
    with PostOffice() as running:
        yield running


def test_the_mail_server_fails_halfway_and_after_a_second_tap_each_member_has_the_bulletin_once(
    browser, post, tmp_path
):
    with post.serves(Server(f"sqlite:///{tmp_path / 'boompje.db'}")) as server:
        season = close_a_day(found_club(Client(server.http), members=9))
        page = open_window(browser, server.url, "phone", season.as_role("board").token)
        page.goto(f"{address(season)}/bulletins/1")
        page.get_by_role("link", name="Mail the standings").click()
        expect(page.get_by_text("Beste Speler 1,")).to_be_visible()
        check_page(page, "mail-preview")
        assert post.received == []

        post.breaks_after = 4
        page.get_by_role("button", name="Send 8 messages").click()
        expect(page.get_by_text("4 messages are sent.")).to_be_visible()
        expect(page.get_by_text("The mail server 127.0.0.1 does not answer.")).to_be_visible()
        expect(page.get_by_text("Not sent to: Speler 5, Speler 6, Speler 7, Speler 8.")).to_be_visible()
        check_page(page, "mail-halfway")

        post.breaks_after = None
        server.restart()
        page.get_by_role("button", name="Send to who is left").click()
        expect(page.get_by_text("Nobody is left to send it to.")).to_be_visible()
        assert post.recipients == EVERYONE

        page.goto(f"{address(season)}/kas/reminders")
        page.get_by_role("link", name="Mail the reminders").click()
        page.get_by_role("button", name="Send 2 messages").click()
        expect(page.get_by_text("2 messages are sent.")).to_be_visible()
        assert [message.to for message in post.received[8:]] == [[EVERYONE[1]], [EVERYONE[5]]]
        assert page.faults == []
        page.context.close()


def test_the_board_types_an_address_and_finds_it_in_the_link_to_its_own_mail_program(window, club):
    season, page = close_a_day(club), window("phone")
    page.goto(f"{address(club)}/members/9")
    page.get_by_label("E-mail address").fill("negen@example.org")
    press(page, "Save")
    check_page(page, "mail-members")
    page.goto(f"{address(season)}/bulletins/1/mail")
    link = page.get_by_role("link", name="Open in my mail program").get_attribute("href")
    assert f"&bcc={','.join(EVERYONE)},negen@example.org&" in link
    check_page(page, "mail-own-program")
