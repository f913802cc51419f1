"""The summaries that the club's book is made of."""

from domain.club.state import Club
from domain.kas.ledger import Ledger, Ledgers, ledger_of
from domain.season.state import Season
from journal.streams import Stream
from service.core.transactions import Transaction
from service.topics.club import stream_address
from service.topics.season import SEASON


def season_ledger(stream: Stream[Season]) -> Ledger:
    return ledger_of(stream.state, stream.record(stream.position))


def ledgers_in(transaction: Transaction, club: Club) -> Ledgers:
    """The write is committed only if none of these seasons has changed."""
    seasons = club.stream_ids(SEASON.name)
    made = transaction.summaries([stream_address(SEASON, club.id, one) for one in seasons], season_ledger)
    return Ledgers(dict(zip(seasons, made, strict=True)), frozenset(club.seasons_put_away))
