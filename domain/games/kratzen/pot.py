"""What goes into the pot and what comes out of it. All amounts are Rappen."""

from typing import TYPE_CHECKING

from msgspec import Struct

from domain.core.messages import Money
from domain.games.state import Amounts

if TYPE_CHECKING:
    from domain.games.kratzen.deals import Deal, KratzenRules


KRATZER_SHARES = 2


class Flow(Struct, frozen=True):
    """One deal's money. `stake` is what was played for: the pot after the antes."""

    antes: Amounts
    stake: int
    payouts: Amounts
    pay_ins: Amounts

    def score(self, member: int) -> int:
        return self.payouts.get(member, 0) - self.antes.get(member, 0) - self.pay_ins.get(member, 0)


def flow(rules: "KratzenRules", deal: "Deal", pot: int) -> Flow:
    ante_due = rules.ante_when == "every_deal" or pot < deal.ante * len(deal.players)
    antes = dict.fromkeys(deal.players, deal.ante) if ante_due else {}
    stake = pot + sum(antes.values())
    if deal.play is None:
        return Flow(antes, stake, {}, {})
    won, lost = deal.play.won, deal.play.lost
    # The Kratzer gets double, and pays double.
    weight = dict.fromkeys(won + lost, 1) | {deal.play.kratzer: KRATZER_SHARES}
    shares = sum(weight[member] for member in won)
    payouts = {member: stake * weight[member] // (shares * rules.rounding) * rules.rounding for member in won}
    return Flow(antes, stake, payouts, {member: stake * weight[member] for member in lost})


def pfloisch_can_fall(deal: "Deal", stake: int) -> bool:
    return stake < deal.pfloisch_limit


def split(pot: int, seats: tuple[int, ...], rounding: int) -> Amounts:
    """The last pot, handed out one unit at a time from seat 1 on."""
    each, over = divmod(pot // rounding, len(seats))
    return {member: (each + (seat < over)) * rounding for seat, member in enumerate(seats)}


def francs(rappen: int) -> Money:
    return Money(rappen, "CHF")
