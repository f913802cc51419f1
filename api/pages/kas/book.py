"""The kas book and its entries."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from api.pages.core.page import Reply
from api.pages.core.query_forms import keeps_query_form
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import say
from domain.core.refusals import Impossible
from domain.kas.entries import Method, Purse
from domain.kas.recording import CountForm, KasEntryForm, MoveForm, OpeningForm, ReversalForm
from projections.kas.book import EntryView, KasLine
from service.core.rights import Right
from service.kas import accounts, recording

pages = Pages(IN_SEASON)


class Row(NamedTuple):
    """One entry, or a day's run of payments, with the balances after `last`."""

    last: KasLine
    entries: int
    cash: int
    bank: int


@pages.get("/kas/book", Right.READ)
@keeps_query_form
def show_book(page: SeasonPage) -> Reply:
    query, each = page.query, page.query.flag("each")
    book = accounts.get_kas(
        page.access,
        since=query.optional_date("since"),
        through=query.optional_date("through"),
        after=query.optional_integer("after") or 0,
    )
    return page.render(
        "kas/book.html",
        book=book,
        rows=list(_rows(book.entries, each)),
        each=each,
        today=page.access.today(),
        kas_state=accounts.get_kas_state(page.access),
        categories=accounts.known_categories(page.access),
    )


@pages.post("/kas/book/opening", Right.MONEY)
def open_kas(page: SeasonPage) -> Reply:
    cash, bank = (page.form.optional_money(purse) for purse in ("cash", "bank"))
    if cash is None and bank is None:
        raise Impossible("field_empty", "Fill in the cash, the bank or both. Type 0 for an empty kas.", field="cash")
    body = OpeningForm(cash or 0, bank or 0, date=page.form.optional_date("date"))
    return _booked(page, recording.open_kas(page.access, body))


@pages.post("/kas/book/income", Right.MONEY)
def record_income(page: SeasonPage) -> Reply:
    return _booked(page, recording.record_income(page.access, _entry(page)))


@pages.post("/kas/book/expenses", Right.MONEY)
def record_expense(page: SeasonPage) -> Reply:
    return _booked(page, recording.record_expense(page.access, _entry(page)))


@pages.post("/kas/book/moves", Right.MONEY)
def move_money(page: SeasonPage) -> Reply:
    form = page.form
    body = MoveForm(form.money("amount"), form.choice("to", Purse), date=form.date("date"))
    return _booked(page, recording.move_money(page.access, body))


@pages.post("/kas/book/counts", Right.MONEY)
def count_cash(page: SeasonPage) -> Reply:
    form = page.form
    body = CountForm(form.money("counted"), form.optional_text("note"), date=form.date("date"))
    return _booked(page, recording.count_cash(page.access, body))


@pages.get("/kas/book/entries/{entry}", Right.READ)
def show_entry(page: SeasonPage, entry: int) -> Reply:
    return page.render("kas/entry.html", entry=accounts.get_entry(page.access, entry))


@pages.post("/kas/book/entries/{entry}/reverse", Right.MONEY)
def reverse_entry(page: SeasonPage, entry: int) -> Reply:
    body = ReversalForm(page.form.text("reason"), date=page.form.date("date"))
    recording.reverse_entry(page.access, entry, body)
    return page.redirect(f"{page.base}/kas/book/entries/{entry}", say("The entry is reversed."))


def base_showing(page: SeasonPage, date: dt.date) -> str:
    """The season whose window has this date, so that the kassier sees what was just booked."""
    return f"{page.base.rpartition('/')[0]}/{accounts.season_showing(page.access, date)}"


def _rows(lines: list[KasLine], each: bool) -> Iterator[Row]:
    def run_of(line: KasLine) -> object:
        return (line.date, line.description) if line.kind == "payment" and not (each or line.reverses) else line.entry

    for _, grouped in groupby(lines, run_of):
        run = list(grouped)
        yield Row(run[-1], len(run), sum(line.cash for line in run), sum(line.bank for line in run))


def _entry(page: SeasonPage) -> KasEntryForm:
    form = page.form
    return KasEntryForm(
        form.money("amount"),
        form.text("description"),
        form.choice("method", Method),
        form.optional_text("category"),
        form.optional_text("receipt"),
        date=form.date("date"),
    )


def _booked(page: SeasonPage, entry: EntryView) -> Reply:
    notice = say("Booked as entry {entry}. {what}.", entry=entry.entry, what=entry.description)
    return page.redirect(base_showing(page, entry.date) + "/kas/book", notice)
