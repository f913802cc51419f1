from dataclasses import replace

import msgspec

from domain.club.state import Member
from projections.season.bulletins import NamesThen, club_position_at
from service.season.seasons import SeasonAccess


def as_sealed(access: SeasonAccess, position: int) -> SeasonAccess:
    """The season and its club as they were at an event. Of all that came later, it knows only what was erased."""
    then, record, club_log = access.as_of(position), access.stream.record(position), access.club.records()
    club, names = access.club.as_of(club_position_at(record, club_log)), NamesThen.at(record, club_log).names
    # Where the club's position goes by the times, a clock may have been wrong. A sealed name is not.
    members = dict(club.state.members)
    for number in names.keys() & {*then.state.seated, *(one.member for one in then.state.results.values())}:
        member = members.get(number) or Member(number, (), guest=False)
        members[number] = msgspec.structs.replace(member, names=(names[number],))
    state = msgspec.structs.replace(club.state, members=members, erased_texts=access.club.state.erased_texts)
    return replace(then, club=replace(club, folded=state))


def with_scores_of(now: SeasonAccess, then: SeasonAccess) -> SeasonAccess:
    """An earlier moment that takes today's boompjes where they are the same, since those are scored already."""
    today = now.state.boompjes
    boompjes = {number: today[number] if today[number] == one else one for number, one in then.state.boompjes.items()}
    season = msgspec.structs.replace(then.state, boompjes=boompjes)
    return replace(then, stream=replace(then.stream, folded=season))
