from domain.league.events import corrections as c
from domain.league.events import play as p
from domain.merge_words import merged, unmerged
from domain.messages import Message, Who, say
from domain.wiezen.entries import PENALTY_NAMES, Entry, Penalty
from domain.wiezen.presets import CLUB, name_of
from projections.league.entries import headline, written_entry


def in_words(event: object) -> Message | None:
    match event:
        case p.DealRecorded() | p.PenaltyRecorded() | c.LineInserted():
            return say(
                "“{line}” is written on the sheet of boompje {boompje}.", line=_line(event.entry), boompje=event.boompje
            )
        case p.TotalsRecorded() | c.TotalsReplaced():
            return say(
                "The totals of boompje {boompje} are now {scores}.", boompje=event.boompje, scores=event.totals.scores
            )
        case p.BoompjeFinished() | c.BoompjeRefinished():
            return say("Boompje {boompje} is finished.", boompje=event.boompje)
        case p.ScorekeeperChanged():
            return say("The sheet of boompje {boompje} is handed on.", boompje=event.boompje)
        case p.LinesHandedIn():
            return say("A phone has handed in its lines.")
        case p.PassRenewed():
            return say("The sheet of boompje {boompje} gets a new code.", boompje=event.boompje)
        case p.DamesNoted():
            return say("The dames of boompje {boompje} are noted.", boompje=event.boompje)
        case p.ResultImported():
            return say("A result of {member} is imported.", member=Who(event.member))
        case c.LineReplaced():
            return say(
                "Line {number} of boompje {boompje} now reads “{line}”.",
                number=event.line,
                boompje=event.boompje,
                line=_line(event.entry),
            )
        case c.LineVoided():
            return say("Line {number} of boompje {boompje} is struck.", number=event.line, boompje=event.boompje)
        case c.BoompjeVoided():
            return say("Boompje {boompje} is void.", boompje=event.boompje)
        case c.BoompjeRestored():
            return say("Boompje {boompje} counts again.", boompje=event.boompje)
        case c.BoompjeReopened():
            return say("Boompje {boompje} is reopened.", boompje=event.boompje)
        case c.SeatHandedOver(players=(one, other)):
            return say(
                "In boompje {boompje}, {other} takes the seat of {one}.",
                boompje=event.boompje,
                one=Who(one),
                other=Who(other),
            )
        case c.PlayerMerged():
            return merged(event.member, event.into)
        case c.PlayerUnmerged():
            return unmerged(event.member, event.into)
        case c.ImportUndone():
            return say("An import is undone.")
        case c.SeatCorrected(players=(one, other)):
            return say("{one} and {other} have changed places.", one=Who(one), other=Who(other))
        case c.DrawOutsCorrected():
            return say("Who sat out round {round} of {date} is corrected.", round=event.round, date=event.date)
        case c.RulesAmended():
            return say("The season's rules are changed.")
        case c.GuestCorrected(guest=True):
            return say("{member} plays this season as a guest.", member=Who(event.member))
        case c.GuestCorrected():
            return say("{member} is ranked this season.", member=Who(event.member))
        case c.ResultCorrected():
            return say("An imported result of {member} is corrected.", member=Who(event.member))
        case c.DisputeRaised():
            return say(
                "Dispute {dispute} is raised about boompje {boompje}.", dispute=event.dispute, boompje=event.boompje
            )
        case c.DisputeSettled():
            return say("Dispute {dispute} is settled.", dispute=event.dispute)
    return None


def _line(entry: Entry) -> Message:
    """An event does not hold its contract's name, so a club's own contract goes by its id."""
    if isinstance(entry, Penalty):
        what = PENALTY_NAMES[entry.kind]
    elif built_in := CLUB.by_id.get(entry.contract):
        what = name_of(built_in)
    else:
        what = say("{value}", value=entry.contract.replace("_", " ").capitalize())
    return headline(what, written_entry(entry), {})
