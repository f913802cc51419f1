"""A bulletin as it is handed to people: with its short seal, and the names that it had."""

from math import inf

from msgspec.structs import asdict

from domain.seals import short_seal
from projections.league.former_names import NamesThen, Renamed
from projections.league.standings import BulletinView, RankedRow
from service.league import standings
from service.league.seasons import SeasonAccess
from service.rights import Right, needs


class SealedBulletin(BulletinView, frozen=True, kw_only=True):
    """As it was published, with today's names. `renamed` has those that were different then.

    `names_not_held` is empty unless the club's log was rewritten: it lists members whose sealed name is not in it.
    """

    seal: str
    renamed: list[Renamed]
    names_not_held: list[int]

    @property
    def by_place(self) -> list[RankedRow]:
        """Among equals, a champion comes first."""
        return sorted(self.standings, key=lambda row: (row.rank or inf, row.member not in self.champions))


@needs(Right.RESULTS)
def get_bulletin(access: SeasonAccess, bulletin: int) -> SealedBulletin:
    """Read standings as they were published, whatever was corrected later."""
    view = standings.get_bulletin(access, bulletin)
    then = NamesThen.at(access.state.bulletins[bulletin - 1], access.club.records())
    return SealedBulletin(
        **asdict(view),
        seal=short_seal(view.hash),
        renamed=then.renamed((row.member for row in view.standings), access.localizer),
        names_not_held=then.not_held,
    )
