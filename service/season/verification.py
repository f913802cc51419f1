"""What must hold in any season, whatever was played or corrected."""

from domain.club.state import Club
from domain.corrections.events import LineInserted, LineReplaced, TotalsReplaced
from domain.season.bulletins import BulletinPublished, bulletin_rows
from domain.season.evolve import replay
from domain.season.sheets.lines import DealRecorded, PenaltyRecorded, TotalsRecorded
from domain.season.state import Season
from domain.wiezen.scoring import score
from journal.streams import Stream


def check_season(stream: Stream[Season]) -> tuple[list[tuple[int, str]], list[str]]:
    """Damage, as position and cause; and notes, which are no damage."""
    damage, notes = [], []
    for record, season in replay(stream.records()):
        match event := record.data:
            case DealRecorded() | PenaltyRecorded() | LineReplaced() | LineInserted():
                if sum(score(season.rules.tariff, season.boompjes[event.boompje].players, event.entry).scores):
                    damage.append(
                        (record.position, f"line {event.line} of boompje {event.boompje} does not sum to zero")
                    )
            case TotalsRecorded() | TotalsReplaced():
                if sum(event.totals.scores) and event.totals.accepted is None and season.rules.zero_sum:
                    damage.append((record.position, f"the totals of boompje {event.boompje} do not sum to zero"))
            case BulletinPublished() if event.rows != bulletin_rows(season, event.through):
                notes.append(f"bulletin {event.bulletin} computes differently in this version of Boompje")
            case BulletinPublished() if event.rows != bulletin_rows(stream.state, event.through):
                notes.append(f"bulletin {event.bulletin} computes differently after later sheets or corrections")
    return damage, notes


def lost_name(season: Season, club: Club) -> tuple[int, str] | None:
    """The first bulletin that sealed a name which the club's log does not hold, as position and cause."""
    held = {(number, name.digest) for number, member in club.members.items() for name in member.names}
    for record in season.bulletins:
        for one in record.data.names:
            if (one.member, one.digest) not in held:
                return record.position, f"the club's log does not hold the name that it sealed for member {one.member}"
    return None
