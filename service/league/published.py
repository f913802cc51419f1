"""A bulletin as it is handed to people: with its short seal, the names that it had, and the title."""

from msgspec.structs import asdict

from domain.league.championship import championship
from domain.league.commands.days import bulletin_outdated
from domain.seals import short_seal
from projections.league.former_names import NamesThen, Renamed
from projections.league.standings import BulletinView
from service.league import standings
from service.league.seasons import SeasonAccess
from service.rights import Right, needs


class SealedBulletin(BulletinView, frozen=True, kw_only=True):
    """As it was published, with today's names. `renamed` has those that were different then.

    `champion` is set once the season has been decided on these standings. `names_not_held` is empty unless the
    club's log was rewritten: it lists members whose sealed name is not in it.
    """

    seal: str
    renamed: list[Renamed]
    names_not_held: list[int]
    champion: int | None


@needs(Right.RESULTS)
def get_bulletin(access: SeasonAccess, bulletin: int) -> SealedBulletin:
    """Read standings as they were published, whatever was corrected later."""
    view, season = standings.get_bulletin(access, bulletin), access.state
    then = NamesThen.at(season.bulletins[bulletin - 1], access.club.records())
    last = season.days.get(max(season.days_played(), default=view.through))
    is_final = season.finished and last and last.bulletin == bulletin and not bulletin_outdated(season, last)
    title = championship(season) if is_final else None
    return SealedBulletin(
        **asdict(view),
        seal=short_seal(view.hash),
        renamed=then.renamed((row.member for row in view.standings), access.localizer),
        names_not_held=then.not_held,
        champion=title.champion if title and title.status == "decided" else None,
    )
