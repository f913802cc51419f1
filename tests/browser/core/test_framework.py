"""Passes, previews, uploads and downloads, through a few pages that exist only here."""

import pytest
from litestar.testing import TestClient

from api.app import create_app
from api.pages.core.routing import IN_CLUB, Pages
from api.pages.handlers import page_handler
from domain.club.members import MemberForm
from service.club import members
from service.core.access import club_access
from service.core.credentials import new_pass
from service.core.downloads import Download
from service.core.request_context import RequestContext
from service.core.rights import Right
from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.support.client import Client, found_club
from tests.support.pages.plain import form_fields, submit
from tests.support.server import HOST_TOKEN

CLUB = "/clubs/de-troef"

pages = Pages(IN_CLUB)


@pages.get("/sample/{boompje}", Right.TABLE)
def whose_table(page, boompje: int):
    return page.download(Download(page.caller.role.encode(), "text/plain", f"boompje-{boompje}.txt"))


@pages.post("/sample", Right.BOARD)
def preview_uploaded_name(page):
    member = members.add_member(page.preview, MemberForm(page.form.upload("file").decode()))
    return page.download(Download(f"{member.number} {member.name}".encode(), "text/plain", "preview.txt"))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    app = create_app(Runtime.open(Settings(f"sqlite:///{tmp_path_factory.mktemp('sample') / 'db'}", HOST_TOKEN)))
    for route in pages:
        app.register(page_handler(route))
    with TestClient(app) as client:
        found_club(Client(client), members=1)
        yield client


@pytest.fixture
def http(running):
    running.cookies.clear()
    return running


@pytest.fixture
def club(http):
    return Client(http, f"/v1{CLUB}")


@pytest.fixture
def table_pass(http):
    return new_pass(
        club_access(RequestContext(http.app.state.runtime, HOST_TOKEN), "de-troef").club, "table", "2026-2027.1"
    )


def test_a_pass_leaves_the_address_and_opens_one_boompje_only(http, table_pass):
    answer = http.get(f"{CLUB}/sample/1", params={"pass": table_pass})
    assert (answer.text, answer.url.query) == ("table", b"")
    assert answer.headers["content-disposition"] == 'attachment; filename="boompje-1.txt"'
    for path in ("/sample/12", "/members", ""):
        assert http.get(CLUB + path).url.path == "/sign-in"
    assert http.get(f"{CLUB}/sample/2", params={"pass": table_pass}).status_code == 403


def test_only_a_true_table_pass_is_taken_from_an_address(http, table_pass):
    for credential in (table_pass + "0", HOST_TOKEN):
        answer = http.get(f"{CLUB}/sample/1", params={"pass": credential})
        assert answer.status_code == 401
        assert credential not in answer.text


@pytest.mark.parametrize(("role", "at_the_table"), [("scorer", "scorer"), ("reader", "table")])
def test_a_pass_signs_nobody_out(http, club, table_pass, role, at_the_table):
    submit(http, "/sign-in", token=club.as_role(role).token)
    assert http.get(f"{CLUB}/sample/1", params={"pass": table_pass}).text == at_the_table
    assert "Speler 1" in http.get(f"{CLUB}/members").text


def test_a_preview_of_an_upload_stores_nothing(http, club):
    submit(http, "/sign-in", token=HOST_TOKEN)
    fields = form_fields(http.get(f"{CLUB}/members").text, f"{CLUB}/members")
    assert http.post(f"{CLUB}/sample", data=fields, files={"file": ("a.txt", "Zoë".encode())}).text == "2 Zoë"
    assert len(club.get("/members")["members"]) == 1
