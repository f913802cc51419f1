"""The proof that the kas is right. Each side of an equation is worked out separately."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from domain.league import kas
from domain.league.events import money as e
from domain.league.season import Season
from domain.messages import Message, Money, Who, say
from projections.league.kas_book import Purses, in_date_order, purses_view
from projections.league.statements import Statement
from projections.localizer import Localizer
from projections.views import View

_OPENINGS = ("opening", "carried_in")


class Finding(View, frozen=True):
    code: str
    detail: str
    boompje: int | None
    entry: int | None
    season: str | None


class DamesProof(View, frozen=True):
    """owed_before + charged = paid − refunded + waived + owed_after, where charged = dames × price."""

    owed_before: int
    dames: int
    price: int
    charged: int
    paid: int
    refunded: int
    waived: int
    owed_after: int
    difference: int


class KasProof(View, frozen=True):
    """opening + money_in − money_out = closing. `by_kind` gives the net of each kind of entry."""

    opening: Purses
    money_in: Purses
    money_out: Purses
    closing: Purses
    by_kind: dict[str, int]
    difference: int


class Audit(View, frozen=True):
    """What was carried in counts as there from the start, and what was carried out as still there at the end."""

    findings: list[Finding]
    reconciles: bool
    since: dt.date | None
    through: dt.date | None
    dames: DamesProof
    kas: KasProof
    position: int
    hash: str


class Period(NamedTuple):
    since: dt.date
    through: dt.date

    def has(self, date: dt.date) -> bool:
        return self.since <= date <= self.through


class _Found(NamedTuple):
    code: str
    message: Message
    boompje: int | None = None
    entry: int | None = None
    season: str | None = None  # the one that changed after it was carried over


def dames_proof(season: Season, statements: Mapping[int, Statement], period: Period) -> DamesProof:
    """The dames are counted on the sheets, the money in the kas, and what is owed on the statements."""
    lines = [line for one in statements.values() for line in one.lines if line.date <= period.through]
    before = sum(
        line.amount
        for line in lines
        if line.kind == "carried_in" or (line.date < period.since and line.kind != "carried_out")
    )
    after = sum(line.amount for line in lines if line.kind != "carried_out")
    dames = sum(count for date, _, count in kas.dames_owed(season) if period.has(date))
    moved: Counter[str] = Counter()
    for one in _postings(season, period):
        moved[one.heading] += sum(one.owed.values()) if one.heading == "waiver" else one.cash + one.bank
    price, paid, refunded, waived = season.rules.dame_cents, moved["payment"], -moved["refund"], -moved["waiver"]
    difference = before + dames * price - (paid - refunded + waived + after)
    return DamesProof(before, dames, price, dames * price, paid, refunded, waived, after, difference)


def kas_proof(season: Season, period: Period) -> KasProof:
    earlier: list[kas.Posting] = []
    in_period: list[kas.Posting] = []
    for event in season.money():
        one = kas.posting(season, event)
        if event.date <= period.through and one.heading != "carried_out":
            (earlier if event.date < period.since or one.heading in _OPENINGS else in_period).append(one)
    opening = purses_view(sum(one.cash for one in earlier), sum(one.bank for one in earlier))
    money_in = purses_view(sum(max(one.cash, 0) for one in in_period), sum(max(one.bank, 0) for one in in_period))
    money_out = purses_view(sum(max(-one.cash, 0) for one in in_period), sum(max(-one.bank, 0) for one in in_period))
    cash, bank = kas.purses(season, period.through)
    carried = [one for one in season.money() if isinstance(one, e.CarriedOut) and one.date <= period.through]
    closing = purses_view(cash + sum(one.cash for one in carried), bank + sum(one.bank for one in carried))
    by_kind: Counter[str] = Counter()
    for one in in_period:
        by_kind[one.heading] += one.cash + one.bank
    difference = opening.total + money_in.total - money_out.total - closing.total
    return KasProof(
        opening, money_in, money_out, closing, {kind: net for kind, net in by_kind.items() if net}, difference
    )


def findings(
    season: Season, earlier: Iterable[Season], period: Period, dames: DamesProof, book: KasProof, localizer: Localizer
) -> list[Finding]:
    """`earlier` are the seasons that were carried over into this one, directly or through another."""
    found = []
    if dames.difference:
        found.append(
            _Found("dames_unreconciled", say("The dames are off by {amount}.", amount=Money(dames.difference)))
        )
    if book.difference:
        found.append(_Found("kas_unreconciled", say("The kas is off by {amount}.", amount=Money(book.difference))))
    if book.closing.cash < 0:
        found.append(
            _Found(
                "cash_below_zero",
                say("The cash stands at {amount}: an entry is missing.", amount=Money(book.closing.cash)),
            )
        )
    found += [
        *_late_changes(season),
        *(change for one in earlier for change in _late_changes(one)),
        *_counts(season, period),
        *_sheets(season, period),
    ]
    return _views(found, localizer)


def late_changes(seasons: Iterable[Season], localizer: Localizer) -> list[Finding]:
    return _views((change for season in seasons for change in _late_changes(season)), localizer)


def _views(found: Iterable[_Found], localizer: Localizer) -> list[Finding]:
    return [Finding(one.code, localizer.say(one.message), one.boompje, one.entry, one.season) for one in found]


def _postings(season: Season, period: Period) -> Iterator[kas.Posting]:
    return (kas.posting(season, event) for event in season.money() if period.has(event.date))


def _late_changes(season: Season) -> Iterator[_Found]:
    if kas.carried_with(season, e.CarriedOut) is None:
        return
    left = kas.remainder(season)
    for member, owed in left.owed.items():
        message = say(
            "Since {season} was carried over, what {member} owes there has changed by {amount}.",
            season=season.id,
            member=Who(member),
            amount=Money(owed),
        )
        yield _Found("changed_after_carry_over", message, season=season.id)
    if left.cash or left.bank:
        message = say(
            "Since {season} was carried over, its cash has changed by {cash} and its bank by {bank}.",
            season=season.id,
            cash=Money(left.cash),
            bank=Money(left.bank),
        )
        yield _Found("changed_after_carry_over", message, season=season.id)


def _counts(season: Season, period: Period) -> Iterator[_Found]:
    reversed_entries, cash = kas.reversals(season), 0
    book = [record.data for record in in_date_order(season)]
    counts = [one for one in book if isinstance(one, e.CashCounted) and one.entry not in reversed_entries]
    # A later count has put right whatever came in behind an earlier one.
    last = next((one.entry for one in reversed(counts) if one.date <= period.through), None)
    for event in book:
        if isinstance(event, e.CashCounted) and period.has(event.date) and event.entry not in reversed_entries:
            if event.counted != event.expected:
                amount = Money(abs(event.counted - event.expected))
                message = (
                    say("The count of {date} was {amount} short.", date=event.date, amount=amount)
                    if event.counted < event.expected
                    else say("The count of {date} was {amount} over.", date=event.date, amount=amount)
                )
                yield _Found("count_differs", message, entry=event.entry)
            if cash != event.expected and event.entry == last:
                message = say(
                    "After the count of {date}, {amount} was booked on an earlier date. Count the cash again.",
                    date=event.date,
                    amount=Money(cash - event.expected),
                )
                yield _Found("count_outdated", message, entry=event.entry)
        cash += kas.posting(season, event).cash


def _sheets(season: Season, period: Period) -> Iterator[_Found]:
    for boompje in season.league_boompjes(period.through):
        if not period.has(boompje.date):
            continue
        if boompje.status == "open":
            message = say(
                "The sheet of boompje {boompje} ({date}) is not in yet.", boompje=boompje.number, date=boompje.date
            )
            yield _Found("sheet_missing", message, boompje.number)
        for caution in boompje.cautions:
            if caution.code == "dames_not_four":
                yield _Found(
                    caution.code,
                    say("Boompje {boompje}: {what}", boompje=boompje.number, what=caution.message),
                    boompje.number,
                )
