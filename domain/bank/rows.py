"""Recognising a file's rows among the movements that were imported before, perhaps from another format."""

import datetime as dt
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple
from unicodedata import normalize

from domain.bank.account import member_with_reference
from domain.bank.events import MovementImported
from domain.bank.file import BankFile, BankRow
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


class Known(NamedTuple):
    season: str
    movement: int


def details_in(file: BankFile, club: Club) -> list[Details]:
    layout = sha256(ascii(sorted(file.headings.items())).encode()).hexdigest()[:8]
    return [
        Details(
            row.date,
            row.amount,
            _member_in(row, club),
            _tidy(row.counterparty),
            _tidy(row.counterparty_account),
            _tidy(row.message),
            layout,
            _tidy(row.bank_id or ""),
        )
        for row in file.rows
    ]


def _member_in(row: BankRow, club: Club) -> int | None:
    """How a transfer with the references of several is shared is for the kassier to say."""
    members = {member_with_reference(club.id, digits, club.members) for digits in row.references} - {None}
    return members.pop() if len(members) == 1 else None


def recognise(rows: Sequence[Details], books: Iterable[SeasonTexts], club: Club) -> dict[int, Known]:
    stored = {
        Known(book.season.id, number): details_of(record.data, book.read)
        for book in books
        for number, record in book.season.treasury.movements.items()
    }
    return recognise_among(rows, stored, club)


def recognise_among(rows: Sequence[Details], movements: Mapping[Known, Details], club: Club) -> dict[int, Known]:
    """By the index of a row. A movement answers for one row only, so two equal transfers stay two."""
    stored: dict[tuple[dt.date, int], dict[Known, Details]] = defaultdict(dict)
    for key, movement in movements.items():
        stored[movement.date, movement.amount][key] = movement
    known: dict[int, Known] = {}
    for same in (operator.eq, _same_payer, _could_be):
        for index, row in enumerate(rows):
            free, readings = stored[row.date, row.amount], _readings(row, club)
            fitting = (key for key, one in free.items() if any(same(one, reading) for reading in readings))
            if index not in known and (found := next(fitting, None)):
                known[index] = found
                del free[found]
    return known


def _readings(row: Details, club: Club) -> list[Details]:
    """A row that was imported during a merge has the other's number, also after that merge is undone."""
    numbers = [row.member]
    for number in numbers:
        numbers += [one for one in (club.members[number].was_merged_into if number else ()) if one not in numbers]
    return [row._replace(member=number) for number in numbers]


def _same_payer(one: Details, other: Details) -> bool:
    """These go first: a movement whose texts were erased would fit any row."""
    return bool(one.counterparty and other.counterparty) and _could_be(one, other)


def _could_be(one: Details, other: Details) -> bool:
    """Whether nothing tells two movements of one day and amount apart."""
    if one.layout == other.layout:
        if one.bank_id and other.bank_id:
            return one.bank_id == other.bank_id
        if one.member != other.member or _differ(one.message, other.message):
            return False
    if _differ(one.member, other.member):
        return False
    if one.counterparty_account and other.counterparty_account:
        return one.counterparty_account == other.counterparty_account
    # Formats cut a name off at different lengths.
    shorter, longer = sorted((_letters(one.counterparty), _letters(other.counterparty)), key=len)
    return longer.startswith(shorter)


def _differ(one: object, other: object) -> bool:
    return bool(one and other) and one != other


def details_of(movement: MovementImported, read: Callable[[TextRef | None], str | None]) -> Details:
    texts = movement.counterparty, movement.counterparty_account, movement.message, movement.bank_id
    name, account, message, bank_id = (read(text) or "" for text in texts)
    return Details(movement.date, movement.amount, movement.member, name, account, message, movement.layout, bank_id)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", name.casefold())))


def _tidy(text: str) -> str:
    """The kassier cannot mend a bank's text, so nothing in it is refused."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())[:MAX_REMARK]
