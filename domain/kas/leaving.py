"""The account of someone who leaves the club."""

from domain.club.context import Context
from domain.club.members import Settlement
from domain.core.facts import Event
from domain.core.messages import Message, Money, Who, say
from domain.kas import recording
from domain.kas.book import book_of
from domain.kas.entries import IncomeRecorded
from domain.season.evolve import with_pending
from domain.season.state import Season


def settle_account(season: Season, context: Context, member: int, how: Settlement | None, note: str) -> list[Event]:
    owed = book_of(season, context).owed[member]
    if not owed or how == "keep":
        return []
    if how is None:
        context.warn("open_balance", open_balance(member, owed))
        return []
    if owed > 0 and how == "paid":
        return recording.record_payments(
            season, context, recording.PaymentsForm((recording.Share(member, owed),), note=note)
        )
    if owed > 0:
        return recording.waive_debt(season, context, recording.WaiverForm(member, owed, note))
    # Credit that is left to the club is paid back and given at once, so the cash stays as it is.
    gift = (
        []
        if how == "paid"
        else recording.record_in_kas(season, context, IncomeRecorded, recording.KasEntryForm(-owed, note))
    )
    return [
        *gift,
        *recording.record_refund(with_pending(season, gift), context, recording.PaymentForm(member, -owed, note=note)),
    ]


def open_balance(member: int, owed: int) -> Message:
    who, amount = Who(member), Money(abs(owed))
    if owed > 0:
        return say("{member} still owes {amount}.", member=who, amount=amount)
    return say("{member} has a credit of {amount}.", member=who, amount=amount)
