from typing import cast

from msgspec.structs import asdict

from domain.league.season import SeasonEvent
from domain.messages import Message
from projections.league.correction_words import SeasonCorrectionList, SeasonCorrectionView, correction_summary
from service import event_feed
from service.league.seasons import SeasonAccess
from service.paging import PAGE
from service.rights import Right, needs
from service.topics.season import SEASON


@needs(Right.READ)
def list_corrections(access: SeasonAccess, *, after: int = 0, limit: int = PAGE) -> SeasonCorrectionList:
    """List the corrections: what each changed, who made it and why."""
    listed, applied = event_feed.list_corrections(access, after=after, limit=limit), access.state.corrections
    views = [
        SeasonCorrectionView(**asdict(one), summary=correction_summary(applied[one.correction], access.localizer))
        for one in listed.corrections
    ]
    return SeasonCorrectionList(views, listed.next, listed.position)


def event_label(type: str) -> Message:
    """The heading of a season's event of this type. Every type has a first topic."""
    return cast(SeasonEvent, SEASON.mapper.versions[f"{type}.v1"].working).label
