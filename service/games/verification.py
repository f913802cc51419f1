"""What must hold of any game: no money is made or lost."""

from typing import Any

from domain.games.kratzen.game import Kratzen
from domain.games.state import Game, Row
from journal.streams import Stream


def check_game(stream: Stream[Game[Any]]) -> tuple[list[tuple[int, str]], list[str]]:
    game = stream.state
    written_at = {line.number: line.changed_at for line in game.lines}
    damage = [
        (written_at[row.line], f"after line {row.line}, balances and pot sum to {total}")
        for row in game.rows
        if (total := sum(row.balances.values()) + _pot_after(game, row))
    ]
    if total := sum(game.balances().values()) + game.pot:
        damage.append((stream.position, f"balances and pot sum to {total}"))
    return damage, []


def _pot_after(game: Game[Any], row: Row[Any]) -> int:
    """Not `row.pot`: that is derived from the balances, so checking it against them could never fail."""
    if not isinstance(game, Kratzen):
        return 0
    flow = game.flow(row)
    return flow.stake - sum(flow.payouts.values()) + sum(flow.pay_ins.values())
