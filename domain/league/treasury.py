"""What the kassier keeps beside the entries of the kas."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from domain.core.facts import Recorded
from domain.core.mentions import texts_named
from domain.core.refusals import NotFound

if TYPE_CHECKING:
    from domain.league.events import treasury as t


class Treasury(Struct, frozen=True, dict=True):
    statements: tuple[t.StatementImported, ...] = ()
    movements: Mapping[int, Recorded[t.MovementImported]] = {}
    outcomes: Mapping[int, t.MovementMatched | t.MovementSetAside] = {}  # by movement
    balances: Mapping[dt.date, int] = {}
    sign_offs: tuple[Recorded[t.AuditSigned], ...] = ()

    def movement(self, number: int) -> t.MovementImported:
        if number not in self.movements:
            raise NotFound("not_found", "There is no movement {movement}.", movement=number)
        return self.movements[number].data

    @cached_property
    def bank_texts(self) -> frozenset[str]:
        """The ids of all that the bank said with its movements."""
        return frozenset(text.text_id for one in self.movements.values() for text in texts_named(one.data))

    def has_statement_of(self, date: dt.date) -> bool:
        return any(one.since <= date <= one.through for one in self.statements)
