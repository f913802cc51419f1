"""Closing a club that has moved or ended, opening it again, and deleting it."""

from domain.club import closing
from domain.core.glossary import ReasonForm
from domain.core.staleness import nothing, rests_on
from journal.database import SideWrites
from projections.club.views import ClubView
from service.club.settings import get_club
from service.club.tokens import actors_of, tables_of
from service.core.access import ClubAccess
from service.core.rights import Right, needs
from service.core.summaries import all_texts, summaries
from service.core.texts import add_erasure
from service.core.transactions import Transaction
from service.topics import addresses_of
from service.topics.season import SEASON


@needs(Right.BOARD)
def close_club(access: ClubAccess, body: ReasonForm) -> ClubView:
    """Close a club that has moved or ended. Its members can read the reason.

    It can still be read and downloaded, and names erased and tokens revoked. Other writes get 409 `club_closed`.
    """
    return get_club(access.write(nothing, lambda _, context: [closing.ClubClosed(context.remark(body.reason))]).after)


@needs(Right.BOARD)
def reopen_club(access: ClubAccess, body: ReasonForm) -> ClubView:
    """Open a closed club again."""
    done = access.despite_closing().write(
        rests_on(closing.CLOSING), lambda club, context: closing.reopen_club(club, context, body.reason)
    )
    return get_club(done.after)


@needs(Right.OWN)
def why_closed(access: ClubAccess) -> str | None:
    return access.localizer.club_text(access.state.closed_because)


@needs(Right.HOST)
def delete_club(access: ClubAccess) -> None:
    """Delete a closed club for good: every text is erased, every token ends, and its addresses are 404.

    Its events stay, without a name in them, and so its id cannot be used again.
    """

    def plan(tx: Transaction) -> None:
        latest = access.latest()
        club = latest.state
        add_erasure(tx, access.club, closing.delete_club(club, all_texts(latest)))
        tables = summaries(latest, SEASON, club.stream_ids(SEASON.name), tables_of).values()
        tx.beside = SideWrites(
            ended_actors=sorted(actors_of(club, set[str]().union(*tables))),
            ended_streams=[address.id for address in addresses_of(club)],
        )

    access.despite_closing().transact(rests_on(closing.CLOSING), plan)
