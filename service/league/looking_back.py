from dataclasses import replace

import msgspec

from service.league.seasons import SeasonAccess


def with_scores_of(now: SeasonAccess, then: SeasonAccess) -> SeasonAccess:
    """An earlier moment that takes today's boompjes where they are the same, since those are scored already."""
    today = now.state.boompjes
    boompjes = {number: today[number] if today[number] == one else one for number, one in then.state.boompjes.items()}
    season = msgspec.structs.replace(then.state, boompjes=boompjes)
    return replace(then, stream=replace(then.stream, folded=season))
