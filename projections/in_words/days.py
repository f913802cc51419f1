from domain.league.events import days as e
from domain.messages import Message, Who, say


def in_words(event: object) -> Message | None:
    match event:
        case e.SeasonOpened():
            return say("“{name}” is started.", name=event.season)
        case e.DayAdded():
            return say("{date} is now a play day.", date=event.date)
        case e.DayMoved():
            return say("The play day of {date} is moved to {to}.", date=event.date, to=event.to)
        case e.DayCancelled():
            return say("The play day of {date} is cancelled.", date=event.date)
        case e.DayClosed():
            return say("The play day of {date} is closed.", date=event.date)
        case e.DayReopened():
            return say("The play day of {date} is open again.", date=event.date)
        case e.PlayerSignedIn():
            return say("{member} is signed in.", member=Who(event.member))
        case e.PlayerSignedOut():
            return say("{member} is signed out.", member=Who(event.member))
        case e.GuestAdmitted():
            return say("{member} plays this season as a guest.", member=Who(event.member))
        case e.TableFixed(table=None):
            return say("{member} no longer has a fixed table.", member=Who(event.member))
        case e.TableFixed():
            return say("{member} always sits at table {table}.", member=Who(event.member), table=event.table)
        case e.RoundDrawn():
            return say("Round {round} is drawn.", round=event.round)
        case e.PlayerDrawnOut():
            return say("{member} sits out round {round}.", member=Who(event.member), round=event.round)
        case e.RoundWithdrawn():
            return say("The draw of round {round} is withdrawn.", round=event.round)
        case e.TableAdded():
            return say("A table is added to round {round}.", round=event.round)
        case e.PlayersSwapped(players=(one, other)):
            return say("{one} and {other} have changed places.", one=Who(one), other=Who(other))
        case e.BulletinPublished():
            return say("The standings are published.")
    return None
