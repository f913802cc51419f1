"""The club's own log, with names as they were at the time, and without its secrets."""

from msgspec.structs import replace

from domain.club.closing import ClubClosed, ClubReopened
from domain.club.members import MemberAdded, MemberRenamed
from domain.club.settings import ClubChanged, ClubFounded
from domain.club.state import Club, ClubEvent
from domain.club.tokens import TokenIssued, TokenRevoked
from domain.core.facts import TextRef
from domain.core.messages import Message, Who, say
from domain.merging.club import MergeChange
from projections.core.feed import EventView
from projections.core.localizer import Localizer

SECRETS = ("secret_hash", "pass_key", "email")


def club_event_view(club: Club, event: ClubEvent, view: EventView, localizer: Localizer) -> EventView:
    data = {key: value for key, value in view.data.items() if key not in SECRETS}
    return replace(view, data=data, summary=localizer.say(club_sentence(club, event, localizer)))


def club_sentence(club: Club, event: ClubEvent, localizer: Localizer) -> Message:
    def text(ref: TextRef) -> str:
        return localizer.club_text(ref) or "…"

    def token(token_id: str) -> str:
        if member := club.tokens[token_id].member:
            return localizer.say(say("the card of {member}", member=Who(member)))
        label = club.tokens[token_id].label
        return localizer.holder(club.tokens[token_id].role, text(label) if label else None)

    match event:
        case ClubFounded():
            return say("{club} is founded.", club=text(event.name))
        case ClubChanged():
            return say(
                "The settings are now: {settings}.",
                settings=(
                    text(event.name),
                    event.language,
                    event.time_zone,
                    say("Results are public") if event.public else say("For members only"),
                ),
            )
        case MemberAdded():
            return say("{name} is added, with number {number}.", name=text(event.name), number=event.member)
        case MemberRenamed():
            names = club.members[event.member].names
            old = text(names[names.index(event.name) - 1])
            return say(
                "Member {number} is renamed from “{old}” to “{new}”.",
                number=event.member,
                old=old,
                new=text(event.name),
            )
        case MergeChange(reason=reason) | ClubClosed(reason=reason) | ClubReopened(reason=TextRef() as reason):
            return say("{what} Reason: {reason}", what=event.in_words(), reason=text(reason))
        case TokenIssued():
            return say("A token is issued: {token}.", token=token(event.token))
        case TokenRevoked():
            return say("A token is revoked: {token}.", token=token(event.token))
    return event.in_words()
