"""A club's games of one kind: their list, their totals, and payments on their running balance."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from domain.core.refusals import Impossible
from domain.core.staleness import nothing, rests_on
from domain.games import running_balance
from domain.games.running_balance import BalancePaymentForm, Kind, RunningBalance, carry_over, transfer_part
from domain.games.state import Game
from journal.streams import Stream, StreamKind
from projections.games.totals import GameDigest, GameSummary, GameTotals, digest, summary, totals
from service.core.access import Access, ClubAccess
from service.core.paging import page
from service.core.rights import Right, needs
from service.core.summaries import other_texts, summaries
from service.core.transactions import Transaction
from service.topics.games import BOSTON, KRATZEN

KINDS: dict[Kind, StreamKind[Any]] = {"kratzen": KRATZEN, "boston": BOSTON}


def game_digest(stream: Stream[Game[Any]]) -> GameDigest:
    return digest(stream.state, lambda position: stream.record(position).recorded_at)


class ClubGames:
    """As the caller may see them: a member's card has only the games that its holder plays in."""

    def __init__(self, access: Access[Any], kind: Kind, drafted: Mapping[str, GameDigest] = {}) -> None:
        club, self._access = access.club.state, access
        self.all = {**summaries(access, KINDS[kind], club.stream_ids(kind), game_digest), **drafted}
        self.running = RunningBalance(club, kind, [one.account for one in self.all.values()])
        self.visible = [one for one in self.all.values() if access.caller.member in (None, *one.concerns)]

    def page(self, after: str | None, limit: int) -> tuple[list[GameSummary], str | None]:
        """In the order they were started, with the `after` of the next page."""
        slugs = [one.id for one in self.visible]
        if after is not None and after not in slugs:
            raise Impossible("unknown_game", "The club has no such game.", field="after")
        shown, following = page(slugs if after is None else slugs[slugs.index(after) + 1 :], limit, str)
        return self.summaries(self.all[slug] for slug in shown), following

    def summaries(self, games: Iterable[GameDigest]) -> list[GameSummary]:
        games, cleared = list(games), self.running.cleared_through()
        names = other_texts(self._access, (one.name for one in games))
        return [
            summary(one, names.get(one.name.text_id) if one.name else None, cleared, self._access.localizer)
            for one in games
        ]

    def totals(self) -> GameTotals:
        access = self._access
        return totals(self.visible, self.running, access.caller.member, access.club.position, access.localizer)


class GamesOverview(NamedTuple):
    games: list[GameSummary]  # the latest first
    totals: GameTotals


@needs(Right.OWN)
def get_overviews(access: Access[Any]) -> dict[Kind, GamesOverview]:
    found = {}
    for kind in KINDS:
        games = ClubGames(access, kind)
        by_date = sorted(games.summaries(games.visible), key=lambda one: one.date)
        found[kind] = GamesOverview(by_date[::-1], games.totals())
    return found


@needs(Right.RESULTS)
def get_own_games(access: Access[Any]) -> dict[Kind, GamesOverview]:
    """The kinds that the holder of a card plays. Other callers have none."""
    overviews = {} if access.caller.member is None else get_overviews(access)
    return {kind: one for kind, one in overviews.items() if one.games}


@needs(Right.OWN)
def get_totals(access: ClubAccess, kind: Kind) -> GameTotals:
    """Read what each player has won or lost over all games, and the transfers that settle the finished ones at once.

    Amounts are Rappen in Kratzen, and fiches in Boston.
    """
    return ClubGames(access, kind).totals()


@needs(Right.SETTLE)
def pay_balance(access: ClubAccess, kind: Kind, body: BalancePaymentForm) -> GameTotals:
    """Record the payment of one of the totals' transfers, or of a part of one.

    What the finished games had outstanding is from then on asked for by the totals alone.
    """
    drafted: dict[str, GameDigest] = {}  # for the answer to a dry run

    def plan(tx: Transaction) -> None:
        latest = access.latest()
        games = ClubGames(latest, kind)
        drafted.clear()
        paid = running_balance.pay(games.running, access.context(tx), body)
        for slug, game in games.all.items():
            if game.account.to_carry:
                stream = latest.other_stream(KINDS[kind], slug).stream
                drafted[slug] = game_digest(tx.add(stream, carry_over(game.account, paid.payment)))
        tx.add(access.stream, [paid])

    done = access.transact(rests_on(transfer_part(kind, body.payer, body.payee)), plan)
    return ClubGames(done.after, kind, drafted if access.request.dry_run else {}).totals()


@needs(Right.SETTLE)
def withdraw_balance_payment(access: ClubAccess, kind: Kind, payment: int) -> GameTotals:
    """Take back a payment on the totals that was recorded by mistake."""
    return get_totals(access.write(nothing, lambda club, _: running_balance.withdraw(club, kind, payment)).after, kind)
