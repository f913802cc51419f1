"""What was decided for a club where its rulebook is silent or unclear. Only those that its rules can meet are given."""

from collections.abc import Iterator

from domain.core.messages import Message, say
from domain.wiezen.tariff import DAMES_ID, FlatContract, PassContract, TricksContract
from projections.season.rules.sentences import has_contract
from projections.season.rules.view import Rules


def rulings(rules: Rules) -> list[Message]:
    return [*_of_deals(rules), *_of_days(rules), *_of_counting(rules), *_of_the_title(rules)]


def _of_deals(rules: Rules) -> Iterator[Message]:
    played = [contract for contract in rules.contracts if contract.enabled]
    yield say("Seat 1 deals first, and the deal moves on one seat each time.")
    if any(isinstance(one, TricksContract) and one.side == 1 for one in played):
        yield say("Who plays alone settles with each of the three others.")
    if any(isinstance(one, FlatContract) and one.most > 1 for one in played):
        yield say("Players who declare at once each settle with all three others. The tariff says how many may.")
    if has_contract(rules, "abondance") and has_contract(rules, "solo_slim"):
        yield say("A bid of all 13 tricks is no abondance, but solo-slim.")
    if any(isinstance(one, PassContract) for one in played):
        yield say("A pass is none of the boompje's deals, and the same dealer deals again. A penalty is never doubled.")
    if has_contract(rules, DAMES_ID):
        yield say("Two who catch two dames each both pay. A dame costs cash also when everyone caught one.")
    yield say(
        "A missing card costs the same in any contract. A miscount before the bidding is a redeal, without a line."
    )
    yield say(
        "A penalty ends the deal and takes its place, unless it is about an announcement. The table can say otherwise."
    )
    yield say("The number of deals in a boompje, and what equal scores earn, are set here: the rulebook gives neither.")
    yield say("If someone stands in, the result stays with the player whose seat it is.")


def _of_days(rules: Rules) -> Iterator[Message]:
    yield say("Play days can be moved, added or cancelled. A late sign-in is marked, not refused.")
    yield say("A guest plays and pays like anyone, and is not ranked.")
    yield say(
        "Who sits out goes in turn: volunteers first, then who sat out least that day, "
        "whose last turn was longest ago, "
        "who sat out least this season, and last the lot."
    )
    if rules.extra_rounds:
        yield say("In an extra round, who has the most boompjes sits out first, and it costs no turn.")
    if rules.seating == "spread":
        yield say("The draw looks for tables of players who have met least.")
    if rules.leftover == "five":
        yield say("At a table of five the dealer sits out and scores nothing. Its deals and points are set here.")


def _of_counting(rules: Rules) -> Iterator[Message]:
    if rules.counting == "best":
        yield say("The best results are the best by what the standings go by. Of two equal ones, the earlier counts.")
    if rules.minimum > 1:
        yield say("The minimum is of boompjes played, whether they count or not. Who stays below it has no rank.")


def _of_the_title(rules: Rules) -> Iterator[Message]:
    if rules.title == "score":
        yield say("The card score that settles the title is that of the boompjes that count. If level, it is shared.")
    if rules.title == "tiebreak":
        yield say(
            "In a tiebreak, a contender who is behind after the last deal is out, and those still level play on. "
            "Five or more play at several tables first. It earns no points."
        )
        yield say("A contender can forfeit, and the board can put the tiebreak off.")
    yield say("Players who are level share a prize.")
    if has_contract(rules, DAMES_ID):
        yield say("The damesvanger is counted over all boompjes but the tiebreak, also those that earn no points.")
