"""Uploading the club's own spreadsheets: first a preview, then the import."""

from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

from api.pages.page import ClubPage, Page, Reply
from api.pages.play.scope import IN_SEASON
from api.pages.routing import IN_CLUB, Pages
from api.spreadsheets.imports import import_members, import_sheets
from api.spreadsheets.reading.sheet import MAX_BYTES
from domain.league.imports.plan import DamesChoice
from domain.messages import say
from projections.imports import MembersImport, SheetsImport, file_problems, summary
from service.league.seasons import SeasonAccess
from service.rights import Right

# The preview hands the file back in its form, a third larger, so that the server keeps nothing in between.
_MAX_CARRIED_BYTES = MAX_BYTES * 3 // 4

_in_club, _in_season = Pages(IN_CLUB), Pages(IN_SEASON)


@_in_club.get("/members/import", Right.BOARD)
def ask_members(page: ClubPage) -> Reply:
    return _ask(page, "imports/members.html")


@_in_club.post("/members/import", Right.BOARD)
def upload_members(page: ClubPage) -> Reply:
    file = _file(page)
    if not page.form.flag("confirmed"):
        answer = import_members(page.preview, file)
        return _preview(page, "imports/members.html", file, answer)
    onward = "members" if page.access.state.stream_ids("seasons") else "new-season"
    return _done(page, f"{page.base}/{onward}", import_members(page.access, file))


@_in_season.get("/import", Right.BOARD)
def ask_results(page: Page[SeasonAccess]) -> Reply:
    return _ask(page, "imports/results.html")


@_in_season.post("/import", Right.BOARD)
def upload_results(page: Page[SeasonAccess]) -> Reply:
    file, confirmed = _file(page), page.form.flag("confirmed")
    answer = import_sheets(
        page.access if confirmed else page.preview,
        file,
        dames=page.form.choice("dames", DamesChoice | None),
        sheet=page.form.optional_text("sheet"),
        accept_reason=page.form.optional_text("accept_reason"),
    )
    return _done(page, page.base, answer) if confirmed else _preview(page, "imports/results.html", file, answer)


def _file(page: Page[Any]) -> bytes:
    with suppress(ValueError):
        if carried := page.form.optional_text("carried"):
            return b64decode(carried)
    return page.form.upload("file")


def _ask(page: Page[Any], template: str) -> Reply:
    return page.render(
        template, answer=None, problems=file_problems(page.refusal, page.localizer) if page.refusal else []
    )


def _preview(page: Page[Any], template: str, file: bytes, answer: MembersImport | SheetsImport) -> Reply:
    carried = b64encode(file).decode() if len(file) <= _MAX_CARRIED_BYTES else None
    return page.render(template, answer=answer, summary=summary(answer), carried=carried, problems=[])


def _done(page: Page[Any], address: str, answer: MembersImport | SheetsImport) -> Reply:
    return page.redirect(address, say("The file is imported. {what}", what=summary(answer)[0]))


pages = [*_in_club, *_in_season]
