"""A bank's list of movements, from CSV, a workbook or CODA."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from api.imports.bank import values
from api.imports.bank.coda import is_coda, read_coda
from api.imports.bank.columns import bank_header, columns_read
from api.imports.files.header import Header
from api.imports.files.kinds import check_size, read_sheets
from api.imports.files.sheet import unreadable
from api.imports.files.values import Illegible, full_date, is_dash, looks_like_date
from api.imports.files.vocabulary import letters
from api.imports.table.cells import Cells, skip_sheets
from api.imports.table.remarks import is_total
from domain.bank.file import BankFile, BankRow
from domain.core.messages import Caution, say
from domain.core.uploads import Upload, refusal_of

_AMOUNTS = ("amount", "debit", "credit")
_NOT_CARRIED_OUT = re.compile(
    "geweigerd|geannuleerd|inbehandeling|inuitvoering|refus|annul|encours|enattente|reject|declin|cancel|pending|abgelehnt"
)
_OUT = {"af", "d", "db", "debet", "debit", "s", "soll", "-"}
_IN = {"bij", "c", "cr", "credit", "h", "haben", "+"}
_LAST_BALANCE = re.compile("laatstesaldo|derniersolde|lastbalance|letztersaldo")
_OPEN_REFERENCE = re.compile(r"[^+*]*[+*]{3}[0-9/ ]*")


def read_bank_file(content: bytes, columns: Mapping[str, str] = {}) -> BankFile:
    """`columns` gives the heading of a meaning, for a bank whose headings are not known."""
    check_size(content)
    file = read_coda(content) if is_coda(content) else _read_lists(content, columns)
    times = Counter(row.bank_id for row in file.rows if row.bank_id)
    for index, row in enumerate(file.rows):
        if row.bank_id and times[row.bank_id] > 1:
            file.rows[index] = row._replace(bank_id=None)
    if repeated := [number for number, count in times.items() if count > 1]:
        message = say("The bank's number {number} is in this file more than once.", number=repeated[0][:40])
        file.cautions.append(Caution("bank_number_twice", message))
    return file


def _read_lists(content: bytes, columns: Mapping[str, str]) -> BankFile:
    sheets = read_sheets(content)
    headers, upload = bank_header(sheets, columns), Upload[BankRow]()
    file = BankFile(upload.rows, cautions=upload.cautions, headings=columns_read(headers[0]))
    balances = [balance for header in headers for balance in _read_list(header, upload, file)]
    if upload.flaws:
        raise refusal_of(upload.flaws)
    skip_sheets((one for one in sheets if all(header.sheet is not one for header in headers)), upload)
    _read_above(headers[0], file)
    if balances and len(balances) == len(file.rows) and len(file.accounts) <= 1:
        _follow_balances(file, balances)
    return file


def _read_list(header: Header, upload: Upload[BankRow], file: BankFile) -> list[int]:
    """Adds the rows, and gives the balance after each where there is a column for that."""
    _check_whole(header)
    in_money = [header.fields[meaning] for meaning in (*_AMOUNTS, "balance") if meaning in header.fields]
    mark = values.decimal_mark(row.cell(index) for row in header.body for index in in_money)
    read_cents, balances = partial(values.cents, decimal_mark=mark), []
    for row in header.body:
        cells = Cells(upload, header.origin(row), row, header.fields)
        if header.is_repeated_in(row):
            continue
        if _is_remark(cells) or _NOT_CARRIED_OUT.match(letters(cells.text("status"))):
            cells.skip()
            continue
        cells.check_width(header.sheet, header.row)
        day, amount = cells.required("date", full_date), _amount(cells, read_cents)
        if (balance := cells.optional("balance", read_cents)) is not None:
            balances.append(balance)
        if day and amount is not None:
            upload.rows.append(_row(cells, day, amount))
        named = letters(cells.text("currency")).upper()[:20] or cells.text("currency")[:20]
        beside = (values.currency_in(row.cell(index)) for index in in_money)
        file.currencies.update(filter(None, [values.currency_in(named.replace("EURO", "EUR")) or named, *beside]))
        file.accounts.update(filter(None, [values.account(cells.text("account"))]))
    remarks = (header.row.cell(index).partition("(")[2] for index in in_money)
    file.currencies.update(filter(None, map(values.currency_in, remarks)))
    return balances


def _check_whole(header: Header) -> None:
    """A download that broke off ends in the middle of a line."""
    if not (header.sheet.open_ended and header.body):
        return
    *before, last = header.body
    width = min((len(row.cells) for row in before if row.cell(header.fields["date"])), default=len(header.row.cells))
    is_footer = len(last.cells) == 1 and re.search("[a-z]{3}", last.cells[0])
    short = len(last.cells) < min(width, len(header.row.cells)) and not is_footer
    end = len(last.cells) - 1
    in_cents = [bool(re.search("[.,][0-9]{2}$", row.cell(end))) for row in header.body if row.cell(end)]
    lacks_cents = end in map(header.fields.get, _AMOUNTS) and in_cents[-2:] == [True, False] and all(in_cents[:-1])
    if short or lacks_cents or _OPEN_REFERENCE.fullmatch(last.cells[end]):
        raise unreadable(say("The file is cut off. Download it from the bank again."), last.number)


def _is_remark(cells: Cells) -> bool:
    """A total, or a line of text under the list."""
    dated = looks_like_date(cells.text("date"))
    return not dated and (is_total(cells.row) or not any(map(cells.text, _AMOUNTS)))


def _amount(cells: Cells, read: Callable[[str], int]) -> int | None:
    debit, credit = (None if is_dash(cells.text(side)) else cells.optional(side, read) for side in ("debit", "credit"))
    if "amount" not in cells.fields:
        if debit is None and credit is None and cells.legible:
            cells.required("credit", read)
        return (credit or 0) - abs(debit or 0)
    amount = cells.required("amount", read)
    goes_out = cells.optional("direction", _goes_out) or (debit and not credit)
    return -abs(amount) if amount and goes_out else amount


def _goes_out(text: str) -> bool:
    if (word := letters(text) or text) not in _OUT | _IN:
        raise Illegible("not_a_direction", say("“{text}” says neither debit nor credit.", text=text[:40]))
    return word in _OUT


def _row(cells: Cells, day: dt.date, amount: int) -> BankRow:
    structured, free, details = map(cells.text, ("reference", "message", "details"))
    if re.fullmatch("[0-9]{3,11}", structured):
        structured = structured.zfill(12)  # a spreadsheet took it for a number
    reference = values.reference_in(structured, free, details)
    if not reference and (structured or re.match(r"[+*]{3} ?[0-9]", free)):
        message = say(
            "Row {row}: “{text}” is not a valid structured reference.",
            row=cells.at.row,
            text=(structured or free)[:40],
        )
        cells.upload.cautions.append(Caution("reference_invalid", message))
    return BankRow(
        cells.at,
        day,
        amount,
        cells.text("counterparty"),
        values.account(cells.text("counterparty_account")),
        free or structured or details,
        (reference,) if reference else (),
        _bank_id(cells, day),
    )


def _bank_id(cells: Cells, day: dt.date) -> str | None:
    """A movement that is on no statement yet has no number, or only the start of one: “2026-”."""
    parts = [cells.text(meaning) for meaning in ("statement", "number") if meaning in cells.fields]
    if "number" not in cells.fields or not all(part.strip("0") and part[-1].isalnum() for part in parts):
        return None
    # Numbers start again each year, and a spreadsheet drops their leading zeros.
    return "/".join([str(day.year), *(part.lstrip("0") for part in parts)])


def _read_above(header: Header, file: BankFile) -> None:
    """The lines above the headings can name the account, and its last balance with a date."""
    day, balance = max((row.date for row in file.rows), default=None), None
    for row in header.sheet.rows[: header.index]:
        if label := next(filter(_LAST_BALANCE.search, map(letters, row.cells)), None):
            for value in row.cells:
                with suppress(Illegible):
                    if _LAST_BALANCE.match(label):
                        balance = values.cents(value)
                        file.currencies.update(filter(None, [values.currency_in(value)]))
                    else:
                        day = full_date(value)
                    break
        elif not file.accounts and "account" not in header.fields:
            file.accounts.update(filter(None, [values.iban_in(" ".join(row.cells))]))
    if day and balance is not None:
        file.closing = day, balance


def _follow_balances(file: BankFile, balances: Sequence[int]) -> None:
    """Each balance must follow from the one before it, whether the newest row comes first or last."""
    listed = list(zip(file.rows, balances, strict=True))
    orders = [sorted(order, key=lambda pair: pair[0].date) for order in (listed[::-1], listed)]
    breaks = [[row for (_, old), (row, new) in pairwise(order) if old + row.amount != new] for order in orders]
    order, broken = min(zip(orders, breaks, strict=True), key=lambda pair: len(pair[1]))
    if broken:
        message = say(
            "The balance in row {row} does not follow from the one before it, so movements may be missing.",
            row=broken[0].at.row,
        )
        file.cautions.append(Caution("rows_missing", message))
        return
    (first, after_first), (last, after_last) = order[0], order[-1]
    file.opening = first.date - dt.timedelta(1), after_first - first.amount
    file.closing = last.date, after_last
