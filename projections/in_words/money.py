from domain.league.events import money as e
from domain.messages import Message, Money, Who, say


def in_words(event: object) -> Message | None:
    match event:
        case e.PaymentRecorded():
            return say("{member} paid {amount}.", member=Who(event.member), amount=Money(event.amount))
        case e.RefundRecorded():
            return say("{member} got {amount} back.", member=Who(event.member), amount=Money(event.amount))
        case e.DebtWaived():
            return say("{member} is let off {amount}.", member=Who(event.member), amount=Money(event.amount))
        case e.IncomeRecorded():
            return say("Income of {amount} is booked.", amount=Money(event.amount))
        case e.ExpenseRecorded():
            return say("An expense of {amount} is booked.", amount=Money(event.amount))
        case e.CashCounted():
            return say("The cash is counted: {amount}.", amount=Money(event.counted))
        case e.EntryReversed():
            return say("Entry {entry} is reversed.", entry=event.reverses)
        case e.MoneyEvent():
            return say("Entry {entry} is booked in the kas.", entry=event.entry)
    return None
