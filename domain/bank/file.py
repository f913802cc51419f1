"""A bank's own list of what moved on an account, as it was read from a file."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.messages import Caution
from domain.core.refusals import Flawed
from domain.core.uploads import Origin


class BankRow(NamedTuple):
    at: Origin
    date: dt.date
    amount: int  # cents; negative when money left the account
    counterparty: str
    counterparty_account: str
    message: str
    reference: str | None  # the 12 digits of a structured reference whose check holds
    bank_id: str | None  # the bank's own number for it, which no other row of the file has


@dataclass
class BankFile:
    """`opening` and `closing` are the bank's balance in cents at the end of a day, where the file gives it."""

    rows: list[BankRow] = field(default_factory=list)  # in the file's order
    accounts: set[str] = field(default_factory=set)  # whose movements these are: IBANs without spaces
    currencies: set[str] = field(default_factory=set)
    closing: tuple[dt.date, int] | None = None
    opening: tuple[dt.date, int] | None = None
    cautions: list[Caution] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)  # the heading that each meaning was read from


class ColumnsNeeded(Flawed):
    """Someone has to point at the columns. `columns` are those that were recognised."""

    headings: Sequence[str] = ()
    columns: dict[str, str]
