"""Where static/outbox.js sends the lines that a phone has kept. It gets JSON back, with the sheet as it is now."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

import msgspec
from litestar import Response

from api.pages.core.fields import Fields
from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.sheets.entries import read_entry
from api.pages.sheets.paper import on_paper
from api.pages.sheets.sheets import show_sheet
from api.parsing import check_json_keys
from api.server.routing import Scope
from domain.core.messages import Message, say
from domain.core.refusals import Malformed, NeedsConfirmation, Refusal, Unavailable
from domain.season.sheets.outbox import LinesForm, QueuedLine
from domain.wiezen.forms import EntryForm
from domain.wiezen.presets import name_of
from projections.season.entries import WrittenEntry, called, headline
from projections.season.sheets.boompje import BoompjeView
from service.core.rights import Right
from service.season import outbox, sheets
from service.season.passes import table_access
from service.season.seasons import get_season_facts

pages = Pages(Scope(IN_SEASON.prefix, table_access))


class Kept(msgspec.Struct):
    """A line as its form was filled in."""

    key: str
    fields: list[tuple[str, str]]


class Place(msgspec.Struct):
    """A line that the waiting ones can go in front of."""

    line: int
    label: str


class Answer(msgspec.Struct):
    """`state` is the outbox's next one, for the lines that are not `stored`."""

    stored: list[str] = []
    state: Literal["waiting", "contested", "asking", "refused"] = "waiting"
    problem: str | None = None
    places: list[Place] = []
    read_at: str | None = None  # of the sheet that has these places
    to_accept: str | None = None
    warning: str | None = None
    page: str | None = None


@pages.post("/boompjes/{boompje}/queue", Right.TABLE)
def hand_in(page: SeasonPage, boompje: int) -> Reply:
    """With a warning nothing is stored, until the phone has asked and sends `to_accept` back as `_accepted`."""
    answer, own = Answer(), page.form.texts("own")
    for key in page.form.texts("withdrawn"):
        try:
            outbox.take_back(page.step(f"strike {key}"), boompje, key)
        except Unavailable:
            raise
        except Refusal:
            answer.warning = page.localizer.say(
                say("A line that you took away had arrived already, and still counts. Tell the board.")
            )
    try:
        access = page.step("lines")
        if (form := _lines(page, sheets.get_boompje(access, boompje))).lines:
            _check_bidders_asked(page, outbox.stored_keys(access, boompje))
            outbox.write_lines(access, boompje, form, [*own, *(one.key for one in form.lines)])
    except Unavailable:
        raise
    except NeedsConfirmation as question:
        asked = filter(page.access.request.must_confirm, question.warnings)
        answer.state, answer.to_accept = "asking", " ".join(one.fingerprint for one in question.warnings)
        answer.problem = page.localizer.say_all(one.message.for_people() for one in asked)
    except Refusal as refusal:
        answer.state = "contested" if refusal.field == "read_at" else "refused"
        answer.problem = page.localizer.say(refusal.message.for_people())
    now = replace(page, access=page.step("sheet"), form=Fields())
    if answer.state == "contested":
        answer.places, answer.read_at = _places(now, boompje, own), now.forms.read_at()
    answer.stored = list(outbox.stored_keys(now.access, boompje))
    answer.page = show_sheet(now, boompje).content.decode()
    return _json(answer)


@pages.post("/boompjes/{boompje}/queue/board", Right.HAND_OVER)
def hand_to_board(page: SeasonPage, boompje: int) -> Reply:
    sheet, stored = sheets.get_boompje(page.access, boompje), outbox.stored_keys(page.access, boompje)
    unsent = [one.entry for one in _lines(page, sheet).lines if one.key not in stored]
    told = [
        say("From the table's phone, and not on the sheet:"),
        *(_told(page, sheet, *one) for one in enumerate(unsent, 1)),
    ]
    try:
        if unsent:
            outbox.hand_to_board(page.access, boompje, list(map(page.localizer.say, told)))
    except Unavailable:
        raise
    except Refusal as refusal:
        return _json(Answer(state="refused", problem=page.localizer.say(refusal.message.for_people())))
    return _json(Answer())


def _json(answer: Answer) -> Reply:
    return Response(msgspec.json.encode(answer), status_code=200, media_type="application/json")


def _kept(page: SeasonPage) -> list[Kept]:
    try:
        kept = msgspec.json.decode(page.form.text("lines"), type=list[Kept])
        check_json_keys(page.form.text("lines"))
    except msgspec.DecodeError as error:
        raise Malformed("bad_request", "The request cannot be read.") from error
    return kept


def _check_bidders_asked(page: SeasonPage, stored: Collection[str]) -> None:
    """A phone may have kept a deal from before the bidder paid for both. Its players are then in seat order."""
    tariff = get_season_facts(page.access).rules.tariff
    for form in (Fields(one.fields) for one in _kept(page) if one.key not in stored):
        if tariff.needs_bidder(form.optional_text("what")) and "bidder" not in form:
            raise Malformed("missing_field", "The rules have changed. Choose again what was played.", field="bidder")


def _lines(page: SeasonPage, sheet: BoompjeView) -> LinesForm:
    lines = tuple(QueuedLine(one.key, read_entry(Fields(one.fields), sheet)) for one in _kept(page))
    return LinesForm(lines, page.form.optional_integer("before"))


def _places(page: SeasonPage, boompje: int, own: Collection[str]) -> list[Place]:
    paper = on_paper(sheets.get_boompje(page.access, boompje), page)
    others = outbox.lines_by_others(page.access, boompje, own)
    return [
        Place(one.line, page.localizer.say(say("Before deal {deal}: {line}", deal=one.deal, line=paper.headline(one))))
        for one in paper.sheet.lines
        if one.line in others
    ]


def _told(page: SeasonPage, sheet: BoompjeView, number: int, form: EntryForm) -> Message:
    """In words, with players by seat: a dispute's text is not erased along with a name."""
    caught = [{"member": one.member, "dames": 0, "count": one.count} for one in form.caught or () if one.count]
    entry = msgspec.convert(msgspec.to_builtins(form) | {"caught": caught}, WrittenEntry)
    seats = {seat.member: page.localizer.say(say("seat {seat}", seat=nth)) for nth, seat in enumerate(sheet.seats, 1)}
    tariff = get_season_facts(page.access).rules.tariff
    known = entry.kind or entry.contract in tariff.by_id
    during = tariff.by_id.get(entry.during or "")
    details = [
        headline(called(tariff, entry) if known else entry.contract or "", entry, seats),
        *([say("bid {bid}", bid=entry.bid)] if entry.bid else []),
        *([say("{tricks} tricks", tricks=entry.tricks)] if entry.tricks is not None else []),
        *([say("lost by {members}", members=tuple(seats.get(one, "?") for one in entry.lost))] if entry.lost else []),
        *([say("{name} sat out", name=seats.get(entry.sat_out, "?"))] if entry.sat_out else []),
        *filter(None, [entry.scores, during and name_of(during), entry.note]),
    ]
    return say("({number}) {line}.", number=number, line=tuple(details))
