from domain.boston.events import BostonStarted
from domain.games import events as e
from domain.kratzen import events as k
from domain.kratzen.pot import francs
from domain.merge_words import merged, unmerged
from domain.messages import Message, Who, say


def in_words(event: object) -> Message | None:
    match event:
        case k.KratzenStarted() | BostonStarted():
            return say("“{name}” is started.", name=event.game)
        case e.GameNamed():
            return say("The game is called “{name}”.", name=event.name)
        case e.DealRecorded():
            return say("A deal is written on line {line}.", line=event.line)
        case e.LineCorrected():
            return say("Line {line} is corrected.", line=event.line)
        case k.StakesAnnounced():
            return say(
                "The ante is now {ante}, and the Pfloisch limit {limit}.",
                ante=francs(event.ante),
                limit=francs(event.pfloisch_limit),
            )
        case k.PlayerJoined():
            return say("{member} joins the table.", member=Who(event.member))
        case k.PlayerLeft():
            return say("{member} has left the table.", member=Who(event.member))
        case e.SeatMerged():
            return merged(event.member, event.into)
        case e.SeatUnmerged():
            return unmerged(event.member, event.into)
        case e.GameFinished():
            return say("The game is finished.")
        case e.GameReopened():
            return say("The game is open again.")
        case e.TransferPaid():
            return say("{payer} has paid {payee}.", payer=Who(event.payer), payee=Who(event.payee))
        case e.PaymentWithdrawn():
            return say(
                "The payment of {payer} to {payee} is taken back.", payer=Who(event.payer), payee=Who(event.payee)
            )
    return None
