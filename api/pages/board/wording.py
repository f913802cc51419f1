"""Events and rules, in words."""

from api.pages.play.rules import COUNTS, SEATING, TIES
from domain.messages import Message, Money, say
from domain.wiezen.entries import CONTRACT_NAMES
from domain.wiezen.tariff import AbondancePrice, FixedPrice, TrickPrice
from projections.league.rules import Rules

_EVENT_NAMES = {
    "round.drawn": say("The table is drawn"),
    "table.added": say("The table is drawn"),
    "tiebreak.drawn": say("The table is drawn"),
    "round.withdrawn": say("The round is drawn again"),
    "players.swapped": say("Players change places"),
    "deal.recorded": say("A deal is written down"),
    "tiebreak_deal.recorded": say("A deal is written down"),
    "penalty.recorded": say("A penalty is written down"),
    "totals.recorded": say("The paper totals are typed in"),
    "boompje.finished": say("The boompje is finished"),
    "boompje.refinished": say("The boompje is finished"),
    "scorekeeper.changed": say("The sheet is handed on"),
    "dames.noted": say("The kassier notes the dames"),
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
    "result.corrected": say("An imported result is mended"),
}


def event_name(type: str) -> Message:
    return _EVENT_NAMES.get(type, say("The sheet is changed"))


def changed_rules(before: Rules, after: Rules) -> list[tuple[Message, Message, Message]]:
    """The name of each setting that differs, with what it was and what it will be."""
    pairs = zip(_settings(before), _settings(after), strict=True)
    return [(name, old, new) for (name, old), (_, new) in pairs if old != new]


def _settings(rules: Rules) -> list[tuple[Message, Message]]:
    tariff = rules.tariff
    fines = tuple(getattr(tariff.penalties, name) for name in tariff.penalties.__struct_fields__)
    return [
        *((label, _plain(getattr(rules, name))) for name, label in COUNTS.items()),
        (say("Points for the places"), _plain(rules.place_points)),
        (say("Players with equal scores"), TIES[rules.ties]),
        (say("Price of a dame"), _plain(Money(rules.dame_cents, "EUR"))),
        (say("Drawing the tables"), SEATING[rules.seating]),
        (say("Play starts at"), _plain(f"{rules.starts_at:%H:%M}")),
        (say("Sign in by"), _plain(f"{rules.sign_in_by:%H:%M}")),
        *((name, _price(getattr(tariff, one))) for one, name in CONTRACT_NAMES.items() if one != "dames"),
        (say("Points for a dame"), _plain(tariff.dame_points)),
        (say("Penalties"), _plain(fines)),
    ]


def _plain(value: object) -> Message:
    return say("{value}", value=value)


def _price(price: TrickPrice | FixedPrice | AbondancePrice) -> Message:
    if not price.enabled:
        return say("Not played")
    if not isinstance(price, TrickPrice):
        return say("Won {won}; lost {lost}", won=price.made, lost=price.lost)
    return say(
        "Needs {target}; won {won} + {over} a trick; lost {lost} + {short} a trick; all tricks × {factor}",
        target=price.target,
        won=price.made_base,
        over=price.made_step,
        lost=price.lost_base,
        short=price.lost_step,
        factor=price.slam_factor,
    )
