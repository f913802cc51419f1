"""A bank's list of movements, from CSV or a workbook. What may be wrong, and is not proved, is asked about."""

import datetime as dt
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from api.imports.bank import balances, remarks, values
from api.imports.bank.balances import Running
from api.imports.bank.columns import AMOUNTS, MONEY, BankHeader, bank_header, is_data
from api.imports.files.kinds import read_sheets
from api.imports.files.sheet import Row, unreadable
from api.imports.files.values import Illegible, is_dash, is_negative, looks_like_date
from api.imports.table.cells import Cells, skip_sheets
from api.imports.table.columns import report
from api.imports.table.dates import without_season
from api.imports.table.remarks import is_total
from domain.bank.file import BankFile, BankRow
from domain.core.messages import Message, say
from domain.core.uploads import Choices

_OPEN_REFERENCE = re.compile(r"[^+*]*[+*]{3}[0-9/ ]*")
_NO_TEXT = (*MONEY, "date", "account", "counterparty_account", "number", "statement")


class _Line(NamedTuple):
    """The amount of `row` is without `debit`, which banks write with a minus or without."""

    row: BankRow
    debit: int
    balance: int | None


def read_lists(content: bytes, choices: Choices) -> BankFile:
    file, headers = BankFile(), [bank_header(one, choices.columns) for one in read_sheets(content, choices.sheet)]
    usable = [header for header in headers if not header.flaws]
    first = usable[0] if usable else max(headers, key=lambda header: len(header.fields))
    file.headings = {meaning: first.labels[index] for meaning, index in first.fields.items()}
    for header in usable or [first]:
        meanings = dict.fromkeys(header.also("details"), "details") | {at: one for one, at in header.fields.items()}
        report(header, meanings, file, lambda *_: False)
    if not usable:
        file.flaws += first.flaws
        return file
    dates = (row.cell(header.fields["date"]) for header in usable for row in header.body)
    reader = _Reader(file, without_season(dates, choices.date_order, first.sheet.separator == ",", file))
    for header in usable:
        reader.read(header)
    skip_sheets((header.sheet for header in headers if header.flaws), file)
    reader.prove()
    return file


class _Reader:
    def __init__(self, file: BankFile, read_date: Callable[[str], dt.date]) -> None:
        self._file, self._read_date = file, read_date
        self._lines: list[_Line] = []
        self._openings: list[tuple[dt.date | None, int]] = []
        self._closings: list[tuple[dt.date | None, int]] = []
        self._doubts: list[Message] = []  # asked about, unless the balances bear the reading out

    def read(self, header: BankHeader) -> None:
        _check_whole(header)
        in_money = [header.fields[meaning] for meaning in MONEY if meaning in header.fields]
        self._mark = values.decimal_mark(row.cell(index) for row in header.body for index in in_money)
        self._cents = partial(values.cents, decimal_mark=self._mark)
        self._header, self._details, self._dates = header, header.also("details"), header.also("date")
        self._unused = sorted(set(range(len(header.labels))) - {*header.fields.values(), *self._details, *self._dates})
        self._file.currencies.update(filter(None, map(header.currency_of, in_money)))
        self._read_above()
        moved = []
        for row in header.body:
            cells = Cells(self._file, header.origin(row), row, header.fields)
            if header.is_repeated_in(row) or self._is_balance(cells):
                continue
            if self._is_pending(cells) or self._is_remark(cells):
                cells.skip()
                continue
            cells.check_width(header.sheet, header.row)
            moved.append(row)
            self._read_movement(cells)
            named = cells.text("currency")[:20]
            beside = (values.currency_in(row.cell(index)) for index in in_money)
            self._file.currencies.update(filter(None, [values.currency(named) or named, *beside]))
            self._file.accounts.update(filter(None, [values.account(cells.text("account"))]))
        if "amount" in header.fields:
            self._doubts += self._doubtful_signs(moved)

    def prove(self) -> None:
        file, listed = self._file, self._signed()
        file.rows = [row for row, _ in listed]
        if file.flaws or not file.rows or len(file.accounts) > 1:
            return
        if not self._take_balances(listed):
            for doubt in self._doubts:
                file.warn("column_doubtful", doubt)

    def _take_balances(self, listed: Running) -> bool:
        """Whether they prove the movements, or else the kassier is told that they do not."""
        file, last = self._file, max(row.date for row, _ in listed)
        if broken := balances.breaks_in(listed):
            _report_break(file, listed, broken[0])
            return True
        opening = min(((day or dt.date.min, cents) for day, cents in self._openings), default=None)
        closing = max(((day or last, cents) for day, cents in self._closings), default=None)
        given = sum(balance is not None for _, balance in listed)
        if given:
            start, end = balances.span_of(listed)
            opening, closing = opening or start, closing if closing and closing[0] == last else end
        if opening and closing:
            if balances.adds_up(file, opening, [row for row in file.rows if row.date <= closing[0]], closing):
                day = dt.date.max if opening[0] == dt.date.min else opening[0]
                file.opening, file.closing = balances.before((day, opening[1]), file.rows), closing
            return given > 1 or bool(self._openings)
        file.closing = closing
        return False

    def _signed(self) -> Running:
        """A debit with the other sign than the rest is money that came back."""
        debits = [line for line in self._lines if line.debit]
        usual = -1 if 2 * sum(line.debit > 0 for line in debits) >= len(debits) else 1
        odd = [line.row for line in debits if line.debit * usual > 0]
        readings = [
            [(row._replace(amount=row.amount + sign * debit), balance) for row, debit, balance in self._lines]
            for sign in ((usual, -usual) if odd else (usual,))
        ]
        if odd:
            self._doubts.append(_sign_unsure(odd[0].at.row))
        return min(readings, key=lambda listed: len(balances.breaks_in(listed)))

    def _doubtful_signs(self, rows: list[Row]) -> Iterator[Message]:
        amount, direction = self._header.fields["amount"], self._header.fields.get("direction")
        signs = [(row, is_negative(row.cell(amount)), values.sign_of(row.cell(direction))) for row in rows]
        has_minus, says_in = any(minus for _, minus, _ in signs), any(said > 0 for _, _, said in signs)
        for row, minus, said in signs:
            if (said == (1 if minus else -1)) if has_minus else (says_in and not said):
                yield _sign_unsure(row.number)
                return
        if any(line.row.amount < 0 for line in self._lines):
            return
        # No money goes out, so a column of two marks may be what says that it does.
        described = (index for meaning, index in self._header.fields.items() if meaning == "details")
        for index in sorted({*self._unused, *self._details, *described} - self._header.picked.keys()):
            marks = {row.cell(index) for row in rows} - {"-"}
            words = index in self._unused and len(rows) > 2 and all(map(str.isalpha, marks))
            unknown = len(marks) == 2 and (words or all(len(mark) < 3 and not mark.isdecimal() for mark in marks))
            if unknown or any(values.sign_of(mark) < 0 for mark in marks):
                label = self._header.labels[index]
                yield say(
                    "Column “{column}” may say whether money came in or went out, but was not used.", column=label
                )

    def _read_above(self) -> None:
        """The lines above the headings can name the account, its currency and its balances."""
        header, file = self._header, self._file
        for row in header.sheet.rows[: header.index]:
            if label := remarks.balance_label(row):
                self._note_balance(label, remarks.amount_beside(row, self._mark))
            elif (day := remarks.date_of_balance(row)) and self._closings:
                self._closings[-1] = day, self._closings[-1][1]
            elif (
                len(row.cells) >= len(header.row.cells)
                and is_data(row)
                and looks_like_date(row.cell(header.fields["date"]))
            ):
                file.warn("rows_missing", say("Row {row} stands above the headings, and was not read.", row=row.number))
            elif not file.accounts and "account" not in header.fields:
                file.accounts.update(filter(None, [values.iban_in(" ".join(row.cells))]))
            file.currencies.update(filter(None, [remarks.currency_named(row)]))

    def _is_balance(self, cells: Cells) -> bool:
        """A payer may write “eindsaldo” too, but then the row has a payer."""
        row, amount = cells.row, next(filter(None, map(cells.text, AMOUNTS)), None)
        parties = (Row(0, [cells.text(meaning)]) for meaning in ("counterparty", "payee", "counterparty_account"))
        dated = cells.text("date")[:1].isdecimal() or looks_like_date(cells.text("date"))
        # A line that is labelled where the date belongs does not keep to the columns.
        in_columns = dated or (
            sum(map(bool, row.cells)) > 2 and not remarks.balance_label(Row(0, [cells.text("date")]))
        )
        if in_columns and any(one.cells[0] and not remarks.balance_label(one) for one in parties):
            return False
        if not (label := remarks.balance_label(row)):
            return False
        if dated and amount and not label.sure:
            self._doubts.append(say("Row {row} was read as a movement, but may be a balance.", row=row.number))
            return False
        if dated:
            with suppress(Illegible):
                label = label._replace(date=self._read_date(cells.text("date")))
        out = values.sign_of(cells.text("direction")) < 0 or (amount and amount == cells.text("debit"))
        figure = cells.text("balance") or amount or remarks.amount_beside(row, self._mark)
        self._note_balance(label, figure, bool(out))
        if dated and amount and not label.opens:
            self._doubts.append(say("Row {row} was read as a balance, but may be a movement.", row=row.number))
        return True

    def _note_balance(self, label: remarks.Label, figure: str | None, overdrawn: bool = False) -> None:
        if not (label.sure or label.date):
            return  # it may be that of the day of the download
        with suppress(Illegible):
            cents = self._cents(figure or "")
            (self._openings if label.opens else self._closings).append(
                (label.date, -abs(cents) if overdrawn else cents)
            )
            self._file.currencies.update(filter(None, [values.currency_in(figure or "")]))

    def _is_pending(self, cells: Cells) -> bool:
        said = any(remarks.says_pending(cells.row.cell(index)) for index in self._unused)
        return said or any(remarks.is_not_booked(cells.text(meaning)) for meaning in ("status", "date"))

    def _is_remark(self, cells: Cells) -> bool:
        """A total, a line of text, or a notice: a dated row with no amount in any column."""
        has_amount = any(map(cells.text, AMOUNTS))
        if not looks_like_date(cells.text("date")):
            return is_total(cells.row) or not (has_amount or is_data(cells.row))
        unused = (cells.row.cell(index) for index in self._unused if index not in self._header.picked)
        return not (
            has_amount
            or any(
                len(cell) < 16 and not re.fullmatch("[0-9]{6,}", cell) and values.looks_like_amount(cell)
                for cell in unused
            )
        )

    def _read_movement(self, cells: Cells) -> None:
        day, balance = cells.required("date", self._read_date), cells.optional("balance", self._cents)
        debit, credit = (
            None if is_dash(cells.text(x)) else cells.optional(x, self._cents) for x in ("debit", "credit")
        )
        if "amount" in cells.fields:
            amount = cells.required("amount", self._cents)
            if amount and (cells.optional("direction", values.direction) == -1 or (debit and not credit)):
                amount = -abs(amount)
            debit = None
        else:
            amount = cells.required("credit", self._cents) if debit is credit is None and cells.legible else credit or 0
        if day and amount is not None:
            self._lines.append(
                _Line(self._row(cells, day, amount, goes_out=bool(debit) or amount < 0), debit or 0, balance)
            )

    def _row(self, cells: Cells, day: dt.date, amount: int, goes_out: bool) -> BankRow:
        structured, free = cells.text("reference"), cells.text("message")
        details = [cells.text("details"), *map(cells.row.cell, self._details)]
        if re.fullmatch("[0-9]{3,11}", structured):
            structured = structured.zfill(12)  # a spreadsheet took it for a number
        figures = {cells.fields.get(meaning) for meaning in _NO_TEXT}
        texts = (cell for index, cell in enumerate(cells.row.cells) if index not in figures)
        references = values.references_in([structured, free, *texts])
        if not references and (structured or re.match(r"[+*]{3} ?[0-9]", free)):
            text = (structured or free)[:40]
            message = say("Row {row}: “{text}” is not a valid structured reference.", row=cells.at.row, text=text)
            self._file.warn("reference_invalid", message)
        names = [cells.text("counterparty"), cells.text("payee")][:: -1 if goes_out else 1]
        other_dates = set()
        for index in self._dates:
            with suppress(Illegible):
                other_dates.add(self._read_date(cells.row.cell(index)))
        return BankRow(
            cells.at,
            day,
            amount,
            next(filter(None, names), "") or next(filter(None, map(values.party_in, [*details, free])), ""),
            values.account(cells.text("counterparty_account")),
            free or structured or " ".join(filter(None, details)),
            references,
            _bank_id(cells, day),
            tuple(sorted(other_dates - {day})),
            bool(re.search("(?i)boek|book|buch|comptab", self._header.labels[cells.fields["date"]])),
        )


def _sign_unsure(row: int) -> Message:
    return say("Row {row}: it is not certain whether this money came in or went out.", row=row)


def _report_break(file: BankFile, listed: Running, row: BankRow) -> None:
    """Signs that the balances contradict are not for the kassier to accept. A gap is."""
    flipped = [(one._replace(amount=-one.amount) if one is row else one, balance) for one, balance in listed]
    if all(one.amount >= 0 for one, _ in listed) and len(balances.breaks_in(flipped)) < len(balances.breaks_in(listed)):
        message = say("The balance shows that this money went out. Point at the column that says so.")
        file.flaws.append(row.at.flaw("amount", "not_a_direction", message))
    else:
        message = say(
            "The balance in row {row} does not follow from the one before it, so movements may be missing.",
            row=row.at.row,
        )
        file.warn("rows_missing", message)


def _check_whole(header: BankHeader) -> None:
    """A download that broke off ends in the middle of a line."""
    if not (header.sheet.open_ended and header.body):
        return
    *before, last = header.body
    width = min((len(row.cells) for row in before if row.cell(header.fields["date"])), default=len(header.row.cells))
    is_footer = len(last.cells) == 1 and re.search("[a-z]{3}", last.cells[0])
    short = len(last.cells) < min(width, len(header.row.cells)) and not is_footer
    end = len(last.cells) - 1
    in_cents = [bool(re.search("[.,][0-9]{2}$", row.cell(end))) for row in header.body if row.cell(end)]
    lacks_cents = end in map(header.fields.get, AMOUNTS) and in_cents[-2:] == [True, False] and all(in_cents[:-1])
    if short or lacks_cents or _OPEN_REFERENCE.fullmatch(last.cells[end]):
        raise unreadable(say("The file is cut off. Download it from the bank again."), last.number)


def _bank_id(cells: Cells, day: dt.date) -> str | None:
    """A movement that is on no statement yet has no number, or only the start of one: “2026-”."""
    parts = [cells.text(meaning) for meaning in ("statement", "number") if meaning in cells.fields]
    if "number" not in cells.fields or not all(part.strip("0") and part[-1].isalnum() for part in parts):
        return None
    # Numbers start again each year, and a spreadsheet drops their leading zeros.
    return "/".join([str(day.year), *(part.lstrip("0") for part in parts)])
