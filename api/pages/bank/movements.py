"""The bank's movements and balances, beside the book."""

import datetime as dt

from api.pages.core.page import Reply
from api.pages.core.people import by_name
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.bank.matching import FORGOTTEN
from domain.bank.movements import BalanceForm, BookingForm, MatchForm, SetAsideForm
from domain.core.messages import say
from domain.core.refusals import Impossible
from domain.kas.recording import Share
from service.bank import movements, transfers
from service.core import feed
from service.core.rights import Right
from service.kas import accounts
from service.kas.reading import filed_in

pages = Pages(IN_SEASON)

_CANDIDATES = 12
_WAITING_SHOWN = 200


@pages.get("/kas/bank", Right.BANK)
def show_bank(page: SeasonPage) -> Reply:
    access = page.access
    account = transfers.get_bank_account(access.at(access.club))
    return page.render(
        "bank/movements.html",
        bank=movements.get_bank(access, through=dt.date.max),
        account=account,
        skip=max(0, page.query.optional_integer("skip") or 0),
        most=_WAITING_SHOWN,
        today=access.today(),
    )


@pages.post("/kas/bank/balances", Right.MONEY)
def note_balance(page: SeasonPage) -> Reply:
    movements.note_bank_balance(page.access, BalanceForm(page.form.money("balance"), date=page.form.date("date")))
    return page.redirect(f"{page.base}/kas/bank", say("The balance is noted."))


@pages.post("/kas/bank/balances/{date}/withdraw", Right.MONEY)
def withdraw_balance(page: SeasonPage, date: dt.date) -> Reply:
    page.ask(say("The audit will no longer use the balance of {date}.", date=date))
    movements.withdraw_bank_balance(page.access, date)
    return page.redirect(f"{page.base}/kas/bank", say("The bank's balance of {date} is withdrawn.", date=date))


@pages.get("/kas/bank/movements/{movement}", Right.BANK)
def show_movement(page: SeasonPage, movement: int) -> Reply:
    one = movements.get_movement(page.access, movement)
    near = movements.get_bank(page.access, since=one.date - FORGOTTEN, through=one.date + FORGOTTEN).unmatched
    same_way = [entry for entry in near if (entry.bank > 0) == (one.amount > 0)]
    noted = [entry for entry in same_way if entry.member and entry.member in (one.suggested, *one.shared_by)]
    rest = one.amount - sum(entry.bank for entry in noted)
    # A partner's part was probably noted right before or after.
    same_way.sort(
        key=lambda entry: (
            entry not in noted,
            entry.bank not in (one.amount, rest),
            abs(entry.entry - noted[-1].entry) if noted else abs(entry.date - one.date),
        )
    )
    partner = transfers.get_transfer(page.access, one.shared_by[1]) if one.shared_by else None
    return page.render(
        "bank/movement.html",
        movement=one,
        noted=noted,
        partner=partner,
        candidates=same_way[:_CANDIDATES],
        members=by_name(page, page.localizer.names()),
        categories=accounts.known_categories(page.access),
    )


@pages.post("/kas/bank/movements/{movement}/members", Right.MONEY)
def book_for_members(page: SeasonPage, movement: int) -> Reply:
    """One transfer may be for two members: the first gets what is not for the second."""
    form, amount = page.form, abs(movements.get_movement(page.access, movement).amount)
    shares = [Share(form.integer("member"), amount)]
    if form.optional_text("partner") or form.optional_text("amount"):
        part = form.money("amount")
        shares = [Share(shares[0].member, amount - part), Share(form.integer("partner"), part)]
    return _book(page, movement, BookingForm(members=tuple(shares)))


@pages.post("/kas/bank/movements/{movement}/entry", Right.MONEY)
def book_as_entry(page: SeasonPage, movement: int) -> Reply:
    form = page.form
    labels = form.optional_text("category"), form.optional_text("receipt")
    return _book(page, movement, BookingForm((), form.text("description"), *labels))


@pages.post("/kas/bank/movements/{movement}/cash", Right.MONEY)
def book_as_cash(page: SeasonPage, movement: int) -> Reply:
    return _book(page, movement, BookingForm(cash=True))


@pages.post("/kas/bank/movements/{movement}/match", Right.MONEY)
def match_movement(page: SeasonPage, movement: int) -> Reply:
    if not (entries := page.form.integers("entries")):
        raise Impossible("choice_needed", "Tick the entries that make up this movement.", field="entries")
    movements.match_movement(page.access, movement, MatchForm(tuple(entries)))
    return _in_book(page)


@pages.post("/kas/bank/movements/{movement}/set-aside", Right.MONEY)
def set_aside(page: SeasonPage, movement: int) -> Reply:
    movements.set_movement_aside(page.access, movement, SetAsideForm(page.form.text("reason")))
    return page.redirect(f"{page.base}/kas/bank", say("The movement is set aside."))


@pages.post("/kas/bank/movements/{movement}/reopen", Right.MONEY)
def reopen(page: SeasonPage, movement: int) -> Reply:
    movements.reopen_movement(page.access, movement)
    return page.redirect(page.address, say("The movement is open again."))


@pages.post("/kas/bank/movements/{movement}/erase", Right.BOARD)
def erase_texts(page: SeasonPage, movement: int) -> Reply:
    page.ask(say("The name, the account number and the message will be erased for good."))
    filed, number = filed_in(page.access, movement)
    feed.erase_remarks(filed, movements.get_movement(filed, number).event)
    return page.redirect(page.address, say("The name and the message are erased."))


def _book(page: SeasonPage, movement: int, body: BookingForm) -> Reply:
    movements.book_movement(page.access, movement, body)
    return _in_book(page)


def _in_book(page: SeasonPage) -> Reply:
    return page.redirect(f"{page.base}/kas/bank", say("The movement is in the book."))
