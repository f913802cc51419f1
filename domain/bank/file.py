"""A bank's own list of what moved on an account, as it was read from a file."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.uploads import Origin, Upload


class BankRow(NamedTuple):
    at: Origin
    date: dt.date  # on which the bank booked it
    amount: int  # cents; negative when money left the account
    counterparty: str = ""
    counterparty_account: str = ""
    message: str = ""
    references: tuple[str, ...] = ()  # the 12 digits of each structured reference in its text whose check holds
    bank_id: str | None = None  # the bank's own number for it, which no other row of the file has
    other_dates: tuple[dt.date, ...] = ()  # of its value or its order, under which another export may have listed it
    is_booking_date: bool = True  # false where the file does not say which of a movement's dates `date` is


@dataclass
class BankFile(Upload[BankRow]):
    """`opening` and `closing` are the bank's balance in cents at the end of a day, where the file gives it."""

    accounts: set[str] = field(default_factory=set)  # whose movements these are: IBANs without spaces
    currencies: set[str] = field(default_factory=set)
    closing: tuple[dt.date, int] | None = None
    opening: tuple[dt.date, int] | None = None
    headings: dict[str, str] = field(default_factory=dict)  # of a list: the one that each meaning was read from
    format: str = ""  # tells apart files that have no headings
