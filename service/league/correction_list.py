from typing import cast

from msgspec.structs import asdict

from domain.core.messages import Message
from domain.season.state import SeasonEvent
from projections.league.correction_words import SeasonCorrectionList, SeasonCorrectionView, correction_summary
from service.core import feed
from service.core.paging import PAGE
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess
from service.topics.season import SEASON


@needs(Right.READ)
def list_corrections(access: SeasonAccess, *, after: int = 0, limit: int = PAGE) -> SeasonCorrectionList:
    """List the corrections: what each changed, who made it and why."""
    listed, applied = feed.list_corrections(access, after=after, limit=limit), access.state.corrections
    views = [
        SeasonCorrectionView(**asdict(one), summary=correction_summary(applied[one.correction], access.localizer))
        for one in listed.corrections
    ]
    return SeasonCorrectionList(views, listed.next, listed.position)


def event_label(type: str) -> Message:
    """The heading of a season's event of this type. Every type has a first topic."""
    return cast(SeasonEvent, SEASON.mapper.versions[f"{type}.v1"].working).label
