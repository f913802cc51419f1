import pytest

pytestmark = pytest.mark.storage


def test_a_slug_is_taken_once(host, club):
    taken = {"id": club.get()["id"], "name": "Een andere"}
    assert host.refused("POST", "/v1/clubs", taken) == (409, "id_taken")


@pytest.mark.parametrize("slug", ["", "De Troef", "a/b", "a.b", "x" * 61, "troef\n"])
def test_a_slug_must_fit_in_an_address(host, slug):
    assert host.refused("POST", "/v1/clubs", {"id": slug, "name": "De Troef"}) == (422, "invalid_id")


def test_the_host_pages_through_its_clubs(host):
    for slug in ("zz-1", "zz-2", "zz-3"):
        host.post("/v1/clubs", {"id": slug, "name": slug})
    first = host.get("/v1/clubs", after="zz", limit=2)
    rest = host.get("/v1/clubs", after=first["next"], limit=2)
    assert [club["id"] for club in first["clubs"] + rest["clubs"]] == ["zz-1", "zz-2", "zz-3"]
    assert rest["next"] is None


def test_names_are_trimmed_and_composed(club):
    member = club.post("/members", {"name": "  Zoe\u0308   Van den Broeck\t"})
    assert (member["number"], member["name"]) == (13, "Zo\u00eb Van den Broeck")


def test_a_second_member_of_one_name_must_be_meant(club):
    assert club.refused("POST", "/members", {"name": "speler 1"}) == (409, "name_taken")
    assert club.refused("PATCH", "/members/2", {"name": "Speler 1"}) == (409, "name_taken")
    assert club.post("/members", {"name": "Speler 1", "namesake": True})["number"] == 13


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"name": " "}, (422, "empty_text")),
        ({"name": "Jef\x00"}, (422, "invalid_text")),
        ({"name": "J" * 101}, (422, "text_too_long")),
        ({"name": "Jef", "number": 0}, (422, "out_of_range")),
        ({"name": "Jef", "number": 10**30}, (422, "out_of_range")),
        ({"name": "Jef", "number": 3}, (409, "number_taken")),
        ({"name": "Jef", "number": "40"}, (400, "invalid_field")),
        ({"name": "Jef", "age": 80}, (400, "invalid_field")),
        ({}, (400, "invalid_field")),
    ],
)
def test_a_bad_member_is_refused(club, body, refusal):
    assert club.refused("POST", "/members", body) == refusal


def test_an_erased_member_keeps_only_their_number(club):
    club.patch("/members/3", {"name": "Jef Peeters"})
    club.post("/members/3/erase")
    member = club.get("/members/3")
    assert (member["name"], member["erased"], member["retired"]) == (None, True, True)
    assert club.refused("PATCH", "/members/3", {"name": "Jef"}) == (409, "member_erased")


def test_a_token_works_until_it_is_revoked(club):
    issued = club.post("/tokens", {"role": "reader", "label": "Prikbord"})
    reader = club.using(issued["token"])
    assert len(reader.get("/members")["members"]) == 12
    assert issued["token"].rpartition(".")[2] not in club.send("GET", "/tokens").text

    club.expect(204, "DELETE", f"/tokens/{issued['id']}")

    assert reader.refused("GET", "/members") == (401, "invalid_token")
    assert [token["revoked"] for token in club.get("/tokens")["tokens"]] == [True]


def test_who_is_calling_is_settled_before_the_body_is_read(club):
    assert club.using(None).refused("POST", "/members", {"nonsense": 1}) == (401, "token_required")
    assert club.using("guess").refused("POST", "/members", {"nonsense": 1}) == (401, "invalid_token")
    assert club.as_role("kassier").refused("POST", "/members", {"nonsense": 1}) == (403, "wrong_role")


def test_a_repeated_request_for_a_token_never_repeats_the_secret(club):
    key = {"Idempotency-Key": f"token for {club.path}"}
    first = club.post("/tokens", {"role": "scorer"}, headers=key)
    assert club.post("/tokens", {"role": "scorer"}, headers=key) == first | {"token": None}
    assert club.refused("POST", "/tokens", {"role": "board"}, headers=key) == (422, "idempotency_key_reused")


@pytest.mark.parametrize(
    ("body", "content_type", "refusal"),
    [
        (b'{"name": ', "application/json", (400, "invalid_json")),
        (b'{"name": "\xff"}', "application/json", (400, "invalid_json")),
        (b'{"name": "Jef"}', "text/plain", (415, "not_json")),
        (b'{"name": "' + b"J" * 300_000 + b'"}', "application/json", (413, "too_large")),
    ],
    ids=["cut off", "not UTF-8", "not sent as JSON", "past the limit"],
)
def test_a_body_that_is_not_sound_json_is_refused(club, body, content_type, refusal):
    assert club.refused("POST", "/members", body, headers={"Content-Type": content_type}) == refusal


def test_a_mistyped_dry_run_stores_nothing(club):
    assert club.refused("POST", "/members", {"name": "Jef"}, dryrun="true") == (400, "unknown_parameter")


def test_an_unchanged_read_is_answered_with_304(club):
    unchanged = {"If-None-Match": club.send("GET", "/members").headers["etag"]}
    assert club.send("GET", "/members", headers=unchanged).status_code == 304
    club.patch("/members/1", {"name": "Jef"})
    assert club.get("/members", headers=unchanged)["members"][0]["name"] == "Jef"


def test_the_docs_page_loads_nothing_from_elsewhere(host):
    assert "//" not in host.send("GET", "/docs").text
    assert host.send("GET", "/docs/swagger-ui-bundle.js").status_code == 200
    assert host.get("/openapi.json")["openapi"] == "3.1.0"
    assert host.refused("GET", "/v1/nowhere") == (404, "not_found")
