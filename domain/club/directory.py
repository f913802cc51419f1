"""Finding a member by a name as someone typed it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches

from domain.messages import Message, Who, say
from domain.refusals import Flaw
from domain.uploads import Origin

# Looking for near names takes a pass over all members, so a file full of strangers gets them for the first ones only.
_COMPARISONS = 50_000


class Directory:
    """`plain` reduces a name to its bare letters."""

    def __init__(self, numbers: Collection[int], names: Mapping[int, str], plain: Callable[[str], str]) -> None:
        self.numbers, self.names, self.plain = numbers, names, plain
        self._by_spelling: dict[tuple[int, str], list[int]] = defaultdict(list)
        self._by_letters = {plain(name): number for number, name in names.items()}
        self._nearest: dict[str, tuple[Who, ...]] = {}
        for number, name in names.items():
            for spelling in self._spellings(name):
                self._by_spelling[spelling].append(number)

    def fitting(self, name: str) -> list[int]:
        """Those whose name is spelt most like this one."""
        for spelling in self._spellings(name):
            if spelling in self._by_spelling:
                return self._by_spelling[spelling]
        return []

    def goes_by(self, number: int, name: str) -> bool:
        own = self.names[number]
        return own == name or not set(self._spellings(own)).isdisjoint(self._spellings(name))

    def identify(self, at: Origin, number: int | None, name: str) -> int | Flaw:
        if number is None:
            return self._by_name(at, name)
        if number not in self.numbers:
            return at.flaw("number", "unknown_member", say("The club has no member {number}.", number=number))
        if name and number in self.names and not self.goes_by(number, name):
            return at.flaw("name", "name_differs", other_name(number, name))
        return number

    def _by_name(self, at: Origin, name: str) -> int | Flaw:
        fitting = self.fitting(name)
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            return at.flaw("name", "ambiguous_name", several_fit(name, fitting))
        if nearest := self._near(name):
            message = say("No member is called “{name}”. The nearest: {members}.", name=name, members=nearest)
        else:
            message = say("No member is called “{name}”. Add them to the club first.", name=name)
        return at.flaw("name", "unknown_name", message)

    def _near(self, name: str) -> tuple[Who, ...]:
        if name not in self._nearest and len(self._nearest) * len(self.names) < _COMPARISONS:
            close = get_close_matches(self.plain(name), self._by_letters, n=3, cutoff=0.5)
            self._nearest[name] = tuple(Who(self._by_letters[letters]) for letters in close)
        return self._nearest.get(name, ())

    def _spellings(self, name: str) -> list[tuple[int, str]]:
        """From strict to loose: as it is, in any case, without accents, and with the surname first or last."""
        words = [self.plain(word) for word in name.replace(",", " ").split()]
        # “RENE” may be Rene or René, but “RENÉ” can only be René.
        any_case = "" if name.isascii() else name.casefold()
        spellings = (name, any_case, "".join(words), " ".join(sorted(filter(None, words))))
        return [(strictness, spelling) for strictness, spelling in enumerate(spellings) if spelling]


def other_name(number: int, name: str) -> Message:
    return say("Number {number} is {member}, not “{name}”.", number=number, member=Who(number), name=name)


def several_fit(name: str, numbers: list[int]) -> Message:
    return say("“{name}” fits members {numbers}. Give the member's number.", name=name, numbers=tuple(numbers[:10]))
