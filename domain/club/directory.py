"""Finding a member by a name as someone typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cached_property, lru_cache

from domain.core.messages import Message, Who, say
from domain.core.refusals import Flaw
from domain.core.uploads import Origin

# Looking for near names takes a pass over all members, so a file full of strangers gets them for the first ones only.
_COMPARISONS = 50_000
_LONG_ENOUGH = 7  # letters; shorter names are often one letter apart
_NAMED = 3

_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})

SOMEONE_ELSE = 0
NEWCOMERS = {"member": -1, "guest": -2}  # as a choice: someone else, whom the import adds to the club


@lru_cache(maxsize=2**14)
def bare_letters(name: str) -> str:
    """Without accents, case, spaces and apostrophes."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(filter(str.isalnum, letters))


def could_be_near(name: str, other: str) -> bool:
    """A slip of the pen loses one letter and gains one at most."""
    return len(set(bare_letters(name)) ^ set(bare_letters(other))) <= 2


class NearNames:
    """Names that are the same but for word order, accents and a slip of the pen."""

    def __init__(self) -> None:
        self._by_slip: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, number: int, name: str) -> None:
        for slip in self._slips(name):
            self._by_slip[slip].append(number)

    def matches(self, name: str) -> list[int]:
        return sorted({number for slip in self._slips(name) for number in self._by_slip.get(slip, ())[:_NAMED]})

    def _slips(self, name: str) -> set[tuple[str, str]]:
        """With each letter left out in turn, two names meet if one has a letter more, another one, or two swapped."""
        words = [bare_letters(word) for word in re.split("[ ,-]", name)]
        figures = "".join(filter(str.isdigit, name))  # “Speler 1” is not nearly “Speler 2”
        orders = {"".join(order) for order in (words, sorted(words), [*words[1:], words[0]], [words[-1], *words[:-1]])}
        shorter = {one[:at] + one[at + 1 :] for one in orders if len(one) >= _LONG_ENOUGH for at in range(len(one))}
        return {(spelling, figures) for spelling in orders | shorter if spelling}


class Directory:
    """A club's members, by each way in which their names are written.

    `remembered` has the other spellings that the club once said were a member's, and `chosen` those that someone
    says now. The latter come before all else; `SOMEONE_ELSE` there means that it is no member.
    `merged` gives the member who remains, for each number that was merged. Its name and its number both mean them.
    """

    def __init__(
        self,
        numbers: Collection[int],
        names: Mapping[int, str],
        remembered: Mapping[str, int] = {},
        chosen: Mapping[str, int] = {},
        merged: Mapping[int, int] = {},
    ) -> None:
        former = {name: number for number, name in names.items() if number in merged}
        names = {number: name for number, name in names.items() if number not in merged}
        self.numbers = dict.fromkeys(one for one in numbers if one not in merged)
        self.names, self.merged = names, merged
        self._remembered = {self._key(name): merged.get(one, one) for name, one in {**former, **remembered}.items()}
        self._chosen = {self._key(name): merged.get(one, one) for name, one in chosen.items()}
        self._by_spelling: dict[tuple[int, str], list[int]] = defaultdict(list)
        self._by_letters = {bare_letters(name): number for number, name in names.items()}
        self._nearest: dict[str, tuple[Who, ...]] = {}
        for number, name in names.items():
            for spelling in self._spellings(name):
                self._by_spelling[spelling].append(number)

    def choose(self, name: str, number: int) -> None:
        self._chosen[self._key(name)] = number

    def chosen(self, name: str) -> int | None:
        return self._chosen.get(self._key(name)) if self._chosen else None

    def remembered(self, name: str) -> int | None:
        return self._remembered.get(self._key(name)) if self._remembered else None

    def near_matches(self, name: str) -> list[int]:
        """The members who may be this person, for a warning before a second one is added."""
        return self._near_names.matches(name)

    @cached_property
    def _near_names(self) -> NearNames:
        near = NearNames()
        for number, name in self.names.items():
            near.add(number, name)
        return near

    def fitting(self, name: str) -> list[int]:
        """Whom this name means."""
        if (chosen := self.chosen(name)) is not None:
            return [chosen] if chosen in self.numbers else []
        return self.called(name) or list(filter(None, [self.remembered(name)]))

    def called(self, name: str) -> list[int]:
        """Those whose own name is spelt most like this one."""
        for spelling in self._spellings(name):
            if spelling in self._by_spelling:
                return self._by_spelling[spelling]
        return []

    def goes_by(self, number: int, name: str) -> bool:
        own = self.names[number]
        if own == name or number in (self.chosen(name), self.remembered(name)):
            return True
        return not set(self._spellings(own)).isdisjoint(self._spellings(name))

    def identify(self, at: Origin, number: int | None, name: str) -> int | Flaw:
        if number is None:
            return self._by_name(at, name)
        number = self.merged.get(number, number)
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
        if nearest := self.nearest(name):
            message = say("No member is called “{name}”. The nearest: {members}.", name=name, members=nearest)
        else:
            message = say("No member is called “{name}”. Add them to the club first.", name=name)
        return at.flaw("name", "unknown_name", message)

    def nearest(self, name: str) -> tuple[Who, ...]:
        if name not in self._nearest and len(self._nearest) * len(self.names) < _COMPARISONS:
            close = get_close_matches(bare_letters(name), self._by_letters, n=3, cutoff=0.5)
            self._nearest[name] = tuple(Who(self._by_letters[letters]) for letters in close)
        return self._nearest.get(name, ())

    def _key(self, name: str) -> str:
        return " ".join(name.casefold().split())

    def _spellings(self, name: str) -> list[tuple[int, str]]:
        """From strict to loose: as it is, in any case, without accents, and with the surname first or last."""
        words = [bare_letters(word) for word in name.replace(",", " ").split()]
        # “RENE” may be Rene or René, but “RENÉ” can only be René.
        any_case = "" if name.isascii() else name.casefold()
        spellings = (name, any_case, "".join(words), " ".join(sorted(filter(None, words))))
        return [(strictness, spelling) for strictness, spelling in enumerate(spellings) if spelling]


def other_name(number: int, name: str) -> Message:
    return say("Number {number} is {member}, not “{name}”.", number=number, member=Who(number), name=name)


def several_fit(name: str, numbers: list[int]) -> Message:
    return say("“{name}” fits members {numbers}. Give the member's number.", name=name, numbers=tuple(numbers[:10]))
