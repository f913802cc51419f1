from domain.club.context import Context
from domain.core.facts import MAX_REMARK, Event
from domain.core.refusals import Conflict
from domain.league.commands.disputes import DisputeForm, raise_dispute
from domain.season.evolve import with_pending
from domain.season.state import Season

MAX_HANDED_OVER = 10


def hand_over(season: Season, context: Context, number: int, lines: list[str]) -> list[Event]:
    """Lines that cannot go on the sheet any more become a dispute, or several if they are too long for one."""
    claims = [""]
    for line in lines:
        if len(claims[-1]) + len(line) >= MAX_REMARK:
            claims.append("")
        claims[-1] += f"{line} "
    waiting = [one for one in season.open_disputes() if season.disputes[one].raised.data.boompje == number]
    if len(waiting) + len(claims) > MAX_HANDED_OVER:
        raise Conflict("too_many_disputes", "{most} disputes are open. Settle some first.", most=len(waiting))
    events: list[Event] = []
    for claim in claims:
        events += raise_dispute(with_pending(season, events), context, DisputeForm(number, claim))
    return events
