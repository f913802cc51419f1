import pytest

AN, BO = "an@example.org", "bo@example.org"


def emails(club):
    return {one["number"]: one["email"] for one in club.get("/members")["members"] if one["email"]}


def codes(answer):
    return [one["code"] for one in answer["warnings"]]


@pytest.mark.parametrize("nothing", ["", " ", None])
def test_an_address_is_given_kept_and_taken_away(club, nothing):
    assert club.post("/members", {"name": "An", "email": f" {AN} "})["email"] == AN
    assert club.patch("/members/13", {"name": "Anna"})["email"] == AN
    position = club.get()["position"]
    assert club.patch("/members/13", {"email": AN})["position"] == position
    assert club.patch("/members/13", {"email": nothing})["email"] is None


@pytest.mark.parametrize(
    "typed",
    [
        *("an", "an@", "@example.org", "an@example", "an peeters@example.org", "an..p@example.org", "zoë@example.org"),
        *(f"{AN}, {BO}", f"{AN}\r\nBcc: {BO}", f"An <{AN}>", "=?utf-8?q?bo?=@example.org", "an@example..org"),
    ],
)
def test_what_is_not_one_address_is_refused(club, typed):
    assert club.refused("PATCH", "/members/1", {"email": typed}) == (422, "invalid_email")
    assert club.refused("POST", "/members", {"name": "An", "email": typed}) == (422, "invalid_email")


@pytest.mark.parametrize("typed", ["o'hara+kaarten@example.org", "An.Peeters@mail.example.org", "urs@zürich.example"])
def test_an_unusual_address_is_kept_as_it_was_typed(club, typed):
    assert club.patch("/members/1", {"email": typed})["email"] == typed


def test_a_couple_shares_an_address_and_one_keeps_it_when_the_other_is_erased(club):
    for name in ("Jef Peeters", "Maria Claes"):
        club.post("/members", {"name": name, "email": "jef.peeters@example.org"})
    club.post("/members/13/erase")
    assert emails(club) == {14: "jef.peeters@example.org"}


def test_an_address_follows_a_merge_and_goes_back_with_its_undoing(club):
    for member, email in ((1, AN), (3, AN), (4, BO)):
        club.patch(f"/members/{member}", {"email": email})
    for member in (1, 3):
        club.post(f"/members/{member}/merge", {"into": member + 1, "reason": "Dubbel"})
    assert emails(club) == {2: AN, 4: BO}
    club.patch("/members/4", {"email": ""})
    assert emails(club) == {2: AN}
    club.post("/members/1/unmerge", {"reason": "Toch niet"})
    assert emails(club) == {1: AN}


def test_emptying_the_field_erases_the_address_that_came_with_a_merge(club):
    club.patch("/members/1", {"email": AN})
    club.post("/members/1/merge", {"into": 2, "reason": "Dubbel"})
    club.patch("/members/2", {"email": ""})
    club.post("/members/1/unmerge", {"reason": "Toch niet"})
    assert emails(club) == {}


@pytest.mark.parametrize("heading", ["E-mail", "E-mailadres", "Email address", "E-Mail-Adresse", "Courriel"])
def test_a_list_gives_addresses_to_new_members_and_to_those_who_had_none(club, heading):
    file = f"Naam;E-mail partner;{heading}\nSpeler 1;x@example.org;{AN}\nBo Bos;;Bo <{BO}>\nCis Cools;;-".encode()
    answer = club.post("/imports/members", file)
    assert (answer["added"], answer["emails"], codes(answer), emails(club)) == (2, 2, [], {1: AN, 13: BO})
    again = club.post("/imports/members", file)
    assert (again["position"], codes(again)) == (answer["position"], [])


def test_an_old_list_undoes_neither_a_change_nor_a_wish_for_no_mail(club):
    file = f"naam;email\nSpeler 1;{AN}\nSpeler 2;{AN}".encode()
    club.post("/imports/members", file)
    club.patch("/members/1", {"email": BO})
    club.patch("/members/2", {"email": ""})
    assert codes(club.post("/imports/members", file)) == ["email_differs"] * 2
    assert emails(club) == {1: BO}


def test_a_cell_that_is_not_one_address_is_named_and_holds_up_nobody(club):
    answer = club.post("/imports/members", f"naam;email\nAn;geen\nBo;{BO}, {AN}\nCis;cis,cools@example.org".encode())
    assert (answer["added"], codes(answer), emails(club)) == (3, ["email_unread"] * 3, {14: BO})
