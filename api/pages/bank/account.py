"""The account that members transfer to."""

from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from domain.bank.account import BankAccountForm
from domain.core.messages import say
from service.bank import transfers
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/bank-account", Right.MONEY)
def show_bank_account(page: ClubPage) -> Reply:
    return page.render("bank/account.html", account=transfers.get_bank_account(page.access))


@pages.post("/bank-account", Right.MONEY)
def change_bank_account(page: ClubPage) -> Reply:
    form = page.form
    transfers.change_bank_account(
        page.access, BankAccountForm(form.optional_text("iban"), form.optional_text("holder"))
    )
    return page.redirect(page.address, say("The club's bank account is changed."))
