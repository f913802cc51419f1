"""Uploading the club's own spreadsheets, of members and of results."""

from functools import partial
from typing import Any

from api.imports.files.headings import MEMBERS, RESULTS
from api.imports.files.vocabulary import Vocabulary
from api.imports.operations import members_in, results_in
from api.pages.club.home import first_start
from api.pages.core.page import ClubPage, Page, Reply
from api.pages.core.people import by_name
from api.pages.core.routing import IN_CLUB, IN_SEASON, Pages
from api.pages.imports import preview
from api.pages.imports.preview import Kind
from domain.club.directory import NEWCOMERS
from domain.core.messages import Message, say
from domain.core.uploads import Choices, Upload, flaws_of
from domain.imports.rows import WHO_IS_MEANT
from projections.imports import MembersImport, SheetsImport, summary
from service import imports, roster
from service.core.rights import Right
from service.season.seasons import SeasonAccess

_Answer = MembersImport | SheetsImport

_MAX_LISTED_MEMBERS = 500
_MEANINGS = {
    "date": say("Date"),
    "round": say("Round"),
    "table": say("Table"),
    "number": say("Member's number"),
    "name": say("Name"),
    "first_name": say("First name"),
    "calling_name": say("Calling name"),
    "middle_name": say("Middle name"),
    "initials": say("Initials"),
    "particle": say("Particle (van, de)"),
    "surname": say("Surname"),
    "guest": say("Guest"),
    "email": say("E-mail address"),
    "score": say("Card score"),
    "points": say("Points"),
    "dames": say("Dames"),
    "player": say("Results of this player"),
}


def _shown(
    file: imports.FileKind, page: Page[Any], upload: Upload[Any], choices: Choices, answer: _Answer | None
) -> dict[str, object]:
    members = [number for number, _ in by_name(page, roster.get_roster(page.access).everyone)]
    new = {name: kind for name, one in choices.names.items() for kind in NEWCOMERS if NEWCOMERS[kind] == one}
    lines = summary(answer) if answer else []
    return {
        "newcomers": new,
        "to_mend": [one for one in flaws_of(page.refusal) if one.code not in WHO_IS_MEANT],
        "reading": imports.get_reading(page.access, file, upload, choices),
        "summary": [*lines, say("New in the club: {names}.", names=tuple(new))] if new else lines,
        "has_dames": file == "results" and any(row.dames for row in upload.rows),
        "has_totals": file == "results" and any(row.covers != "boompje" for row in upload.rows),
        "members": members if len(members) <= _MAX_LISTED_MEMBERS else [],
    }


def _notice(answer: _Answer) -> Message:
    return say("The file is imported. {what}", what=summary(answer)[0])


def _meanings(vocabulary: Vocabulary) -> dict[str, Message]:
    return {meaning: _MEANINGS[meaning] for meaning in vocabulary.meanings}


_MEMBERS = Kind(
    "imports/members.html", _meanings(MEMBERS), members_in, imports.take_members, partial(_shown, "members"), _notice
)
_RESULTS = Kind(
    "imports/results.html", _meanings(RESULTS), results_in, imports.take_results, partial(_shown, "results"), _notice
)

_in_club, _in_season = Pages(IN_CLUB), Pages(IN_SEASON)


@_in_club.get("/members/import", Right.BOARD)
def ask_members(page: ClubPage) -> Reply:
    return preview.ask(page, _MEMBERS)


@_in_club.post("/members/import", Right.BOARD)
def upload_members(page: ClubPage) -> Reply:
    return preview.upload(page, _MEMBERS, first_start(page) or f"{page.base}/members")


@_in_season.get("/import", Right.BOARD)
def ask_results(page: Page[SeasonAccess]) -> Reply:
    return preview.ask(page, _RESULTS, earlier=imports.list_imports(page.access).imports[::-1])


@_in_season.post("/import", Right.BOARD)
def upload_results(page: Page[SeasonAccess]) -> Reply:
    return preview.upload(page, _RESULTS, page.base)


pages = [*_in_club, *_in_season]
