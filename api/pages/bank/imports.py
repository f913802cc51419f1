"""Uploading a bank's file, in the same steps as the club's own spreadsheets."""

from typing import Any

from api.imports.bank.columns import BANK
from api.imports.operations import movements_in
from api.pages.core.page import Page, Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.imports import preview
from domain.bank.file import BankFile
from domain.core.messages import say, say_count
from domain.core.uploads import Choices
from projections.bank.imports import BankImport
from service.bank import movements
from service.core.rights import Right

pages = Pages(IN_SEASON)

_MEANINGS = {
    "date": say("Date"),
    "amount": say("Amount"),
    "credit": say("Money in"),
    "debit": say("Money out"),
    "direction": say("In or out (D/C)"),
    "balance": say("Balance after it"),
    "counterparty": say("Name"),
    "payee": say("Name of who is paid"),
    "counterparty_account": say("The other's account"),
    "message": say("Message"),
    "reference": say("Structured reference"),
    "details": say("Description"),
    "account": say("The club's account"),
    "currency": say("Currency"),
    "status": say("Booked or not"),
    "number": say("The movement's number"),
    "statement": say("The statement's number"),
}


def _shown(page: Page[Any], file: BankFile, choices: Choices, answer: BankImport | None) -> dict[str, object]:
    return {"reading": file}


_KIND = preview.Kind(
    "bank/import.html",
    {meaning: _MEANINGS[meaning] for meaning in BANK.meanings},
    movements_in,
    lambda access, file, _: movements.take_statement(access, file),
    _shown,
    lambda answer: say_count("{count} movement is imported.", "{count} movements are imported.", answer.added),
)


@pages.get("/kas/bank/import", Right.MONEY)
def ask_file(page: SeasonPage) -> Reply:
    return preview.ask(page, _KIND)


@pages.post("/kas/bank/import", Right.MONEY)
def upload_file(page: SeasonPage) -> Reply:
    return preview.upload(page, _KIND, f"{page.base}/kas/bank")


@pages.post("/kas/bank/imports/{number}/undo", Right.MONEY)
def undo_import(page: SeasonPage, number: int) -> Reply:
    page.ask(
        say(
            "All that this file brought in goes, and what was booked from it is reversed. "
            "Its names and messages are erased for good. You can import the file again."
        )
    )
    movements.undo_bank_import(page.access, number)
    again = [page.localizer.say(one.message) for one in page.warnings if one.code == "files_overlap"]
    return page.redirect(f"{page.base}/kas/bank", say("An import is undone."), again)
