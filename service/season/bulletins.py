"""Bulletins. Each is read from the season and the club as they were when it was published."""

from typing import NamedTuple

from msgspec.structs import asdict

from domain.core.seals import short_seal
from domain.core.staleness import rests_on
from domain.season import bulletins, parts
from domain.season.bulletins import BulletinForm
from domain.season.state import Season
from projections.club.views import ClubView, club_view
from projections.season.bulletins import BulletinList, BulletinView, NamesThen, Renamed, bulletin_summary, bulletin_view
from projections.season.calendar import DayView, day_view
from service.core.access import CommandResult
from service.core.rights import Right, needs
from service.season.looking_back import as_sealed
from service.season.seasons import SeasonAccess


class SealedBulletin(BulletinView, frozen=True, kw_only=True):
    """As it was published, with the names of then. `renamed` has those that are different today.

    `names_not_held` is empty unless the club's log was rewritten: it lists members whose sealed name is not in it.
    """

    seal: str
    renamed: list[Renamed]
    names_not_held: list[int]


class Published(NamedTuple):
    """All that a bulletin is rendered from, in any format."""

    bulletin: SealedBulletin
    then: SeasonAccess

    @property
    def season(self) -> str:
        return self.then.state.id

    @property
    def club(self) -> ClubView:
        return club_view(self.then.club.state, self.then.club.position, self.then.localizer)


@needs(Right.RESULTS)
def list_bulletins(access: SeasonAccess) -> BulletinList:
    """List the published standings."""
    return BulletinList([bulletin_summary(record) for record in access.state.bulletins], access.position)


@needs(Right.RESULTS)
def get_published(access: SeasonAccess, bulletin: int) -> Published:
    record = access.state.bulletin(bulletin)
    then, names = as_sealed(access, record.position), NamesThen.at(record, access.club.records())
    view = bulletin_view(then.state, then.localizer)
    renamed = names.renamed((row.member for row in view.standings), access.localizer)
    sealed = SealedBulletin(**asdict(view), seal=short_seal(view.hash), renamed=renamed, names_not_held=names.not_held)
    return Published(sealed, then)


@needs(Right.RESULTS)
def get_bulletin(access: SeasonAccess, bulletin: int) -> SealedBulletin:
    """Read standings as they were published, whatever was corrected later."""
    return get_published(access, bulletin).bulletin


@needs(Right.RESULTS)
def get_day_of_bulletin(access: SeasonAccess, bulletin: int) -> DayView | None:
    """The day that this is the latest bulletin of, as it is today."""
    day = next((day for day in access.state.days.values() if day.bulletin == bulletin), None)
    return day_view(access.state, day, access.position, access.localizer) if day else None


@needs(Right.RESULTS)
def get_left_behind(access: SeasonAccess) -> set[int]:
    return bulletins.bulletins_left_behind(access.state)


@needs(Right.BOARD)
def publish_bulletin(access: SeasonAccess, body: BulletinForm) -> BulletinView:
    """Publish the standings again, after a late sheet or a correction."""
    return just_published(
        access.write(
            rests_on(parts.BULLETINS), lambda season, context: bulletins.publish_bulletin(season, context, body)
        )
    )


def just_published(done: CommandResult[Season]) -> BulletinView:
    then = as_sealed(done.after, done.after.position)
    return bulletin_view(then.state, then.localizer)
