from domain.league.events import money as e
from domain.league.events import treasury as t
from domain.messages import Message, Money, Who, say


def in_words(event: object) -> Message | None:
    match event:
        case e.PaymentRecorded():
            return say("{member} paid {amount}.", member=Who(event.member), amount=Money(event.amount))
        case e.RefundRecorded():
            return say("{member} got {amount} back.", member=Who(event.member), amount=Money(event.amount))
        case e.DebtWaived():
            return say("{member} is let off {amount}.", member=Who(event.member), amount=Money(event.amount))
        case e.MemberCharged():
            return say("{member} is charged {amount}.", member=Who(event.member), amount=Money(event.amount))
        case e.IncomeRecorded():
            return say("Income of {amount} is booked.", amount=Money(event.amount))
        case e.ExpenseRecorded():
            return say("An expense of {amount} is booked.", amount=Money(event.amount))
        case e.CashCounted():
            return say("The cash is counted: {amount}.", amount=Money(event.counted))
        case e.CarriedIn():
            return say("{season} is carried over.", season=event.season)
        case e.CarryTakenBack():
            return say("The carry-over is taken back.")
        case e.EntryReversed():
            return say("Entry {entry} is reversed.", entry=event.reverses)
        case e.MoneyEvent():
            return say("Entry {entry} is booked in the kas.", entry=event.entry)
        case t.StatementImported():
            return say("A bank statement is imported.")
        case t.MovementImported():
            return say("The bank has {amount} on {date}.", amount=Money(event.amount), date=event.date)
        case t.MovementMatched():
            return say("Movement {movement} is in the book.", movement=event.movement)
        case t.MovementSetAside():
            return say("Movement {movement} is set aside.", movement=event.movement)
        case t.MovementReopened():
            return say("Movement {movement} is open again.", movement=event.movement)
        case t.BankBalanceNoted():
            return say("The bank's balance on {date} is {amount}.", date=event.date, amount=Money(event.balance))
        case t.BankBalanceWithdrawn():
            return say("The bank's balance of {date} is withdrawn.", date=event.date)
        case t.AuditSigned():
            return say("The audit is signed.")
    return None
