"""A season's rules as members read them. The rules page, the printed tariff and a correction's preview share this."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never, cast

from domain.core.messages import Message, Money, say, say_count
from domain.season.rules import NO_DEADLINE, CountBy, Counting, Leftover, RankBy, Seating, Ties, Title
from domain.wiezen.entries import PENALTY_NAMES
from domain.wiezen.presets import name_of
from domain.wiezen.tariff import (
    DAMES_ID,
    TRICKS,
    CatchesContract,
    Contract,
    FlatContract,
    FreeContract,
    PassContract,
    Price,
    TricksContract,
)
from projections.season.rules.view import Rules

CHOICES: dict[str, dict[Ties | Seating | Leftover | Counting | CountBy | RankBy | Title | bool, Message]] = {
    "ties": {"share": say("Share the points"), "higher": say("Each gets the higher points")},
    "seating": {
        "spread": say("So that everyone meets everyone"),
        "lot": say("By plain lot"),
        "standings": say("By the standings: the leaders at table 1"),
    },
    "leftover": {"draw_out": say("They sit out, each in turn"), "five": say("They join a table as a fifth")},
    "counting": {"first": say("The first ones"), "best": say("The best ones"), "all": say("All of them")},
    "count_by": {"boompje": say("Single boompjes"), "day": say("Whole play days")},
    "rank_by": {"points": say("Points"), "score": say("Card score"), "average": say("Average points")},
    "title": {
        "tiebreak": say("A tiebreak is played"),
        "score": say("The higher card score wins"),
        "shared": say("The title is shared"),
    },
    "zero_sum": {True: say("Must add up to zero"), False: say("Need not add up to zero")},
}
LABELS = {
    "deals_per_boompje": say("Deals in a boompje"),
    "place_points": say("Points for the places"),
    "ties": say("Players with equal scores"),
    "zero_sum": say("Totals on paper"),
    "dame_cents": say("Price of a dame"),
    "rounds": say("Rounds on a play day"),
    "extra_rounds": say("Extra rounds for those who ask"),
    "sign_in_by": say("Sign in by"),
    "starts_at": say("Play starts at"),
    "seating": say("Drawing the tables"),
    "leftover": say("Players who are left over"),
    "deals_five": say("Deals at a table of five"),
    "place_points_five": say("Points for the places at a table of five"),
    "rank_by": say("The standings go by"),
    "counting": say("Which results count"),
    "count_by": say("Results are counted as"),
    "cap": say("How many count"),
    "minimum": say("Boompjes needed for a rank"),
    "title": say("With a tie for the title"),
    "tiebreak_deals": say("Deals in a tiebreak"),
}
FINES = {"fault": say("Revoke or other fault")} | {
    str(kind): PENALTY_NAMES[kind]
    for kind in ("missing_card", "miscount", "troel_unannounced", "trump_announced_early")
}


class Rule(NamedTuple):
    key: str
    name: Message
    value: Message


def settings(rules: Rules) -> list[Rule]:
    return [Rule(name, label, _value(rules, name)) for name, label in LABELS.items()]


def settings_in_force(rules: Rules) -> list[Rule]:
    """Without those that another setting makes pointless."""
    applies = {
        "dame_cents": has_contract(rules, DAMES_ID),
        "sign_in_by": rules.sign_in_by < NO_DEADLINE,
        "deals_five": rules.leftover == "five",
        "place_points_five": rules.leftover == "five",
        "count_by": rules.counting != "all",
        "cap": rules.counting != "all",
        "minimum": rules.minimum > 0,
        "tiebreak_deals": rules.title == "tiebreak",
        "zero_sum": not rules.zero_sum,
    }
    return [rule for rule in settings(rules) if applies.get(rule.key, True)]


def contracts(rules: Rules) -> list[Rule]:
    return [Rule(one.id, name_of(one), terms(one)) for one in rules.contracts if one.enabled]


def penalties(rules: Rules) -> list[Rule]:
    prices = cast(dict[str, int], rules.tariff["penalties"])
    fault = _each(prices["fault"])
    dearer: dict[int, list[Message]] = {}
    for contract in rules.contracts:
        if contract.enabled and contract.revoke is not None and contract.revoke != prices["fault"]:
            dearer.setdefault(contract.revoke, []).append(name_of(contract))
    for price, names in sorted(dearer.items()):
        fault = say("{sum}; {price} during {contracts}", sum=fault, price=price, contracts=tuple(names))
    values = {name: _each(prices[name]) for name in FINES}
    values |= {"fault": fault, "miscount": say("Both pay {price}, and the other two gain it", price=prices["miscount"])}
    listed = [Rule(name, FINES[name], value) for name, value in values.items() if offered(rules, name)]
    if offered(rules, "dame_withheld"):
        listed.append(Rule("dame_withheld", PENALTY_NAMES["dame_withheld"], say("Is charged all four dames")))
    return listed


def offered(rules: Rules, penalty: str) -> bool:
    """A penalty that is about one contract goes where that contract goes."""
    about = {"dame_withheld": DAMES_ID, "troel_unannounced": "troel"}.get(penalty)
    return about is None or has_contract(rules, about)


def has_contract(rules: Rules, id: str) -> bool:
    return any(contract.id == id and contract.enabled for contract in rules.contracts)


def changed_rules(before: Rules, after: Rules) -> list[tuple[Message, Message, Message]]:
    """The name of each rule that differs, with what it was and what it will be."""
    changes = []
    for part in (settings, contracts, penalties):
        old, new = ({rule.key: rule for rule in part(rules)} for rules in (before, after))
        for key, rule in (old | new).items():
            was, becomes = (side[key].value if key in side else say("Not played") for side in (old, new))
            if key in old and key in new and old[key].name != new[key].name:
                changes.append((say("Name"), old[key].name, new[key].name))
            if was != becomes:
                changes.append((rule.name, was, becomes))
    return changes


def terms(contract: Contract) -> Message:
    """What a contract is worth, in one line."""
    first, *others = _terms(contract)
    for other in others:
        first = say("{first}; {second}", first=first, second=other)
    return first


def _terms(contract: Contract) -> Iterator[Message]:
    match contract:
        case TricksContract():
            yield say("As a pair") if contract.side == 2 else say("Alone")
            yield say("{value}", value=tuple(map(price_in_words, contract.prices)))
            can_go_over = any((one.bid or 0) < TRICKS - (one.all is not None) for one in contract.prices)
            over, under = contract.over if can_go_over else 0, contract.under
            if over == under > 0:
                yield say("{step} for each trick over or short", step=over)
            elif over or under:
                yield say("{over} for each trick over, {under} for each trick short", over=over, under=under)
            if slams := tuple(dict.fromkeys(one.all for one in contract.prices if one.all is not None)):
                yield say("{value} for all 13", value=slams)
            if contract.needs_bidder:
                yield say("when lost, the bidder pays for both")
        case FlatContract():
            yield say("Up to {most} players at once", most=contract.most) if contract.most > 1 else say("Alone")
            yield say("{value}", value=tuple(map(price_in_words, contract.prices)))
            if contract.losses:
                yield say_count("not again after {count} loss", "not again after {count} losses", contract.losses)
        case CatchesContract():
            yield say("{things} to avoid, at {price} each", things=contract.count, price=contract.price)
            yield (
                say("paid to the three others")
                if contract.paid_to == "others"
                else say("paid to those who caught none")
            )
        case PassContract():
            yield (
                say("dealt again, and the next deal counts double")
                if contract.doubles
                else say("dealt again: no points")
            )
        case FreeContract():
            yield say("Any scores that add up to zero")
        case _:
            assert_never(contract)


def price_in_words(price: Price) -> Message:
    made = price.all if price.bid == TRICKS and price.all is not None else price.made
    value = say("{made} ({lost} when lost)", made=made, lost=price.when_lost)
    if price.when_lost == made:
        value = say("{value}", value=made)
    return (
        say("worth {value}", value=value)
        if price.bid is None
        else say("{bid} tricks: {value}", bid=price.bid, value=value)
    )


def _each(price: int) -> Message:
    return say("{price} to each of the three others", price=price)


def _value(rules: Rules, name: str) -> Message:
    value = getattr(rules, name)
    if name in CHOICES:
        return CHOICES[name][value]
    if name == "dame_cents":
        value = Money(value)
    return say("{value}", value=f"{value:%H:%M}" if name in ("starts_at", "sign_in_by") else value)
