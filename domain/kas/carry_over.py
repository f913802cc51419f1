"""Handing a kas on to a later season, and taking that back. Each writes to both seasons at once."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from domain.club.context import Context
from domain.core.facts import Event, Form, TextRef
from domain.core.fields import about
from domain.core.glossary import Reason
from domain.core.messages import say, say_count
from domain.core.refusals import Conflict, Impossible
from domain.kas import book
from domain.kas.entries import Balance, Carried, CarriedIn, CarriedOut, CarryTakenBack, PaymentRecorded
from domain.kas.recording import Dated, check_not_opened, next_entry
from domain.kas.slips import warn_if_counted
from domain.season.state import Season


class CarryOverForm(Dated, frozen=True):
    """`season` is the earlier season. `difference` carries what changed there after it was carried over."""

    season: Annotated[str, about("The earlier season's id.", "2025-2026")]
    difference: Annotated[bool, about("Carries only what changed there after it was carried over.")] = False


class TakeBackForm(Form, frozen=True):
    reason: Reason


def seasons_before(season: Season, others: Iterable[Season]) -> list[Season]:
    """The latest first."""
    earlier = (one for one in others if one.first_date < season.first_date)
    return sorted(earlier, key=lambda one: one.first_date, reverse=True)


def not_carried(season: Season, others: Iterable[Season]) -> list[Season]:
    return [one for one in seasons_before(season, others) if not book.carried_with(one, CarriedOut)]


def carry_over(
    earlier: Season, season: Season, context: Context, form: CarryOverForm, others: Sequence[Season] = ()
) -> tuple[Event, Event]:
    """One event for each season: what leaves the one is what enters the other."""
    if earlier.first_date >= season.first_date:
        raise Impossible("not_earlier", "Only an earlier season can be carried over.", field="season")
    target = book.carried_with(earlier, CarriedOut)
    if target is None:
        check_not_opened(season)
    elif target != season.id or not form.difference:
        raise Conflict(
            "already_carried",
            "{season} was already carried over into {target}.",
            field="season",
            season=earlier.id,
            target=target,
        )
    left = book.remainder(earlier)
    if target and not (left.cash or left.bank or left.owed):
        raise Conflict("no_change", "Nothing has changed in {season} since it was carried over.", season=earlier.id)
    default = max(context.today, season.first_date) if target else season.first_date
    entry, date = next_entry(season, context, form, default)
    # It must come last in the earlier book, or a running balance there would dip below zero.
    last = max([date, *(event.date for event in earlier.money()), *(day for day, _, _ in book.dames_owed(earlier))])
    balances = tuple(Balance(member, owed) for member, owed in left.owed.items())
    entering = CarriedIn(entry, date, earlier.id, left.cash, left.bank, balances)
    if target is None:
        _warn_of_haste(earlier, season, context, others)
        if left.cash:
            warn_if_counted(season, context, entering)
    return CarriedOut(len(earlier.entries) + 1, last, season.id, left.cash, left.bank, balances), entering


def carried_from(season: Season) -> str:
    if (earlier := book.carried_with(season, CarriedIn)) is None:
        raise Conflict("not_carried", "Nothing was carried over into this season.")
    return earlier


def take_back(earlier: Season, season: Season, context: Context, form: TakeBackForm) -> tuple[list[Event], list[Event]]:
    """The events of the earlier season, and of this one. What was booked here meanwhile stays here."""
    if carried_from(season) != earlier.id:
        raise Conflict("not_carried", "Nothing was carried over into this season.")
    if onward := book.carried_with(season, CarriedOut):
        raise Conflict("carried_onward", "This kas was carried on to {season}. Take that back first.", season=onward)
    if paid := sum(isinstance(one, PaymentRecorded) for one in book.in_force(season)):
        message = say_count(
            "{count} payment stays in this season, also if it was for an old debt.",
            "{count} payments stay in this season, also if they were for old debts.",
            paid,
        )
        context.warn("payments_stay", message)
    # A text is stored with one stream, so each season gets its own copy of the reason.
    return (
        _taken_back(earlier, CarriedOut, context.remark(form.reason)),
        _taken_back(season, CarriedIn, context.remark(form.reason)),
    )


def _taken_back(season: Season, direction: type[Carried], reason: TextRef) -> list[Event]:
    numbered = enumerate(book.carries(season, direction), len(season.entries) + 1)
    return [CarryTakenBack(entry, one.date, one.entry, None, reason) for entry, one in numbered]


def _warn_of_haste(earlier: Season, season: Season, context: Context, others: Sequence[Season]) -> None:
    to_go = sum(day.date >= context.today and day.closed_at is None for day in earlier.days.values())
    if to_go and not earlier.finished:
        message = say_count(
            "{season} still has {count} play day to go.",
            "{season} still has {count} play days to go.",
            to_go,
            season=earlier.id,
        )
        context.warn("season_not_over", message)
    if missing := len(earlier.missing_sheets()):
        message = say_count("{count} sheet is not in yet.", "{count} sheets are not in yet.", missing)
        context.warn("sheet_missing", message)
    if skipped := tuple(one.id for one in seasons_before(season, others) if one.first_date > earlier.first_date):
        context.warn("season_skipped", say("This skips {seasons}.", seasons=skipped))
