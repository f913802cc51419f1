"""All that a decision needs from outside its own stream."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from typing import TYPE_CHECKING

from msgspec import Struct

from domain.club.state import Member, Role
from domain.core.facts import MAX_NAME, MAX_REMARK, TextRef, clean_text
from domain.core.messages import Caution, Message, Who, say
from domain.core.refusals import Conflict, Impossible

if TYPE_CHECKING:
    from domain.kas.ledger import Ledgers


class Context(Struct, frozen=True):
    now: datetime  # in the club's time zone
    seed: int
    role: Role
    members: Mapping[int, Member]
    keep: Callable[[str], TextRef]
    warnings: list[Caution] = []
    club_position: int | None = None  # of the club's log that `members` is from
    ledgers: "Callable[[], Ledgers | None]" = lambda: None  # asked only by a command that needs the club's book

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def by_board(self) -> bool:
        return self.role in ("board", "host")

    def warn(self, code: str, message: Message) -> None:
        """For what is allowed but probably a slip. A page asks before it stores; so does all else if it blocks."""
        self.warnings.append(Caution(code, message))

    def name(self, text: str, field: str = "name") -> TextRef:
        return self.keep(clean_text(field, text, MAX_NAME))

    def remark(self, text: str, field: str = "reason") -> TextRef:
        return self.keep(clean_text(field, text, MAX_REMARK))

    def optional_remark(self, text: str | None, field: str = "note") -> TextRef | None:
        return self.remark(text, field) if text and text.strip() else None

    def member(self, number: int, field: str = "member") -> Member:
        if number not in self.members:
            raise Impossible("unknown_member", "The club has no member {number}.", field=field, number=number)
        self.members[number].check_not_merged(field)
        return self.members[number]

    def check_players(self, numbers: Iterable[int], field: str = "players") -> None:
        """Each is a member or guest who still plays, and is named once."""
        for number in check_distinct(numbers, field):
            if self.member(number, field).retired:
                raise Conflict(
                    "member_retired",
                    "{member} has left the club. Reinstate them first.",
                    field=field,
                    member=Who(number),
                )


def check_distinct(members: Iterable[int], field: str) -> list[int]:
    seen: dict[int, None] = {}
    for member in members:
        if member in seen:
            raise Impossible("player_twice", "{member} is named twice.", field=field, member=Who(member))
        seen[member] = None
    return list(seen)


def check_seated(seats: tuple[int, ...], members: Iterable[int | None], field: str) -> None:
    """Each is at the table and is named once. None stands for a player who was left out."""
    for member in check_distinct((member for member in members if member is not None), field):
        if member not in seats:
            raise Impossible("not_at_table", "{member} is not at this table.", field=field, member=Who(member))


def warn_if_ahead(context: Context, day: date) -> None:
    if day > context.today:
        context.warn("dated_ahead", say("{date} is still to come. Is that the right day?", date=day))
