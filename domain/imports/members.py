"""Taking over a list of members: who is new, who is there already, and all that is wrong."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.club.context import Context
from domain.club.directory import NEWCOMERS, Directory, NearNames, bare_letters, other_name, several_fit
from domain.club.emails import EmailChanged
from domain.club.members import MAX_MEMBERS, MemberAdded, free_numbers
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.messages import Caution, Who, say
from domain.core.refusals import Flaw
from domain.core.uploads import Origin, Plan, Upload, refusal_of
from domain.imports.rows import ResultRow


class MemberRow(NamedTuple):
    at: Origin
    number: int | None
    name: str
    guest: bool | None  # none when the file does not say
    email: str | None = None


def import_members(
    club: Club, context: Context, directory: Directory, upload: Upload[MemberRow], emails: Mapping[int, str] = {}
) -> Plan:
    flaws, cautions = list(upload.flaws), []
    numbered = {row.number for row in upload.rows if row.number is not None}
    free = free_numbers({*club.members, *numbered})
    row_of: dict[int, MemberRow] = {}
    first_called: dict[str, MemberRow] = {}
    new: dict[int, MemberRow] = {}
    for row in upload.rows:
        known = _known(club, directory, row, numbered)
        if isinstance(known, Flaw):
            flaws.append(known)
            continue
        number = known or row.number or next(free)
        twin = row_of.setdefault(number, row)
        namesake = first_called.setdefault(bare_letters(row.name) or row.name, row)
        if twin is not row:
            message = say("Member {number} is in row {row} too.", number=number, row=twin.at.row)
            flaws.append(row.at.flaw("number" if row.number else "name", "member_twice", message))
        elif known:
            continue
        elif namesake is not row and None in (row.number, namesake.number):
            message = say(
                "“{name}” is in row {row} too. If these are two people, give each a number.",
                name=row.name,
                row=namesake.at.row,
            )
            flaws.append(row.at.flaw("name", "member_twice", message))
        else:
            new[number] = row
            if namesake is not row:
                cautions.append(Caution("namesakes", say("More than one member is called “{name}”.", name=row.name)))
    if len(club.members) + len(new) > MAX_MEMBERS:
        flaws.append(Flaw("too_many_members", say("A club can have {most} members.", most=MAX_MEMBERS)))
    if flaws:
        raise refusal_of(flaws)
    events: list[Event] = [
        MemberAdded(number, context.name(row.name), row.guest or directory.chosen(row.name) == NEWCOMERS["guest"])
        for number, row in new.items()
    ]
    for number, row in row_of.items():
        has = emails.get(directory.merged.get(number, number), "")
        if not row.email or row.email.casefold() == has.casefold():
            continue
        if has or number in club.emails:  # an old list must not undo a change, or a wish to get no more mail
            message = say(
                "The e-mail address in row {row} is not used. Change that of {member} on their own page.",
                row=row.at.row,
                member=Who(number),
            )
            cautions.append(Caution("email_differs", message))
        else:
            events.append(EmailChanged(number, context.keep(row.email)))
    return Plan(events, len(upload.rows) - len(new), [*cautions, *_near_matches(directory, new)])


def add_newcomers(club: Club, context: Context, directory: Directory, rows: Iterable[ResultRow]) -> Sequence[Event]:
    """Those in a file of results who were chosen to be new. A name that the club has by now is not added twice."""
    first: dict[frozenset[str], MemberRow] = {}
    for row in rows:
        if directory.chosen(row.name) in NEWCOMERS.values() and not directory.called(row.name):
            words = frozenset(map(bare_letters, row.name.replace(",", " ").split()))
            first.setdefault(words, MemberRow(row.at, row.number, row.name, None))
    return import_members(club, context, directory, Upload(list(first.values()))).events if first else []


def _near_matches(directory: Directory, new: dict[int, MemberRow]) -> Iterator[Caution]:
    above = NearNames()
    for number, row in new.items():
        others = [
            directory.names[one] for one in directory.near_matches(row.name) if directory.chosen(row.name) is None
        ]
        others += (new[one].name for one in above.matches(row.name))
        above.add(number, row.name)
        if others := [other for other in others if other != row.name]:
            message = say(
                "“{name}” in row {row} is very like “{other}”. Check that they are two people.",
                name=row.name,
                row=row.at.row,
                other=others[0],
            )
            yield Caution("near_match", message)


def _known(club: Club, directory: Directory, row: MemberRow, numbered: set[int]) -> int | Flaw | None:
    """The member that this row is about, if the club has them."""
    fitting = directory.fitting(row.name)
    if row.number is None:
        if len(fitting) > 1:
            return row.at.flaw("name", "ambiguous_name", several_fit(row.name, fitting))
        return _unless_status_differs(club, row, fitting[0]) if fitting else None
    if row.number not in club.members:
        # A namesake is meant only if the file lists the other one too.
        if (other := next((number for number in fitting if number not in numbered), None)) is None:
            return None
        message = say("{member} has number {own}, not {number}.", member=Who(other), own=other, number=row.number)
        return row.at.flaw("number", "number_differs", message)
    if row.number in directory.merged:  # a list from before the merge has both
        found = directory.identify(row.at, row.number, row.name)
        return found if isinstance(found, Flaw) else row.number
    if row.number not in directory.names:
        message = say("Member {number} was erased. Take this row out.", number=row.number)
        return row.at.flaw("number", "member_erased", message)
    if not directory.goes_by(row.number, row.name):
        return row.at.flaw("name", "name_differs", other_name(row.number, row.name))
    return _unless_status_differs(club, row, row.number)


def _unless_status_differs(club: Club, row: MemberRow, number: int) -> int | Flaw:
    if row.guest in (None, club.members[number].guest):
        return number
    if row.guest:
        return row.at.flaw("guest", "guest_differs", say("{member} is a member, not a guest.", member=Who(number)))
    return row.at.flaw("guest", "guest_differs", say("{member} is a guest, not a member.", member=Who(number)))
