"""Made-up evenings of Kratzen on a running balance and one still going, and one of Boston, partly settled."""

import datetime as dt
from functools import partial
from random import Random

from domain.games.boston.game import Boston, BostonDealForm, BostonForm
from domain.games.boston.tariff import BOOK, DECLARERS
from domain.games.kratzen.forms import (
    KratzenDealForm,
    KratzenForm,
    KratzenJoinForm,
    KratzenPassed,
    KratzenPlayed,
    KratzenStakesForm,
    ReplaceKratzenLine,
)
from domain.games.kratzen.game import Kratzen
from domain.games.play import FinishGameForm
from domain.games.running_balance import BalancePaymentForm
from domain.games.settling import PaidTransferForm
from projections.games.kratzen import KratzenLedger, ledger
from service.core.access import Access, club_access
from service.core.request_context import RequestContext
from service.games import boston, kratzen, listing, play

KRATZEN_GAME = "freitag"
BOSTON_GAME = "samedi"


def build_games(request: RequestContext, club: str) -> None:
    _play_earlier_evenings(request, club, Random(3))
    _play_kratzen(request, club, Random(5))
    _play_boston(request, club, Random(1))


def _play_earlier_evenings(request: RequestContext, club: str, random: Random) -> None:
    for date in (dt.date(2026, 9, 4), dt.date(2026, 9, 11), dt.date(2026, 9, 18)):
        table = partial(kratzen.kratzen_access, request, club, f"freitag-{date}")
        form = KratzenForm(f"freitag-{date}", (31, 2, 4, 9, 12), name="Freitag im Rössli", date=date)
        game = kratzen.start_kratzen(club_access(request, club), form)
        for _ in range(5):
            play.record_deal(table(), _kratzen_deal(game, random))
            game = ledger((now := table()).state, now.position, now.localizer)
        play.finish(table(), FinishGameForm())
    first = listing.get_totals(club_access(request, club), "kratzen").transfers[0]
    listing.pay_balance(
        club_access(request, club), "kratzen", BalancePaymentForm(first.payer, first.payee, first.amount)
    )


def _play_kratzen(request: RequestContext, club: str, random: Random) -> None:
    def table() -> Access[Kratzen]:
        return kratzen.kratzen_access(request, club, KRATZEN_GAME)

    kratzen.start_kratzen(
        club_access(request, club), KratzenForm(KRATZEN_GAME, (31, 2, 4, 9), name="Freitag im Rössli")
    )
    play.record_deal(table(), KratzenPassed())
    play.record_deal(table(), KratzenPlayed(31, won=(2,), lost=(31, 9)))
    reason = "Nicht Hélène ist mitgekommen, sondern André."
    play.correct(table(), ReplaceKratzenLine(reason=reason, line=2, entry=KratzenPlayed(31, won=(2,), lost=(31, 4))))
    for deal in range(3, 19):
        if deal == 7:
            kratzen.join_kratzen(table(), KratzenJoinForm(12))
        if deal == 13:
            kratzen.announce_kratzen_stakes(table(), KratzenStakesForm(ante=100))
        now = table()
        play.record_deal(now, _kratzen_deal(ledger(now.state, now.position, now.localizer), random))


def _kratzen_deal(game: KratzenLedger, random: Random) -> KratzenDealForm:
    if game.next_deal is None or random.random() < 0.15:
        return KratzenPassed()
    small_pot = game.next_deal.pfloisch_possible
    pfloisch = small_pot and random.random() < 0.15
    blind = small_pot and not pfloisch and random.random() < 0.15
    kratzer = game.next_deal.dealer if pfloisch or blind else random.choice(game.players)
    others = [member for member in game.players if member != kratzer]
    # Few dare to come along for a big pot.
    along = others if pfloisch else random.sample(others, random.randint(1, 2) if small_pot else 0)
    tricks = random.choices([kratzer, *along], [3] + [2] * len(along), k=4)
    won = tuple(member for member in (kratzer, *along) if tricks.count(member) >= (2 if member == kratzer else 1))
    return KratzenPlayed(
        kratzer, won, tuple(member for member in (kratzer, *along) if member not in won), pfloisch, blind
    )


def _play_boston(request: RequestContext, club: str, random: Random) -> None:
    def table() -> Access[Boston]:
        return boston.boston_access(request, club, BOSTON_GAME)

    players = (9, 14, 21, 30)
    boston.start_boston(club_access(request, club), BostonForm(BOSTON_GAME, players, name="Le boston du samedi"))
    for deal in range(1, 13):
        (contract,) = random.choices(list(DECLARERS), [3, 2, 1])
        form = BostonDealForm(
            contract,
            tuple(random.sample(players, DECLARERS[contract])),
            tricks=BOOK.price(contract).devoir + random.randint(-2, 3),
            couleur="belle" if random.random() < 0.25 else "petite",
            tour="double" if deal > 8 else "simple",
        )
        play.record_deal(table(), form)
    first = play.finish(table(), FinishGameForm()).transfers[0]
    play.mark_paid(table(), PaidTransferForm(first.payer, first.payee, first.amount))
