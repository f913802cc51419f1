"""Settling all finished games of one kind together."""

from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from domain.games.running_balance import BalancePaymentForm, Kind
from service.core.rights import Right
from service.games import listing


def pages_of(kind: Kind) -> Pages:
    pages, at = Pages(IN_CLUB), f"/games/totals/{kind}"

    @pages.get(at, Right.OWN)
    def show_running_balance(page: ClubPage) -> Reply:
        return page.render("games/running_balance.html", kind=kind, totals=listing.get_totals(page.access, kind))

    @pages.post(at + "/payments", Right.SETTLE)
    def pay_transfer(page: ClubPage) -> Reply:
        return pay(page, page.form.integer("amount"))

    @pages.post(at + "/parts", Right.SETTLE)
    def pay_part(page: ClubPage) -> Reply:
        return pay(page, page.form.money("amount") if kind == "kratzen" else page.form.integer("amount"))

    def pay(page: ClubPage, amount: int) -> Reply:
        paid = BalancePaymentForm(page.form.integer("payer"), page.form.integer("payee"), amount)
        listing.pay_balance(page.access, kind, paid)
        return page.redirect(page.base + at)

    @pages.post(at + "/payments/{payment}/withdraw", Right.SETTLE)
    def withdraw_payment(page: ClubPage, payment: int) -> Reply:
        listing.withdraw_balance_payment(page.access, kind, payment)
        return page.redirect(page.base + at)

    return pages
