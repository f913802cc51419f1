"""From the board's printer to a member's phone."""

from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press, printed_codes
from tests.support.pages.plain import form_fields, submit
from tests.support.pages.visitor import Visitor

DAY = "/days/2026-09-28"


def afternoon(club):
    """Member 3 came third with four dames, and now sits at round 2's only table."""
    rules = {"place_points": [10, 6, 3, 1], "dame_cents": 25}
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026, "rules": rules})
    club.put("/bank-account", {"iban": "BE68 5390 0754 7034"})
    season = club.at("/seasons/2026-2027")
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 4, 0]})
    season.post(f"{DAY}/rounds", {"tables": [[3, 5, 6, 7]]})
    season.post("/boompjes/2/deals", {"contract": "sol5", "players": [5], "tricks": 6})
    return season


def card(club, member):
    return club.post("/tokens", {"role": "member", "member": member})["token"]


def test_a_printed_card_opens_its_members_page_until_it_is_replaced(window, club):
    season, board = afternoon(club), window("phone")
    board.goto(address(club))
    board.get_by_role("link", name="Members' cards").click()
    check_page(board, "cards")
    press(board, "Make the cards")
    check_page(board, "card-sheet")
    token = board.locator(".member-card", has_text="Speler 3").locator("code").inner_text()
    sheets = printed_codes(board)
    assert [len(codes) for codes in sheets] == [8, 4]
    (scanned,) = (code.text for codes in sheets for code in codes if code.text.endswith(token))

    phone = window("phone", None)
    phone.goto(scanned)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Speler 3")
    for words in ("place 3. Speler 2 is 3 ahead", "You owe €1.00", "BE68 5390 0754 7034", "Round 2, table 1"):
        expect(phone.locator("main")).to_contain_text(words)
    results, debt = phone.get_by_role("table", name="Boompjes"), phone.get_by_text("You owe €1.00")
    assert results.bounding_box()["y"] < debt.bounding_box()["y"]
    expect(phone.get_by_text("BE68 5390 0754 7034")).to_be_hidden()
    check_page(phone, "own-page")
    phone.get_by_role("link", name="Open the sheet").click()
    phone.get_by_role("link", name="Raise a dispute").click()
    phone.get_by_label("Which deal is it about?").select_option("1")
    phone.get_by_label("What is wrong?").fill("Het waren vijf slagen")
    press(phone, "Send it to the board")
    expect(phone.get_by_role("heading", name="Speler 3 says")).to_be_visible()
    season.post("/disputes/1/reject", {"reason": "De tafel telde er zes"})
    phone.goto(scanned)
    phone.get_by_role("table", name="My disputes").get_by_role("link").click()
    expect(phone.locator("main")).to_contain_text("De tafel telde er zes")
    check_page(phone, "own-dispute")

    board.get_by_role("link", name="Back to the cards").click()
    check_page(board, "cards-in-use")
    press(board, "Replace: Speler 3")
    press(board, "Yes, go on")
    ((new,),) = printed_codes(board)
    for _ in range(2):  # with the stopped card, and when the phone has forgotten it
        phone.goto(f"{address(club)}/me")
        expect(phone.locator("main")).to_contain_text("Ask the board for a new one")
        expect(phone.locator("main")).not_to_contain_text("host-token")
    phone.goto(scanned)
    expect(phone.get_by_role("alert")).to_contain_text("Ask the board for a new one.")
    phone.goto(new.text)
    phone.get_by_role("link", name="My account, line by line").click()
    expect(phone.locator("main")).to_contain_text("4 dames in boompje 1")
    check_page(phone, "own-account")


def test_trying_a_card_does_not_sign_the_board_out_unasked(window, club):
    board = window("phone", club.as_role("board").token)
    board.goto(f"/welcome?card=1#{card(club, 3)}")
    expect(board.locator("main")).to_contain_text("Signing in with a member's card takes its place.")
    press(board, "Sign in")
    expect(board.locator("footer")).to_contain_text("Signed in: Speler 3")


def test_every_link_that_a_member_is_shown_opens(http, club):
    season = afternoon(club)
    season.post("/payments", {"member": 3, "amount": 50, "date": "2026-09-28"})
    season.post("/disputes", {"boompje": 2, "line": 1, "member": 3, "reason": "Niet gespeeld"})
    strike = {"action": "void_line", "boompje": 2, "line": 1, "reason": "Niet gespeeld"}
    season.post("/disputes/1/uphold", {"reason": "Klopt", "corrections": [strike]})
    season.post("/bulletins", {})
    submit(http, "/sign-in", token=card(club, 3))
    member, seen, waiting = Visitor(http), set(), {address(club)}
    while waiting:
        seen.add(path := waiting.pop())
        links = {one.attributes.get("href", "").partition("#")[0] for one in member.open(path).page.links}
        waiting |= {link for link in links if link.startswith("/clubs/")} - seen
    assert seen > {f"{address(season)}/{path}" for path in ("me/account", "disputes/1", "bulletins/1")}


def test_a_member_who_keeps_the_score_can_still_dispute(http, club):
    season = afternoon(club)
    submit(http, "/sign-in", token=card(club, 3))
    member = Visitor(http).open(f"/t/{season.get('/boompjes/2/pass')['token']}")
    assert member.offers("Mend or strike the last line")
    assert "Who says so?" not in member.follow("Raise a dispute").text


def test_a_second_tap_makes_no_second_cards_and_a_card_can_be_stopped(http, club):
    submit(http, "/sign-in", token=club.token)
    cards = f"{address(club)}/cards"
    assert "Tick at least one name." in submit(http, cards).text
    form = form_fields(http.get(cards).text, cards) | {"member": [1, 2]}
    assert http.post(cards, data=form).text.count("bpj_club.") == 2
    assert "cannot be shown again" in http.post(cards, data=form).text
    Visitor(http).open(cards).insist("Stop: Speler 2")
    assert [(one["member"], one["revoked"]) for one in club.get("/tokens")["tokens"]] == [(1, False), (2, True)]
