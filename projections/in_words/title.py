from domain.league.events import title as e
from domain.messages import Message, Who, say


def in_words(event: object) -> Message | None:
    match event:
        case e.SeasonFinished():
            return say("The season is finished.")
        case e.SeasonReopened():
            return say("The season is open again.")
        case e.TiebreakDrawn():
            return say("The tiebreak is drawn.")
        case e.TiebreakPostponed():
            return say("The tiebreak is put off to {date}.", date=event.date)
        case e.ContenderForfeited():
            return say("{member} gives up the tiebreak.", member=Who(event.member))
        case e.ForfeitWithdrawn():
            return say("The forfeit of {member} is taken back.", member=Who(event.member))
    return None
