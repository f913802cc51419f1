"""Over all forms: a refusal keeps what was typed, and speaks to no programmer. In German an English word stands out."""

import re
from collections import Counter
from inspect import getsource

import pytest
from litestar.testing import TestClient

from api.app import create_app
from api.pages.core.browser import TOKEN
from api.pages.site import PAGES
from domain.core.facts import Form
from domain.wiezen.presets import PRESETS
from projections.core.localizer import ROLE_NAMES
from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.contract import demo
from tests.contract.releases import RELEASES
from tests.support.client import Client, found_club
from tests.support.pages.careless import Page, every_form, objections, send
from tests.support.pages.plain import form_fields, submit
from tests.support.server import HOST_TOKEN

CLUB = "/clubs/de-troef"
CLOSED = f"{CLUB}2"  # but for a number the same address, so that its other pages count as seen
SEASON = f"{CLUB}/seasons/2027-2028"
# One page for each state that has forms of its own. Links lead to the rest.
STARTS = [
    *(f"{SEASON}/boompjes/{page}" for page in ("1", "1/correct", "2/correct")),
    *(f"{SEASON}/days/{page}" for page in ("2027-09-27", "2027-11-22", "2027-11-22/rounds/1/change", "2027-12-27")),
    *(f"{SEASON}/kas/{page}" for page in ("members/6", "members/7", "days/2027-09-27", "charges", "bank/movements/1")),
    f"{SEASON}/days/2027-09-27/rounds/1/change",
    f"{SEASON}/days/2028-01-24/move",
    *(f"{CLUB}/seasons/{season}/championship" for season in ("2025-2026", "2026-2027", "2026")),
    *(f"{CLUB}/seasons/{season}/kas/book" for season in ("2026-2027", "2028-2029")),
    f"{CLUB}/seasons/2026-2027/days/2026-09-28",
    f"{CLUB}/members/41",
    f"{CLUB}/members/3",
    "/clubs",
    "/sign-in",
    *(f"{club}/backups" for club in (CLUB, CLOSED)),
]
GERMAN_TOO = {"blind", "double", "simple", "belle"}


def fields_of(form):
    return {*form.__struct_fields__, *(name for kind in form.__subclasses__() for name in fields_of(kind))}


NAMES = {*fields_of(Form), *ROLE_NAMES, *(id for tariff in PRESETS.values() for id in tariff.by_id)}


def identifiers(text, more=()):
    text = re.sub(r"\S+@\S+", "", text)
    built = re.findall(r"\w+_\w+|\w+=\w+|\w+\[\d+\]|\b[a-z]+\.[a-z]+\b|\$\.|\{\w*\}|JSON|Rappen", text)
    built += re.findall(r"(?i)\b(?:the|is|must|not|nothing|expected)\b", text)
    return built + sorted(set(re.findall(r"\b[a-z]\w+", text)) & {*NAMES, *more} - GERMAN_TOO)


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    """The host, on a demo with a play day under way. Nothing that the pages send is stored."""
    url = f"sqlite:///{tmp_path_factory.mktemp('refusals') / 'boompje.db'}"
    RELEASES[-1].restore(url)
    runtime = Runtime.open(Settings(url, HOST_TOKEN))
    with (
        TestClient(create_app(runtime), raise_server_exceptions=False) as client,
        pytest.MonkeyPatch.context() as patch,
    ):
        begin_season(Client(client, demo.CLUB))
        found_club(Client(client), CLOSED.rpartition("/")[2], members=0).post("/close", {"reason": "Verhuisd."})
        client.kassier = Client(client, demo.CLUB).post("/tokens", {"role": "kassier", "label": "Jef"})["token"]
        patch.setattr(runtime.journal, "commit", lambda *drafts: None)
        client.headers["Accept-Language"], client.follow_redirects = "de", False
        yield client


def begin_season(club):
    club.post("/seasons", {"id": "2027-2028", "start_year": 2027})
    season = club.at("/seasons/2027-2028")
    for member in range(1, 18):
        season.put(f"/days/2027-09-27/attendance/{member}", {})
    season.post("/days/2027-09-27/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]})
    season.post("/boompjes/1/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    season.post("/boompjes/2/totals", {"scores": [12, -4, -8, 0], "dames": [0, 3, 1, 0]})
    season.post("/payments", {"member": 7, "amount": 100, "date": "2027-09-27"})
    season.post("/kas/income", {"amount": 900, "description": "Tombola", "method": "transfer", "date": "2027-10-04"})
    season.post("/imports/sheets", b"datum;ronde;nummer;punten\n25/10/2027;1;1;6\n")
    season.post("/imports/bank", b"Datum;Bedrag\n04/10/2027;10,00\n", accept="account_unchecked")
    season.post("/disputes", {"boompje": 1, "reason": "Fout."})
    season.post("/charges", {"members": [6, 8], "amount": 500, "description": "Lidgeld", "date": "2027-09-27"})
    for date in ("2027-11-22", "2027-12-27"):
        for member in range(1, 10):
            season.put(f"/days/{date}/attendance/{member}", {})
    season.post("/days/2027-11-22/rounds", {})
    club.post("/seasons", {"id": "2028-2029", "start_year": 2028})
    club.post("/seasons", {"id": "2026", "days": ["2026-08-01"]})
    tied = club.at("/seasons/2026")
    tied.post("/days/2026-08-01/rounds", {"tables": [[1, 2, 3, 4]]})
    tied.post("/boompjes/1/totals", {"scores": [5, 5, -5, -5]})
    tied.post("/finish", {})
    club.post("/boston", {"id": "lundi", "players": [1, 2, 3, 4]})
    club.post("/members", {"name": "Jefke", "number": 41})
    club.post("/members/41/merge", {"into": 2, "reason": "Dubbel."})


@pytest.fixture(scope="module")
def forms(http):
    submit(http, "/sign-in", token=HOST_TOKEN)
    return every_form(http, STARTS)


@pytest.mark.parametrize(
    "text",
    [
        "«players» muss 2 Einträge haben, nicht 1.",
        "«deals_per_boompje» muss zwischen 1 und 100 liegen.",
        "Dazu braucht es eine dieser Rollen: board, scorer.",
        "Geben Sie an, ob sie noch offen sind (dames=owed).",
        "tariff.pico: Expected `int`",
        "Sie hat: vragen, troel.",
    ],
)
def test_an_identifier_is_noticed(text):
    assert identifiers(text)


def test_every_page_that_reads_a_form_is_reached(forms):
    actions = [form.action.partition("?")[0] for form in forms]
    posts = [page for page in PAGES if page.method == "POST"]
    reached = {
        page.handler.__code__  # Kratzen and Boston share some
        for page in posts
        if any(re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", page.path), action) for action in actions)
    }
    unreached = [page for page in posts if page.handler.__code__ not in reached]
    assert [page.path for page in unreached if "page.form" in getsource(page.handler)] == []


def test_previews_and_questions_are_reached_too(forms):
    later = {form.action.removeprefix(SEASON).removeprefix(CLUB) for form in forms if form.follows and form.typed_names}
    assert later >= {"/import", "/kas/bank/import", "/members/list", "/kas/charges", "/corrections/new/void_line"}


def test_careless_answers_are_refused_in_the_words_of_the_page(http, forms):
    wrong, tried, codes = set(), set(), Counter()
    for form in forms:
        if form.acts_without_database:
            continue
        own = [word for one in form.fields for word in (one.name, *one.options)]
        for field, answers in form.attempts(tried):
            response = send(http, form, answers)
            texts = objections(response)
            codes[response.status_code] += 1
            assert texts or response.status_code < 400, (form.action, answers)
            wrong |= {(form.action, text, *found) for text in texts if (found := identifiers(text, own))}
            if field and field.kind == "money":
                wrong |= {(form.action, text, "cents") for text in texts if "98765432100" in text}
    assert wrong == set()
    assert max(codes) < 500
    assert codes[422] > len(forms)


def filled(answers):
    """A page may add empty rows."""
    return list(filter(None, answers))


def a_slip(http, form, typed):
    return send(http, form, typed | {"_key": [""]})


def an_outdated_view(http, form, typed):
    return send(http, form, typed | {"_read_at": [re.sub(r"@\d+", "@999999", typed["_read_at"][0])]})


def an_expired_form(http, form, typed):
    return send(http, form, typed | {"_csrf": ["old"]})


def signing_in_again(http, form, typed):
    http.cookies.delete(TOKEN)
    asked = send(http, form, typed)
    if form.action == f"{CLUB}/members":  # only once, since wrong tokens are counted
        asked = http.post("/sign-in", data=form_fields(asked.text, "/sign-in") | {"token": "wrong"})
    return http.post("/sign-in", data=form_fields(asked.text, "/sign-in") | {"token": HOST_TOKEN})


@pytest.mark.parametrize("refuse", [a_slip, an_outdated_view, an_expired_form, signing_in_again])
def test_a_refusal_keeps_what_was_typed_in_every_form(http, forms, refuse):
    lost, kept = [], 0
    for form in forms:
        names = form.typed_names
        # Outside a club a form rests on no view, and may be carried out without a database.
        if form.method == "GET" or not names or (refuse is an_outdated_view and not form.action.startswith(CLUB)):
            continue
        typed = form.filled_in()
        if "name_is" in names:  # with other columns, the file would hold other names
            typed["column_is"] = form.as_shown()["column_is"]
        answer = refuse(http, form, typed)
        if answer.status_code < 400 and refuse is an_outdated_view:  # a preview, or a write that rests on nothing
            continue
        shown = [one.as_shown() for one in Page(form.action, answer.text).forms]
        again = next((one for one in shown if one.get("_form") == typed["_form"]), None)
        if again is None:  # an upload's form has another name at each step
            again = next((one for one in shown if "carried" in one), {})
        lost += [(form.action, name) for name in names if filled(again.get(name, [])) != filled(typed[name])]
        kept += answer.status_code >= 400
    assert not lost, "\n".join(map(str, lost))
    assert kept > 60


def test_who_lacks_a_right_is_told_the_roles_by_their_names(http, forms):
    submit(http, "/sign-in", token=http.kassier)
    told = [objections(http.get(address)) for address in ("/clubs", f"{CLUB}/settings", f"{CLUB}/games/boston")]
    submit(http, "/sign-in", token=HOST_TOKEN)
    assert told == [[f"Das ist nur für: {roles}."] for roles in ("Betreiber", "Vorstand", "Vorstand, Schreiber")]


def test_a_limit_on_money_is_money_on_a_page_and_cents_for_a_program(http, forms):
    refused = submit(
        http,
        f"{CLUB}/games/kratzen/freitag/table",
        f"{CLUB}/games/kratzen/freitag/stakes",
        ante="-.00",
        pfloisch_limit="30.-",
    )
    assert re.fullmatch(r"Grundeinsatz, in Franken .* CHF 0\.01 und CHF 10.000\.00 .*", objections(refused)[0])
    problem = Client(http, demo.KRATZEN).send("POST", "/stakes", {"ante": 0}, {"Accept-Language": "en"}).json()
    assert (problem["code"], problem["field"]) == ("out_of_range", "ante")
    assert problem["detail"] == "“ante” must be from 1 to 1000000, not 0."


def test_what_no_form_leads_to_is_refused_in_plain_words_too(http, forms):
    ahead = {"_read_at": form_fields(http.get(f"{CLUB}/members").text, f"{CLUB}/members")["_read_at"] + "000"}
    answers = [
        http.get(f"{SEASON}/files/nichts.csv"),
        http.get("/sign-out"),
        http.post("/sign-in", data={"token": "x" * 100_000}),
        submit(http, "/new-club", name="De Troef", language="de"),
        submit(http, f"{CLUB}/members", name="Neu", **ahead),
    ]
    assert [objections(answer)[-1].split(".")[0] for answer in answers] == [
        "Unter dieser Adresse gibt es nichts",
        "Unter dieser Adresse gibt es nichts",
        "Das ist zu gross zum Senden",
        "Kurzname in der Adresse Dieser Name ist schon vergeben",
        "Dieses Formular ist veraltet, darum wurde nichts gespeichert",
    ]
