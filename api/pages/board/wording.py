"""The name of each type of event."""

from domain.messages import Message, say

_EVENT_NAMES = {
    "round.drawn": say("The table is drawn"),
    "table.added": say("The table is drawn"),
    "tiebreak.drawn": say("The table is drawn"),
    "round.withdrawn": say("The round is withdrawn"),
    "players.swapped": say("Players change places"),
    "deal.recorded": say("A deal is written down"),
    "tiebreak_deal.recorded": say("A deal is written down"),
    "penalty.recorded": say("A penalty is written down"),
    "totals.recorded": say("The paper totals are typed in"),
    "boompje.finished": say("The boompje is finished"),
    "boompje.refinished": say("The boompje is finished"),
    "scorekeeper.changed": say("The sheet is handed on"),
    "dames.noted": say("The kassier notes the dames"),
    "pass.renewed": say("The sheet gets a new code"),
    "day.moved": say("The day is moved"),
    "tiebreak.postponed": say("The day is moved"),
    "contender.forfeited": say("A contender forfeits"),
    "forfeit.withdrawn": say("A forfeit is taken back"),
    "line.replaced": say("A line is mended"),
    "line.voided": say("A line is struck"),
    "line.inserted": say("A line is inserted"),
    "totals.replaced": say("The paper totals are mended"),
    "boompje.voided": say("The boompje is made void"),
    "boompje.restored": say("The boompje is restored"),
    "boompje.reopened": say("The boompje is reopened"),
    "seat.corrected": say("The right player is seated"),
    "draw_outs.corrected": say("The draw-out is mended"),
    "rules.amended": say("The rules are changed"),
    "guest.corrected": say("A player's standing as guest is changed"),
    "player.merged": say("Two members are merged"),
    "player.unmerged": say("A merge is undone"),
    "seat.handed_over": say("The seat follows a merge of two members"),
    "import.undone": say("An import is undone"),
    "result.corrected": say("An imported result is mended"),
}


def event_name(type: str) -> Message:
    return _EVENT_NAMES.get(type, say("The sheet is changed"))
