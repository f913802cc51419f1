"""Uploading a bank's file: its columns if they are not known, a preview, then the import."""

from base64 import b64encode
from dataclasses import replace

from api.imports.bank.reading import read_bank_file
from api.imports.files.sheet import MAX_BYTES
from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.bank.file import ColumnsNeeded
from domain.core.messages import say, say_count
from domain.core.refusals import Flawed
from domain.core.uploads import flaws_of
from service.bank import movements
from service.core.rights import Right

pages = Pages(IN_SEASON)

_MEANINGS = {
    "date": say("Date"),
    "amount": say("Amount"),
    "credit": say("Or: money in"),
    "debit": say("And: money out"),
    "counterparty": say("Name"),
    "message": say("Message"),
}


@pages.get("/kas/bank/import", Right.MONEY)
def ask_file(page: SeasonPage) -> Reply:
    return _show(page)


@pages.post("/kas/bank/import", Right.MONEY)
def upload_file(page: SeasonPage) -> Reply:
    content, form = page.form.chosen_or_carried_file(), page.form
    chosen = {meaning: heading for meaning in _MEANINGS if (heading := form.optional_text(f"column-{meaning}"))}
    try:
        file = read_bank_file(content, chosen)
    except ColumnsNeeded as refusal:
        shown = replace(page, refusal=refusal) if chosen else page
        return _show(shown, content, headings=refusal.headings, columns=refusal.columns | chosen)
    except Flawed as refusal:
        if not chosen:
            raise
        # The wrong column may have been pointed at, so the file is kept for another try.
        return _show(replace(page, refusal=refusal), content, headings=form.texts("heading"), columns=chosen)
    if not form.flag("confirmed"):
        answer = movements.take_statement(page.preview, file)
        return _show(page, content, answer=answer, headings=file.headings.values(), columns=file.headings)
    added = movements.take_statement(page.access, file).added
    notice = say_count("{count} movement is imported.", "{count} movements are imported.", added)
    return page.redirect(f"{page.base}/kas/bank", notice)


def _show(page: SeasonPage, content: bytes = b"", **values: object) -> Reply:
    return page.render(
        "bank/import.html",
        carried=b64encode(content).decode() if len(content) <= MAX_BYTES * 3 // 4 else None,
        meanings=_MEANINGS,
        problems=flaws_of(page.refusal),
        **{"answer": None, "headings": (), "columns": {}} | values,
    )
