"""Uploading the club's own spreadsheets: a preview, in which the reading can be changed, and then the import."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from api.imports.files.headings import MEMBERS, RESULTS
from api.imports.files.sheet import MAX_BYTES
from api.imports.files.vocabulary import Vocabulary
from api.imports.operations import members_in, name_choices, results_in
from api.pages.core.page import ClubPage, Page, Reply
from api.pages.core.people import by_name
from api.pages.core.routing import IN_CLUB, IN_SEASON, Pages
from domain.core.messages import say
from domain.core.refusals import Refusal
from domain.core.uploads import IGNORE, Choices, DamesChoice, DateOrder, Upload, flaws_of
from projections.imports import MembersImport, SheetsImport, summary
from service import imports, roster
from service.core.rights import Right
from service.season import current
from service.season.seasons import SeasonAccess

# The preview hands the file back in its form, a third larger, so that the server keeps nothing in between.
_MAX_CARRIED_BYTES = MAX_BYTES * 3 // 4
_MAX_LISTED_MEMBERS = 500
_MEANINGS = {
    "date": say("Date"),
    "round": say("Round"),
    "table": say("Table"),
    "number": say("Member's number"),
    "name": say("Name"),
    "first_name": say("First name"),
    "calling_name": say("Calling name"),
    "initials": say("Initials"),
    "particle": say("Particle (van, de)"),
    "surname": say("Surname"),
    "guest": say("Guest"),
    "score": say("Card score"),
    "points": say("Points"),
    "dames": say("Dames"),
    "player": say("Results of this player"),
    IGNORE: say("Not used"),
}


class _Kind(NamedTuple):
    name: imports.FileKind
    vocabulary: Vocabulary
    read: Callable[[Any, bytes, Choices], Upload[Any]]
    take: Callable[[Any, Upload[Any], Choices], MembersImport | SheetsImport]


_MEMBERS = _Kind("members", MEMBERS, members_in, imports.take_members)
_RESULTS = _Kind("results", RESULTS, results_in, imports.take_results)

_in_club, _in_season = Pages(IN_CLUB), Pages(IN_SEASON)


@_in_club.get("/members/import", Right.BOARD)
def ask_members(page: ClubPage) -> Reply:
    return _ask(page, _MEMBERS)


@_in_club.post("/members/import", Right.BOARD)
def upload_members(page: ClubPage) -> Reply:
    onward = "members" if current.get_season_ids(page.access).any else "new-season"
    return _upload(page, _MEMBERS, f"{page.base}/{onward}")


@_in_season.get("/import", Right.BOARD)
def ask_results(page: Page[SeasonAccess]) -> Reply:
    return _ask(page, _RESULTS)


@_in_season.post("/import", Right.BOARD)
def upload_results(page: Page[SeasonAccess]) -> Reply:
    return _upload(page, _RESULTS, page.base)


def _ask(page: Page[Any], kind: _Kind) -> Reply:
    """After a refusal the file stays, if it can be read at all, since other choices may be all that it needs."""
    problems = flaws_of(page.refusal)
    if page.refusal:
        with suppress(Refusal):
            file, choices = page.form.chosen_or_carried_file(), _choices(page)
            return _show(
                page, kind, file, choices, kind.read(page.access, file, choices), answer=None, problems=problems
            )
    earlier = imports.list_imports(page.access).imports[::-1] if kind is _RESULTS else []
    return page.render(f"imports/{kind.name}.html", reading=None, problems=problems, earlier=earlier)


def _upload(page: Page[Any], kind: _Kind, onward: str) -> Reply:
    file, choices = page.form.chosen_or_carried_file(), _choices(page)
    upload = kind.read(page.access, file, choices)
    # What is stored must be what was shown, so a choice that changed since leads to another preview.
    if page.form.flag("confirmed") and page.form.optional_text("shown") == _digest(file, choices):
        answer = kind.take(page.access, upload, choices)
        return page.redirect(onward, say("The file is imported. {what}", what=summary(answer)[0]))
    answer = kind.take(page.preview, upload, choices)
    return _show(page, kind, file, choices, upload, answer=answer, summary=summary(answer), problems=[])


def _show(page: Page[Any], kind: _Kind, file: bytes, choices: Choices, upload: Upload[Any], **values: object) -> Reply:
    members = [number for number, _ in by_name(page, roster.get_roster(page.access).everyone)]
    return page.render(
        f"imports/{kind.name}.html",
        reading=imports.get_reading(page.access, kind.name, upload, choices),
        choices=choices,
        asks=upload.asks,
        has_dames=kind is _RESULTS and any(row.dames for row in upload.rows),
        has_totals=kind is _RESULTS and any(row.covers != "boompje" for row in upload.rows),
        meanings=[(one, page.localizer.say(_MEANINGS[one])) for one in (IGNORE, *kind.vocabulary.meanings)],
        members=members if len(members) <= _MAX_LISTED_MEMBERS else [],
        carried=b64encode(file).decode() if len(file) <= _MAX_CARRIED_BYTES else None,
        shown=_digest(file, choices),
        **values,
    )


def _choices(page: Page[Any]) -> Choices:
    form = page.form
    is_new = bool(form.files.get("file")) and "carried" in form
    return Choices(
        form.optional_text("sheet"),
        {} if is_new else _changed(page, "column"),
        {} if is_new else name_choices(f"{name}={member}" for name, member in _changed(page, "name").items()),
        form.optional_date("date"),
        form.choice("date_order", DateOrder | None),
        form.optional_integer("boompjes_a_day"),
        form.choice("dames", DamesChoice | None),
        form.optional_text("accept_reason"),
    )


def _changed(page: Page[Any], subject: str) -> dict[str, str]:
    """Each list stands beside the label that it is about, and beside what it would be without a choice."""
    rows = zip(*(page.form.texts(f"{subject}{part}") for part in ("", "_by_itself", "_is")), strict=False)
    return {label: chosen for label, by_itself, chosen in rows if chosen and chosen != by_itself}


def _digest(file: bytes, choices: Choices) -> str:
    in_order = replace(
        choices, columns=dict(sorted(choices.columns.items())), names=dict(sorted(choices.names.items()))
    )
    return sha256(ascii(in_order).encode() + file).hexdigest()[:16]


pages = [*_in_club, *_in_season]
