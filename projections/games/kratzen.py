"""The pot ledger."""

from domain.core import glossary
from domain.core.glossary import Ante, Dealer, PfloischLimit, Pot
from domain.core.messages import Message, Who, say
from domain.games.kratzen.deals import Deal, KratzenRules
from domain.games.kratzen.forms import KratzenDealForm, KratzenPassed, KratzenPlayed
from domain.games.kratzen.game import Kratzen, KratzenRow
from domain.games.kratzen.pot import KRATZER_SHARES, Flow, flow, francs, pfloisch_can_fall
from domain.games.state import dealer_in_turn
from projections.core.localizer import Localizer
from projections.core.views import View, Warnings
from projections.games.ledgers import GameAmount, GameLedger, GameLine, amount_views, ledger_fields, line_fields


class KratzenOutlook(View, frozen=True):
    """The next deal: what each antes, the pot after that, and what it costs to fail."""

    deal: glossary.Deal
    dealer: Dealer
    ante: Ante
    pot: Pot
    pfloisch_possible: bool
    kratzer_risks: int
    others_risk: int


class KratzenLedger(GameLedger, frozen=True):
    """Amounts are Rappen. `pot` is before the next antes. `last_pot` is how it was split at the finish."""

    rules: KratzenRules
    pot: Pot
    next_deal: KratzenOutlook | None
    last_pot: list[GameAmount]

    @property
    def last_pot_total(self) -> int:
        return sum(one.amount for one in self.last_pot)


class KratzenLine(GameLine, frozen=True):
    """`antes` and `pay_ins` go into the pot, and `payouts` come out of it. `played_for` is the pot after the antes."""

    entry: KratzenDealForm
    ante: Ante
    pfloisch_limit: PfloischLimit
    pot_before: int
    antes: list[GameAmount]
    played_for: int
    payouts: list[GameAmount]
    pay_ins: list[GameAmount]
    pot_after: int
    warnings: Warnings


def ledger(game: Kratzen, position: int, localizer: Localizer) -> KratzenLedger:
    return KratzenLedger(
        **ledger_fields(game, position, localizer),
        rules=game.rules,
        pot=game.pot,
        next_deal=None if game.finished else _outlook(game),
        last_pot=amount_views(game.pot_shares(), localizer) if game.finished else [],
    )


def line(game: Kratzen, row: KratzenRow, localizer: Localizer) -> KratzenLine:
    money = game.flow(row)
    return KratzenLine(
        **line_fields(row, localizer),
        explanation=localizer.say_all(_story(row.entry, money, row.pot)),
        entry=_form(row.entry),
        ante=row.entry.ante,
        pfloisch_limit=row.entry.pfloisch_limit,
        pot_before=row.pot_before,
        antes=amount_views(money.antes, localizer),
        played_for=money.stake,
        payouts=amount_views(money.payouts, localizer),
        pay_ins=amount_views(money.pay_ins, localizer),
        pot_after=row.pot,
        warnings=[localizer.warning(caution) for caution in game.cautions(row)],
    )


def _outlook(game: Kratzen) -> KratzenOutlook:
    money = flow(game.rules, game.next_deal, game.pot)
    return KratzenOutlook(
        deal=len(game.rows) + 1,
        dealer=dealer_in_turn(game.seats, game.last_row),
        ante=game.rules.ante if money.antes else 0,
        pot=money.stake,
        pfloisch_possible=pfloisch_can_fall(game.next_deal, money.stake),
        kratzer_risks=KRATZER_SHARES * money.stake,
        others_risk=money.stake,
    )


def _form(deal: Deal) -> KratzenDealForm:
    if (play := deal.play) is None:
        return KratzenPassed(dealer=deal.dealer)
    return KratzenPlayed(play.kratzer, play.won, play.lost, play.pfloisch, play.blind, dealer=deal.dealer)


def _story(deal: Deal, money: Flow, left: int) -> list[Message]:
    if (play := deal.play) is None:
        return [say("All passed. {pot} stays in the pot.", pot=francs(left))]
    kratzer, pot = Who(play.kratzer), francs(money.stake)
    if play.pfloisch:
        story = [say("Pfloisch: {member} must kratzen for {pot}, and all come along.", member=kratzer, pot=pot)]
    elif play.blind:
        story = [say("{member} kratzt blind for {pot}.", member=kratzer, pot=pot)]
    else:
        story = [say("{member} kratzt for {pot}.", member=kratzer, pot=pot)]
    if len(play.won + play.lost) == 1:
        story.append(say("Nobody comes along."))
    for member, amount in money.payouts.items():
        story.append(say("{member} gets {amount}.", member=Who(member), amount=francs(amount)))
    for member, amount in money.pay_ins.items():
        story.append(say("{member} fails and pays {amount}.", member=Who(member), amount=francs(amount)))
    return [*story, say("The pot is now {pot}.", pot=francs(left))]
