"""All that a ledger needs besides its deals in order to add up, and its corrections in words."""

from collections.abc import Iterator
from typing import Any, Literal

from domain.core.glossary import Explanation
from domain.core.messages import Message, Who, say
from domain.games.kratzen.deals import Deal, PlayerJoined, PlayerLeft, StakesAnnounced
from domain.games.kratzen.game import Kratzen
from domain.games.kratzen.pot import francs
from domain.games.state import Game, GameEvent
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.games.ledgers import GameAmount, amount_views

NoteKind = Literal["stakes", "joined", "left", "void", "last_pot"]


class GameNote(View, frozen=True):
    """Something between deals, as the deals in force have it. `after_deal` is 0 before the first."""

    kind: NoteKind
    after_deal: int
    explanation: Explanation
    amounts: list[GameAmount]

    @property
    def for_the_pot(self) -> int:
        return -sum(one.amount for one in self.amounts)


def notes(game: Game[Any], localizer: Localizer) -> list[GameNote]:
    found = [
        GameNote("void", len(game.rows_before(line.number)), localizer.say(say("A deal is struck out here.")), [])
        for line in game.lines
        if line.void
    ]
    if isinstance(game, Kratzen):
        # Read from the deals and not from the announcements, since a correction may have moved those.
        tables = [*(row.entry for row in game.rows), game.next_deal]
        for deals, (before, after) in enumerate(zip([None, *tables], tables, strict=False)):
            found += [GameNote(kind, deals, localizer.say(told), []) for kind, told in _table_changes(before, after)]
        if game.finished and (pot := sum(game.pot_shares().values())):
            split = localizer.say(say("The last pot of {pot} is split among those at the table.", pot=francs(pot)))
            found.append(GameNote("last_pot", len(game.rows), split, amount_views(game.pot_shares(), localizer)))
    return sorted(found, key=lambda note: note.after_deal)


def correction_in_words(before: Game[Any], after: Game[Any], line: int) -> list[Message]:
    """The deal has the number that it had then."""
    old, new = ({row.line: row for row in game.rows}.get(line) for game in (before, after))
    if old and new:
        at_table = _table_mended(old.entry, new.entry) if isinstance(new.entry, Deal) else ()
        return [say("Deal {deal} is corrected.", deal=new.deal), *at_table, *_dealer_mended(old.dealer, new.dealer)]
    if new:
        return [say("A deal is put in as deal {deal}.", deal=new.deal)]
    return [say("Deal {deal} is struck out.", deal=old.deal)] if old else []


def _table_changes(before: Deal | None, after: Deal) -> Iterator[tuple[NoteKind, Message]]:
    changes: list[tuple[NoteKind, GameEvent]] = []
    if before:
        changes += [("left", PlayerLeft(one)) for one in before.players if one not in after.players]
        seated = enumerate(after.players, 1)
        changes += [("joined", PlayerJoined(one, seat)) for seat, one in seated if one not in before.players]
    if not before or (before.ante, before.pfloisch_limit) != (after.ante, after.pfloisch_limit):
        changes.append(("stakes", StakesAnnounced(after.ante, after.pfloisch_limit)))
    return ((kind, change.in_words()) for kind, change in changes)


def _table_mended(old: Deal, new: Deal) -> Iterator[Message]:
    yield from (say("{member} sat at the table too.", member=Who(one)) for one in new.players if one not in old.players)
    yield from (say("{member} was not at the table.", member=Who(one)) for one in old.players if one not in new.players)
    if old.ante != new.ante:
        yield say("The ante was {new}, not {old}.", new=francs(new.ante), old=francs(old.ante))
    if old.pfloisch_limit != new.pfloisch_limit:
        limits = {"new": francs(new.pfloisch_limit), "old": francs(old.pfloisch_limit)}
        yield say("The Pfloisch limit was {new}, not {old}.", **limits)


def _dealer_mended(old: int, new: int) -> list[Message]:
    return [] if old == new else [say("The dealer was {new}, not {old}.", new=Who(new), old=Who(old))]
