"""The audit: whether the kas is right, going by its own sums, the cash box and the bank."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Annotated

from domain.bank.matching import Bank
from domain.core.fields import about
from domain.core.glossary import Hash, Position
from domain.core.messages import SeasonTitle, say, say_count
from domain.kas.audit import Pin, Verdict
from domain.kas.book import Book
from domain.kas.windows import Period
from projections.core.views import View
from projections.kas import findings, proofs
from projections.kas.book import Window, window_view
from projections.kas.findings import Finding, Found, finding_views
from projections.kas.proofs import Comparison, DamesProof, KasProof
from projections.kas.reader import BookReader
from projections.kas.sign_offs import SignOff, sign_off_views

_CHANGED_AFTER_SIGN_OFF = "changed_after_sign_off"


class Audit(View, frozen=True):
    """`findings` are what looks wrong, and `unchecked` what has not been held against the cash box or the bank.

    The `verdict` is `clean` only without either. `reconciles` says no more than that the book agrees with itself.
    `taken_out` lists whatever was set aside, withdrawn or reversed, and does not weigh on the verdict.
    """

    findings: list[Finding]
    unchecked: list[Finding]
    verdict: Verdict
    reconciles: bool
    since: dt.date | None
    through: dt.date | None
    dames: DamesProof
    kas: KasProof
    cash_count: Comparison | None
    bank_balance: Comparison | None
    sign_offs: list[SignOff]
    position: Position
    hash: Hash
    taken_out: list[Finding]
    window: Window
    seasons: Annotated[tuple[Pin, ...], about("Every log that it read.")]


def audit_view(reader: BookReader, since: dt.date | None, through: dt.date | None) -> Audit:
    book, bank, period = reader.book, Bank(reader.book), reader.period(since, through)
    dames, kas = proofs.dames_proof(reader, period), proofs.kas_proof(book, period)
    count, balance = proofs.closing_count(book, period), proofs.closing_balance(bank, period)
    sign_offs = sign_off_views(reader)
    found = [
        *findings.in_sums(dames, kas),
        *findings.at_bank(bank, period, balance),
        *findings.in_counts(book, period, count),
        *findings.in_entries(reader, bank, period, balance),
        *findings.on_sheets(reader, period),
        *_after_sign_off(reader, sign_offs, Period(since or dt.date.min, through or dt.date.max)),
    ]
    unchecked = list(findings.unchecked(bank, period, count, balance))
    return Audit(
        findings=finding_views(found, reader),
        unchecked=finding_views(unchecked, reader),
        verdict=_verdict({one.code for one in (*found, *unchecked)}),
        reconciles=not (dames.difference or kas.difference),
        since=since,
        through=through,
        dames=dames,
        kas=kas,
        cash_count=proofs.cash_comparison(count) if count else None,
        bank_balance=balance,
        sign_offs=sign_offs,
        position=book.own.position,
        hash=book.own.hash,
        taken_out=finding_views(findings.taken_out(reader, bank, period), reader),
        window=window_view(reader),
        seasons=pins_of(book),
    )


def pins_of(book: Book) -> tuple[Pin, ...]:
    return tuple(Pin(one.season, one.position, one.hash, one.season not in book.ledgers) for one in book.all_ledgers)


def verdict_to_sign(audit: Audit) -> Verdict:
    """Signing again answers for what changed after an earlier signature."""
    return _verdict({one.code for one in (*audit.findings, *audit.unchecked)} - {_CHANGED_AFTER_SIGN_OFF})


def _verdict(codes: set[str]) -> Verdict:
    return "fails" if codes & findings.FAILURES else "findings" if codes else "clean"


def _after_sign_off(reader: BookReader, sign_offs: Sequence[SignOff], asked: Period) -> Iterator[Found]:
    book, ends = reader.book, [reader.period(one.since, one.through).through for one in sign_offs]
    for index, (signed, end) in enumerate(zip(sign_offs, ends, strict=True)):
        if any(later >= end for later in ends[index + 1 :]):
            continue  # it was signed again
        read = {pin.season for pin in signed.seasons if not pin.put_away}
        for ledger in book.all_ledgers:
            if ledger.season in read - book.ledgers.keys() and ledger.has_money(dt.date.min, end):
                message = say(
                    "Season {season} was put away after the auditors signed.", season=SeasonTitle(ledger.season)
                )
                yield Found(_CHANGED_AFTER_SIGN_OFF, message, season=ledger.season)
        if changes := sum(asked.has(one.date) for one in signed.later_changes):
            message = say_count(
                "{count} change reaches into a period that was signed.",
                "{count} changes reach into a period that was signed.",
                changes,
            )
            yield Found(_CHANGED_AFTER_SIGN_OFF, message)
