"""Moving money. Nothing is edited: a mistake is reversed by a new entry."""

from domain.league.bases import money as bases
from domain.league.commands import money
from domain.league.events.money import ExpenseRecorded, IncomeRecorded, MoneyEvent
from domain.league.season import Season
from domain.refusals import Impossible
from projections.league.kas_book import EntryReceipt, PaymentList, PaymentView, entry_receipt, payment_views
from service.access import CommandResult
from service.league.seasons import SeasonAccess
from service.rights import Right, needs
from service.topics.league import SEASON
from service.transactions import Transaction


@needs(Right.MONEY)
def record_payment(access: SeasonAccess, body: money.PaymentForm) -> PaymentView:
    """Record a payment: part of a debt, all of it, or more."""
    shares = (money.Share(body.member, body.amount),)
    return record_payments(access, money.PaymentsForm(shares, body.method, body.note, date=body.date)).payments[0]


@needs(Right.MONEY)
def record_payments(access: SeasonAccess, body: money.PaymentsForm) -> PaymentList:
    """Record payments for several members at once. All are stored, or none."""
    done = access.write(
        bases.accounts(*(share.member for share in body.payments)),
        lambda season, context: money.record_payments(season, context, body),
    )
    after, numbers = done.after, [event.entry for event in done.written.events]
    return PaymentList(payment_views(after.state, numbers, after.position, after.localizer), None, after.position)


@needs(Right.MONEY)
def record_refund(access: SeasonAccess, body: money.PaymentForm) -> EntryReceipt:
    """Pay a member's credit back."""
    return _receipt(
        access.write(bases.accounts(body.member), lambda season, context: money.record_refund(season, context, body))
    )


@needs(Right.MONEY)
def waive_debt(access: SeasonAccess, body: money.WaiverForm) -> EntryReceipt:
    """Let a member off a debt."""
    return _receipt(
        access.write(bases.accounts(body.member), lambda season, context: money.waive_debt(season, context, body))
    )


@needs(Right.MONEY)
def reverse_entry(access: SeasonAccess, entry: int, body: money.ReversalForm) -> EntryReceipt:
    """Reverse a mistaken entry: a payment, or any other."""
    return _receipt(
        access.write(bases.entry(entry), lambda season, context: money.reverse_entry(season, context, entry, body))
    )


@needs(Right.MONEY)
def open_kas(access: SeasonAccess, body: money.OpeningForm) -> EntryReceipt:
    """Set the opening balance of a first season. A later one gets it by a carry-over."""
    return _receipt(access.write(bases.the_kas, lambda season, context: money.open_kas(season, context, body)))


@needs(Right.MONEY)
def record_income(access: SeasonAccess, body: money.KasEntryForm) -> EntryReceipt:
    """Book income other than dames."""
    return _receipt(
        access.write(bases.the_kas, lambda season, context: money.record_in_kas(season, context, IncomeRecorded, body))
    )


@needs(Right.MONEY)
def record_expense(access: SeasonAccess, body: money.KasEntryForm) -> EntryReceipt:
    """Book an expense."""
    return _receipt(
        access.write(bases.the_kas, lambda season, context: money.record_in_kas(season, context, ExpenseRecorded, body))
    )


@needs(Right.MONEY)
def move_money(access: SeasonAccess, body: money.MoveForm) -> EntryReceipt:
    """Take cash to the bank, or draw it out."""
    return _receipt(access.write(bases.the_kas, lambda season, context: money.move_money(season, context, body)))


@needs(Right.MONEY)
def count_cash(access: SeasonAccess, body: money.CountForm) -> EntryReceipt:
    """Record a cash count. Any difference from the book is booked."""
    return _receipt(access.write(bases.the_kas, lambda season, context: money.count_cash(season, context, body)))


@needs(Right.MONEY)
def carry_over(access: SeasonAccess, body: money.CarryOverForm) -> EntryReceipt:
    """Carry an earlier season's kas and open balances into this one, exactly once.

    They leave the earlier season, so that nobody can be asked twice. Its audit, and this one's, show any later change.
    """
    if body.season not in access.club.state.stream_ids(SEASON.name):
        raise Impossible("unknown_season", "The club has no such season.", field="season")

    def plan(tx: Transaction) -> None:
        earlier = tx.latest(access.other_stream(SEASON, body.season).stream)
        leaving, entering = money.carry_over(earlier.state, tx.latest(access.stream).state, access.context(tx), body)
        tx.add(earlier, [leaving])
        tx.add(access.stream, [entering])

    return _receipt(access.transact(bases.the_kas, plan))


def _receipt(done: CommandResult[Season]) -> EntryReceipt:
    return entry_receipt(done.after.state, done.event(MoneyEvent).entry, done.after.position, done.after.localizer)
