from http.cookies import SimpleCookie

import pytest

from tests.support.client import found_club
from tests.support.pages.browsing import address
from tests.support.pages.plain import form_fields, submit


def sign_in(http, token, **more):
    return submit(http, "/sign-in", token=token, **more)


def test_a_token_is_traded_for_a_cookie_that_scripts_cannot_read(http, club):
    token = club.as_role("reader").token
    answer = sign_in(http, token)
    cookie = answer.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert "Secure" not in cookie
    assert answer.url.path == address(club)
    assert token not in answer.text


def test_cookies_are_secure_under_https(http):
    assert "Secure" in http.get("/sign-in", headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]


def test_a_wrong_token_is_401_and_is_not_shown_again(http):
    answer = sign_in(http, "not-the-token")
    assert answer.status_code == 401
    assert "This token is unknown or was revoked." in answer.text
    assert "not-the-token" not in answer.text


def test_a_revoked_token_ends_the_sign_in_and_a_new_one_works_at_once(http, club):
    issued = club.post("/tokens", {"role": "board"})
    sign_in(http, issued["token"])
    club.expect(204, "DELETE", f"/tokens/{issued['id']}")
    answer = http.get(f"{address(club)}/members")
    assert answer.status_code == 401
    assert "Speler 1" not in answer.text
    again = http.post("/sign-in", data=form_fields(answer.text, "/sign-in") | {"token": club.as_role("reader").token})
    assert "Speler 1" in again.text


def test_signing_out_closes_the_club(http, club):
    sign_in(http, club.as_role("reader").token)
    assert "You are signed out." in submit(http, address(club), "/sign-out").text
    assert http.get(address(club)).url.path == "/sign-in"


@pytest.mark.parametrize("elsewhere", ["//elsewhere.invalid", "/\\elsewhere.invalid", "https://elsewhere.invalid"])
def test_signing_in_never_leads_to_another_site(http, club, elsewhere):
    http.follow_redirects = False
    assert sign_in(http, club.token, next=elsewhere).headers["location"] == "/"


def test_a_public_club_shows_its_home_to_anyone_but_not_its_members(http, club):
    assert http.get(address(club)).url.path == "/sign-in"
    club.patch("", {"public": True})
    assert http.get(address(club)).url.path == address(club)
    assert http.get(f"{address(club)}/members").url.path == "/sign-in"


def test_a_member_of_another_club_sees_only_what_is_public(http, host, club):
    sign_in(http, found_club(host, "the-neighbours", members=0).as_role("board").token)
    assert http.get(address(club)).status_code == 404
    club.patch("", {"public": True})
    assert http.get(address(club)).url.path == address(club)
    assert http.get(f"{address(club)}/tokens").url.path == "/sign-in"


def test_a_reader_cannot_open_the_boards_pages(http, club):
    sign_in(http, club.as_role("reader").token)
    for path in ("tokens", "settings", "members/1", "members/list"):
        assert http.get(f"{address(club)}/{path}").status_code == 403


def test_the_language_is_the_chosen_one_else_the_browsers_else_the_clubs(http, club):
    club.patch("", {"public": True, "language": "fr"})
    assert '<html lang="fr">' in http.get(address(club), headers={"Accept-Language": "it"}).text
    http.headers["Accept-Language"] = "it, de-CH;q=0.8"
    assert '<html lang="de">' in http.get(address(club)).text
    assert '<html lang="nl">' in http.get("/language/nl", params={"next": address(club)}).text


def test_pages_allow_no_inline_script_and_are_not_kept(http):
    for path in ("/sign-in", "/nowhere"):
        headers = http.get(path).headers
        assert "default-src 'none'; script-src 'self'; style-src 'self';" in headers["content-security-policy"]
        assert (headers["cache-control"], headers["referrer-policy"]) == ("no-store", "no-referrer")


def test_an_unknown_address_is_a_page_for_people_and_a_problem_for_programs(http, club):
    sign_in(http, club.token)
    for path in ("/nowhere", "/static/nothing.css", f"{address(club)}/members/²", f"{address(club)}/members/99"):
        answer = http.get(path)
        assert (answer.status_code, answer.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert http.get("/v1/nowhere").headers["content-type"] == "application/problem+json"


@pytest.mark.parametrize(
    ("headers", "hours"),
    [
        ({"Host": "192.168.1.20:8000"}, 16),
        ({"Host": "laptop.local:8000"}, 16),
        ({"Host": "127.0.0.1:8000"}, 180 * 24),
        ({"Host": "club.example.org", "X-Forwarded-Proto": "https"}, 180 * 24),
    ],
)
def test_a_secret_lasts_for_the_day_where_another_device_may_get_the_address(http, club, headers, hours):
    fields = form_fields(http.get("/sign-in").text, "/sign-in") | {"token": club.as_role("reader").token}
    seed = {"Cookie": f"boompje_seed={http.cookies['boompje_seed']}"}
    answer = http.post("/sign-in", data=fields, headers=headers | seed, follow_redirects=False)
    cookies = SimpleCookie()
    for line in answer.headers.get_list("set-cookie"):
        cookies.load(line)
    assert int(cookies["boompje_token"]["max-age"]) == hours * 3600
    assert int(cookies["boompje_seed"]["max-age"]) == (16 if hours == 16 else 365 * 24) * 3600
