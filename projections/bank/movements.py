"""The bank's movements, beside the book."""

import re
from collections.abc import Iterable
from functools import cached_property

from domain.bank import matching
from domain.bank.events import MovementImported, MovementSetAside
from domain.core.glossary import Amount, Date, Member, Position, Reason
from domain.season.state import Season
from projections.core.localizer import Localizer, name_order
from projections.core.views import View
from projections.kas.book import EntryView, EntryViews
from projections.kas.proofs import Comparison, bank_comparisons


class MovementView(View, frozen=True):
    """`amount` is signed. `member` is whose entry it is, or whose reference it carries; `suggested` goes by name.

    `event` is its position, for erasing its texts. One that is `set_aside` stays `open`, and the audit ignores it.
    """

    movement: int
    date: Date
    amount: Amount
    status: matching.Status
    member: Member | None
    suggested: int | None
    counterparty: str | None
    counterparty_account: str | None
    message: str | None
    entries: tuple[int, ...]
    set_aside: bool
    reason: Reason | None
    event: int


class MovementReceipt(MovementView, frozen=True):
    position: Position


class BankView(View, frozen=True):
    """`unmatched` are the book's transfers that no movement answers to."""

    movements: list[MovementView]
    unmatched: list[EntryView]
    balances: list[Comparison]
    position: Position


class Payers:
    """Suggests a member for a name as a bank writes it: in capitals, surname first, shortened, or as a couple."""

    def __init__(self, localizer: Localizer) -> None:
        self._localizer = localizer

    def transfer(self, movement: MovementImported) -> matching.Transfer:
        payer = self.suggest(self._localizer.text(movement.counterparty), self._localizer.text(movement.message))
        return matching.Transfer(movement.movement, movement.date, movement.amount, movement.member, payer)

    def suggest(self, counterparty: str | None, message: str | None) -> int | None:
        """A name in the message comes first: people pay for each other."""
        for text, by_initial in ((message, False), (counterparty, False), (counterparty, True)):
            words = _words(text or "")
            fitting = [member for member, name in self._names.items() if _fits(name, words, by_initial)]
            if len(fitting) == 1:
                return fitting[0]
        return None

    @cached_property
    def _names(self) -> dict[int, set[str]]:
        return {member: _words(name) for member, name in self._localizer.names().items()}


def movement_views(season: Season, numbers: Iterable[int], localizer: Localizer) -> list[MovementView]:
    matches, payers, views = matching.matches(season), Payers(localizer), []
    for number in numbers:
        movement, match = season.treasury.movement(number), matches.get(number)
        aside = outcome if isinstance(outcome := season.treasury.outcomes.get(number), MovementSetAside) else None
        entries = match.entries if match else ()
        counterparty, message = localizer.text(movement.counterparty), localizer.text(movement.message)
        views.append(
            MovementView(
                movement=number,
                date=movement.date,
                amount=movement.amount,
                status=matching.status(match),
                member=getattr(season.entries[entries[0]].data, "member", None) if entries else movement.member,
                suggested=None if match else movement.member or payers.suggest(counterparty, message),
                counterparty=counterparty,
                counterparty_account=localizer.text(movement.counterparty_account),
                message=message,
                entries=entries,
                set_aside=aside is not None,
                reason=localizer.text(aside.note) if aside else None,
                event=season.treasury.movements[number].position,
            )
        )
    return views


def bank_view(season: Season, position: int, localizer: Localizer) -> BankView:
    movements = sorted(movement_views(season, season.treasury.movements, localizer), key=lambda one: one.date)
    views = EntryViews(season, localizer)
    unmatched = sorted((views[entry] for entry in matching.unmatched_entries(season)), key=lambda one: one.date)
    return BankView(movements, unmatched, bank_comparisons(season), position)


def _words(text: str) -> set[str]:
    return {name_order(word)[0] for word in re.findall(r"[\w'’]+", text)} - {""}


def _fits(name: set[str], words: set[str], by_initial: bool) -> bool:
    missing = name - words
    if by_initial and len(missing) == 1 < len(name):
        return min(missing)[0] in words
    return bool(name) and not missing
