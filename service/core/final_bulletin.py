"""Deciding the title publishes the final places, whichever command does it."""

from collections.abc import Callable

from domain.club.context import Context
from domain.season.bulletins import publish_decided_title
from domain.season.state import Season
from service.core.transactions import Transaction


def add_final_bulletins(transaction: Transaction, context: Callable[[Transaction], Context]) -> None:
    """A bulletin becomes the last event of the command, so that both are stored or neither is."""
    for draft in list(transaction.drafts.values()):
        before, after = draft.before.folded, draft.after.folded
        if not (isinstance(before, Season) and isinstance(after, Season) and after.finished):
            continue
        if bulletin := publish_decided_title(before, after, context(transaction)):
            events = [record.data for record in draft.after.records(draft.before.position)]
            transaction.add(draft.before, [*events, *bulletin])
