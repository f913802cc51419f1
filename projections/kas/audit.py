"""The audit: whether the kas is right, going by its own sums, the cash box and the bank."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from domain.core.facts import Recorded
from domain.core.glossary import Hash, Position
from domain.core.messages import say_count
from domain.core.refusals import Impossible
from domain.kas.audit import Verdict
from domain.season.state import Season, SeasonEvent
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.kas import findings, proofs
from projections.kas.findings import Finding, Found, finding_views
from projections.kas.proofs import Comparison, DamesProof, KasProof, Period
from projections.kas.sign_offs import SignOff, sign_off_views
from projections.kas.statements import statements

_CHANGED_AFTER_SIGN_OFF = "changed_after_sign_off"


class Audit(View, frozen=True):
    """`findings` are what looks wrong, and `unchecked` what has not been held against the cash box or the bank.

    The `verdict` is `clean` only without either. `reconciles` says no more than that the book agrees with itself.
    What was carried in counts as there from the start, and what was carried out as still there at the end.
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


def period_of(since: dt.date | None, through: dt.date | None) -> Period:
    period = Period(since or dt.date.min, through or dt.date.max)
    if period.since > period.through:
        raise Impossible("invalid_period", "A period cannot end before it starts.", field="through")
    return period


def audit_view(
    records: Sequence[Recorded[SeasonEvent]],
    season: Season,
    earlier: Iterable[Season],
    since: dt.date | None,
    through: dt.date | None,
    localizer: Localizer,
) -> Audit:
    """`earlier` are the seasons that were carried over into this one, directly or through another."""
    period, accounts = period_of(since, through), statements(records, season, dt.date.max, localizer)
    dames, book = proofs.dames_proof(season, accounts, period), proofs.kas_proof(season, period)
    count, balance = proofs.closing_count(season, period), proofs.closing_balance(season, period)
    sign_offs = sign_off_views(season, accounts, localizer)
    found = [
        *findings.in_sums(dames, book),
        *findings.at_bank(season, period, balance),
        *findings.after_carry_over([season, *earlier]),
        *findings.in_counts(season, period, count),
        *findings.in_entries(season, period, balance, localizer),
        *findings.on_sheets(season, period),
        *_after_sign_off(sign_offs, period),
    ]
    unchecked = list(findings.unchecked(season, period, count, balance, book.closing.cash))
    return Audit(
        findings=finding_views(found, localizer),
        unchecked=finding_views(unchecked, localizer),
        verdict=_verdict({one.code for one in (*found, *unchecked)}),
        reconciles=not (dames.difference or book.difference),
        since=since,
        through=through,
        dames=dames,
        kas=book,
        cash_count=proofs.cash_comparison(count) if count else None,
        bank_balance=balance,
        sign_offs=sign_offs,
        position=records[-1].position,
        hash=records[-1].hash,
    )


def verdict_to_sign(audit: Audit) -> Verdict:
    """Signing again answers for what changed after an earlier signature."""
    return _verdict({one.code for one in (*audit.findings, *audit.unchecked)} - {_CHANGED_AFTER_SIGN_OFF})


def _verdict(codes: set[str]) -> Verdict:
    return "fails" if codes & findings.FAILURES else "findings" if codes else "clean"


def _after_sign_off(sign_offs: Sequence[SignOff], period: Period) -> Iterator[Found]:
    for index, signed in enumerate(sign_offs):
        signed_again = any(
            (later.through or dt.date.max) >= (signed.through or dt.date.max)
            and later.audited_position > signed.audited_position
            for later in sign_offs[index + 1 :]
        )
        if (changes := sum(period.has(one.date) for one in signed.later_changes)) and not signed_again:
            message = say_count(
                "{count} change reaches into a period that was signed.",
                "{count} changes reach into a period that was signed.",
                changes,
            )
            yield Found(_CHANGED_AFTER_SIGN_OFF, message)
