"""Who owes what, and each member's statement."""

import datetime as dt

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import say
from domain.kas.entries import Method
from domain.kas.recording import PaymentForm, WaiverForm
from projections.bank.transfers import TransferView
from projections.core.localizer import name_order
from service.bank import transfers
from service.core.rights import Right
from service.kas import accounts, recording

pages = Pages(IN_SEASON)


@pages.get("/kas", Right.READ)
def show_accounts(page: SeasonPage) -> Reply:
    access, dames = page.access, accounts.get_dames(page.access)
    return page.render(
        "kas/accounts.html",
        dames=dames,
        accounts=sorted(dames.accounts, key=lambda row: name_order(page.localizer.who(row.member))),
        kas_state=accounts.get_kas_state(access),
        today=access.today(),
        days=accounts.collection_days(access),
    )


@pages.get("/kas/members/{member}", Right.READ)
def show_statement(page: SeasonPage, member: int) -> Reply:
    # It runs to the end of the book, so that nobody is asked for a debt that was paid in a later season.
    statement = accounts.get_statement(page.access, member, through=dt.date.max)
    transfer = transfers.get_transfer(page.access, member)
    return page.render(
        "kas/statement.html",
        statement=statement,
        transfer=transfer,
        code=code_image(transfer),
        today=page.access.today(),
    )


@pages.post("/kas/members/{member}/payments", Right.MONEY)
def record_payment(page: SeasonPage, member: int) -> Reply:
    recording.record_payment(page.access, _payment(page, member))
    return page.redirect(f"{page.base}/kas/members/{member}", say("The payment is recorded."))


@pages.post("/kas/members/{member}/refunds", Right.MONEY)
def record_refund(page: SeasonPage, member: int) -> Reply:
    recording.record_refund(page.access, _payment(page, member))
    return page.redirect(f"{page.base}/kas/members/{member}", say("The refund is recorded."))


@pages.post("/kas/members/{member}/waivers", Right.MONEY)
def waive_debt(page: SeasonPage, member: int) -> Reply:
    form = page.form
    recording.waive_debt(
        page.access, WaiverForm(member, form.money("amount"), form.text("reason"), date=form.date("date"))
    )
    return page.redirect(f"{page.base}/kas/members/{member}", say("The debt is waived."))


def code_image(transfer: TransferView) -> str | None:
    code = transfers.epc_code(transfer)
    return code.svg_data_uri(light="#fff", omitsize=True) if code else None


def _payment(page: SeasonPage, member: int) -> PaymentForm:
    form = page.form
    return PaymentForm(
        member, form.money("amount"), form.choice("method", Method), form.optional_text("note"), date=form.date("date")
    )
