"""Recognising a file's rows among the movements that were imported before, perhaps from another format."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from domain.bank.account import member_with_reference
from domain.bank.events import MovementImported
from domain.bank.file import BankFile, BankRow
from domain.club.directory import bare_letters
from domain.club.state import Club
from domain.core.facts import MAX_REMARK, TextRef
from domain.season.state import Season


class SeasonTexts(NamedTuple):
    """A season, with the means to read its texts."""

    season: Season
    read: Callable[[TextRef | None], str | None]


class Details(NamedTuple):
    """A movement in plain words. What is unknown, or was erased, is empty."""

    date: dt.date
    amount: int
    member: int | None
    counterparty: str
    counterparty_account: str
    message: str
    layout: str
    bank_id: str
    shared_by: tuple[int, ...]
    other_dates: tuple[dt.date, ...]
    is_booking_date: bool

    @property
    def references(self) -> tuple[int, ...]:
        """The members whose references it carries."""
        return (self.member,) if self.member else self.shared_by


class Known(NamedTuple):
    season: str
    movement: int


def details_in(file: BankFile, club: Club) -> list[Details]:
    layout = sha256((file.format + ascii(sorted(file.headings.items()))).encode()).hexdigest()[:8]
    return [_details(row, layout, club) for row in file.rows]


def _details(row: BankRow, layout: str, club: Club) -> Details:
    found = (member_with_reference(club.id, digits, club.members) for digits in row.references)
    members = tuple(dict.fromkeys(filter(None, found)))
    member, shared_by = (members[0], ()) if len(members) == 1 else (None, members)
    name, account, message, bank_id = map(
        _tidy, (row.counterparty, row.counterparty_account, row.message, row.bank_id or "")
    )
    dates = row.other_dates, row.is_booking_date
    return Details(row.date, row.amount, member, name, account, message, layout, bank_id, shared_by, *dates)


def of_account(book: SeasonTexts, accounts: set[str]) -> Iterator[tuple[Known, Details]]:
    """Leaves out what came from another account's file, unless a member's reference shows it to be the club's."""
    treasury = book.season.treasury
    others = {
        one.last for one in treasury.statements if accounts and book.read(one.data.account) not in (None, *accounts)
    }
    for number, record in treasury.movements.items():
        if record.last not in others or record.data.member:
            yield Known(book.season.id, number), details_of(record.data, book.read)


def recognise(rows: Sequence[Details], movements: Mapping[Known, Details], club: Club) -> dict[int, Known]:
    """By the index of a row. A movement answers for one row only, so two equal transfers stay two."""
    stored: dict[tuple[dt.date, int], dict[Known, Details]] = defaultdict(dict)
    for key, movement in movements.items():
        for date in (movement.date, *movement.other_dates):
            stored[date, movement.amount][key] = movement
    known: dict[int, Known] = {}
    for same in (_identical, _same_payer, _same_day, _under_another_date):
        for index, row in enumerate(rows):
            near = (one for date in (row.date, *row.other_dates) for one in stored[date, row.amount].items())
            fitting = (key for key, one in near if same(one, row, club))
            if index not in known and (found := next(fitting, None)):
                known[index], movement = found, movements[found]
                for date in (movement.date, *movement.other_dates):
                    del stored[date, movement.amount][found]
    return known


def _identical(stored: Details, row: Details, club: Club) -> bool:
    return stored == row


def _same_payer(stored: Details, row: Details, club: Club) -> bool:
    """These go before the rest: a movement whose texts were erased would fit any row."""
    return bool(stored.counterparty and row.counterparty) and _same_day(stored, row, club)


def _same_day(stored: Details, row: Details, club: Club) -> bool:
    return stored.date == row.date and _could_be(stored, row, club)


def _under_another_date(stored: Details, row: Details, club: Club) -> bool:
    """One of the two files lists it under the day of its value or its order."""
    pairs = (stored, row), (row, stored)
    moved = any(not one.is_booking_date and one.date in other.other_dates for one, other in pairs)
    return moved and stored.layout != row.layout and _could_be(stored, row, club)


def _could_be(stored: Details, row: Details, club: Club) -> bool:
    """Whether nothing but a date tells two movements of one amount apart."""
    alike = stored.layout == row.layout
    if alike and stored.bank_id and row.bank_id:
        return stored.bank_id == row.bank_id
    if alike and stored.message and row.message and stored.message != row.message:
        return False
    # A stored movement may lack the member of its reference, who was added later.
    if stored.references and (alike or row.references) and _numbers(row, club).isdisjoint(stored.references):
        return False
    # One format has the IBAN, and another only the national number in it, or a word for none.
    number, whole = sorted((_national(stored.counterparty_account), _national(row.counterparty_account)), key=len)
    if number:
        return number == whole if alike else number in whole
    shorter, longer = sorted((bare_letters(stored.counterparty), bare_letters(row.counterparty)), key=len)
    if alike and shorter:
        return shorter == longer
    # Formats cut a name off at different lengths, turn it round, and add a title or an address.
    fewer, more = sorted((words_in(stored.counterparty), words_in(row.counterparty)), key=len)
    return bool(stored.references and row.references) or longer.startswith(shorter) or fewer <= more


def _national(account: str) -> str:
    return account.lstrip("0") if any(map(str.isdigit, account)) else ""


def words_in(text: str) -> set[str]:
    return set(map(bare_letters, re.findall(r"[\w'’]+", text))) - {""}


def _numbers(row: Details, club: Club) -> set[int]:
    """A row that was imported during a merge has the other's number, also after that merge is undone."""
    numbers = list(row.references)
    for number in numbers:
        numbers += [one for one in club.members[number].was_merged_into if one not in numbers]
    return set(numbers)


def details_of(one: MovementImported, read: Callable[[TextRef | None], str | None]) -> Details:
    texts = one.counterparty, one.counterparty_account, one.message, one.bank_id
    name, account, message, bank_id = (read(text) or "" for text in texts)
    more = one.shared_by, one.other_dates, one.is_booking_date
    return Details(one.date, one.amount, one.member, name, account, message, one.layout, bank_id, *more)


def _tidy(text: str) -> str:
    """The kassier cannot mend a bank's text, so nothing in it is refused."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:MAX_REMARK]
