import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import form_fields, submit


def newcomers(club):
    return [member["name"] for member in club.get("/members")["members"][12:]]


@pytest.fixture
def members(club):
    return f"{address(club)}/members"


@pytest.fixture
def board(http, club):
    submit(http, "/sign-in", token=club.as_role("board").token)
    return http


@pytest.mark.parametrize(
    ("changes", "headers"), [({"_csrf": ""}, {}), ({"_csrf": "é"}, {}), ({}, {"Sec-Fetch-Site": "cross-site"})]
)
def test_a_form_from_elsewhere_stores_nothing(board, club, members, changes, headers):
    fields = form_fields(board.get(members).text, members) | {"name": "Jef"}
    assert board.post(members, data=fields | changes, headers=headers).status_code == 403
    assert newcomers(club) == []
    board.post(members, data=fields)
    assert newcomers(club) == ["Jef"]


def test_a_form_that_is_sent_twice_is_stored_once(board, club, members):
    fields = form_fields(board.get(members).text, members) | {"name": "Jef", "namesake": "1"}
    for _ in range(2):
        assert "Jef is added, with number 13." in board.post(members, data=fields).text
    assert "is added" not in board.get(members).text
    changed = board.post(members, data=fields | {"name": "Jos"})
    assert changed.status_code == 409
    assert 'value="Jos"' in changed.text
    assert newcomers(club) == ["Jef"]


def test_a_form_with_several_commands_is_stored_once_too(board, club, members):
    fields = form_fields(board.get(f"{members}/list").text, f"{members}/list") | {"confirmed": "1"}
    for names in ("Jef\nMia", "Jef\r\nMia"):
        assert "2 members are added." in board.post(f"{members}/list", data=fields | {"names": names}).text
    assert newcomers(club) == ["Jef", "Mia"]


def test_a_list_with_a_repeated_name_adds_nobody_and_stays_in_the_box(window, club, members):
    page, typed = window("phone"), "Jef\nSpeler 3\nMia\nJEF"
    page.goto(f"{members}/list")
    page.get_by_label("Names").fill(typed)
    press(page, "Check the list")
    expect(page.get_by_role("alert")).to_contain_text("these names already: Speler 3, JEF.")
    expect(page.get_by_label("Names")).to_have_value(typed)
    assert newcomers(club) == []
    check_page(page, "names-refused")


@pytest.mark.parametrize("script", [True, False])
def test_a_refused_form_comes_back_with_all_that_was_typed(window, club, members, script):
    page = window("phone", java_script_enabled=script)
    page.goto(members)
    page.get_by_label("Name", exact=True).fill("Speler 1")
    page.get_by_label("Guest", exact=True).check()
    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("Member 1 has this name already.")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Speler 1")
    expect(page.get_by_label("Name", exact=True)).to_have_attribute("aria-invalid", "true")
    if script:
        check_page(page, "refused")
    page.get_by_label("Namesake").check()
    press(page, "Add")
    expect(page.get_by_role("status")).to_have_text("Speler 1 is added, with number 13.")
    assert club.get("/members/13")["guest"]


def test_an_outdated_form_keeps_what_was_typed_and_does_not_undo_the_other_change(window, club, members):
    page = window("phone")
    page.goto(f"{members}/3")
    page.get_by_label("Has left the club").check()
    club.patch("/members/3", {"name": "Mia"})
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("someone was just ahead of you")
    press(page, "Save")
    press(page, "Yes, go on")
    member = club.get("/members/3")
    assert (member["name"], member["retired"]) == ("Mia", True)


def test_what_was_typed_outlasts_a_detour_until_it_is_cleared_or_stored(window, members):
    page = window("phone")
    name = page.get_by_label("Name", exact=True)
    for end in ("Clear it", "Add"):
        page.goto(members)
        expect(name).to_have_value("")
        name.fill("Jef")
        page.get_by_role("link", name="Change Speler 3").click()
        expect(name).to_have_value("Speler 3")
        page.go_back()
        expect(name).to_have_value("Jef")
        expect(page.get_by_text("It is not stored yet.")).to_be_visible()
        page.get_by_role("button", name=end, exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Jef is added, with number 13.")
    expect(name).to_have_value("")


def test_a_pasted_list_is_shown_before_anyone_is_added(window, club, members):
    page, typed = window("phone"), "Leden 2026\nFrans Aerts, Gerda Bosmans, Hugo Cools"
    page.goto(f"{members}/list")
    page.get_by_label("Names").fill(typed)
    press(page, "Check the list")
    expect(page.get_by_role("rowheader")).to_have_text(["Frans Aerts", "Gerda Bosmans", "Hugo Cools"])
    expect(page.get_by_text("taken for the headings: “Leden 2026”")).to_be_visible()
    check_page(page, "names-preview")
    press(page, "No, go back")
    expect(page.get_by_label("Names")).to_have_value(typed)
    assert newcomers(club) == []
    press(page, "Check the list")
    press(page, "Add these members")
    assert newcomers(club) == ["Frans Aerts", "Gerda Bosmans", "Hugo Cools"]
    page.goto(f"{members}/list")
    expect(page.get_by_label("Names")).to_have_value("")


def test_a_lost_answer_keeps_the_form_and_the_retry_stores_nothing_more(window, club, members):
    def store_but_lose_the_answer(route):
        route.fetch()
        route.abort()

    page = window("phone")
    page.goto(members)
    page.get_by_label("Name", exact=True).fill("Jef")
    page.route(f"**{members}", store_but_lose_the_answer, times=1)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("No answer came.")
    assert newcomers(club) == ["Jef"]
    press(page, "Add")
    expect(page.get_by_role("status")).to_have_text("Jef is added, with number 13.")
    assert newcomers(club) == ["Jef"]


def test_a_double_tap_sends_one_request(window, members):
    page, posts = window(), []
    page.goto(members)
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    page.get_by_label("Name", exact=True).fill("Jef")
    page.get_by_role("button", name="Add", exact=True).evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("status")).to_have_text("Jef is added, with number 13.")
    assert len(posts) == 1


def test_names_stay_text(window, club, members):
    name = '<b>x</b> "{0}" & %s'
    club.patch("", {"name": name})
    page = window()
    page.goto(members)
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Add")
    expect(page.get_by_role("status")).to_have_text(f"{name} is added, with number 13.")
    expect(page.get_by_role("rowheader", name=name)).to_be_visible()
    assert page.locator("b").count() == 0
    page.get_by_role("link", name=f"Change {name}").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value(name)
    assert page.title() == f"{name} · {name}"
    assert page.locator("b").count() == 0


def test_a_live_element_follows_the_server(window, club, members):
    def make_the_list_live(route):
        route.fulfill(
            body=route.fetch().text().replace("<tbody>", '<tbody id="list" data-live>'), content_type="text/html"
        )

    page = window()
    page.clock.install()
    page.route(f"**{members}", make_the_list_live)
    page.goto(members)
    page.get_by_label("Name", exact=True).fill("half typ")
    club.post("/members", {"name": "Mia"})
    page.clock.fast_forward(5000)
    expect(page.get_by_role("rowheader", name="Mia")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("half typ")
    page.route(f"**{members}", lambda route: route.abort())
    page.clock.fast_forward(5000)
    expect(page.get_by_role("status")).to_contain_text("No connection")
