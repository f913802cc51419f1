"""What members are called where they stand beside each other. No two of a club are called the same."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from domain.club.directory import bare_letters
from domain.core.facts import as_seen

PARTICLES = {
    *("van", "vande", "vanden", "vander", "de", "den", "der", "ter", "ten", "te", "op", "in", "het", "t"),
    *("le", "la", "du", "des", "von", "vom", "zum", "zur", "da", "di", "del", "della", "dos", "el"),
}
_ELIDED = re.compile("[dlo]['’].", re.IGNORECASE)


class MemberNames:
    """Who was merged away is still seen in old results, but does not make the name of another any longer."""

    def __init__(self, names: Mapping[int, str], merged: Collection[int] = ()) -> None:
        self._names = {number: name for number, name in names.items() if number not in merged}
        self._merged = {number: numbered(name, number) for number, name in names.items() if number in merged}

    @cached_property
    def full(self) -> dict[int, str]:
        """The name, with the member's number behind it if it could be taken for another's."""
        namesakes = self._namesakes
        labels = {one: numbered(name, one) if one in namesakes else name for one, name in self._names.items()}
        return self._distinct(labels)

    @cached_property
    def short(self) -> dict[int, str]:
        """The first that fits nobody else of “Jos”, “Jos V.D.” and “Jos Van Da.”. Namesakes are “Jos (12)”."""
        alike: dict[str, list[tuple[_Parts, int]]] = defaultdict(list)
        for number, name in self._names.items():
            alike[_parts(name).called_key].append((_parts(name), number))
        labels = {}
        for group in alike.values():
            # In this order, the surname that begins most like one's own is a neighbour's.
            group.sort(key=lambda one: one[0].rest_key)
            for at, (own, number) in enumerate(group):
                neighbours = [group[near][0] for near in (at - 1, at + 1) if 0 <= near < len(group)]
                labels[number] = numbered(own.called, number) if number in self._namesakes else own.beside(neighbours)
        return self._distinct(labels)

    @cached_property
    def _namesakes(self) -> set[int]:
        """Nobody tells “Peeters René” from “Rene Peeters”."""
        return _repeated({number: _parts(name).words_key for number, name in self._names.items()})

    def _distinct(self, labels: dict[int, str]) -> dict[int, str]:
        """Someone's own name may be just what another's was made into."""
        labels |= self._merged
        while same := _repeated({number: as_seen(label) for number, label in labels.items()}):
            labels |= {number: numbered(labels[number], number) for number in same}
        return labels


def numbered(name: str, number: int) -> str:
    """A name that has its number already stays as it is."""
    return name if name.endswith(f" ({number})") else f"{name} ({number})"


class _Parts(NamedTuple):
    called: str
    rest: list[str]
    called_key: str
    rest_key: str
    words_key: str

    def beside(self, others: "list[_Parts]") -> str:
        """With as much of the rest of the name as it takes to tell it from the others'."""
        if not (others and self.rest):
            return self.called
        needed = 1 + max(_letters_alike(self.rest_key, other.rest_key) for other in others)
        if needed == 1:
            return f"{self.called} {''.join(map(_initial, self.rest))}"
        words = [self.called]
        for word in self.rest:
            is_particle = bare_letters(word) in PARTICLES
            words.append(word if is_particle else _shortened(word, max(needed, 1)))
            needed -= len(bare_letters(word))
            if needed <= 0 and not is_particle:
                break
        return " ".join(words)


@lru_cache(maxsize=2**14)
def _parts(name: str) -> _Parts:
    words = name.replace(",", " ").split() or [name]
    at = _given_name(name, words)
    if at is None:
        called = " ".join(word for word in words if not _is_initial(word)) or name
        rest = [word for word in words if _is_initial(word) and called != name]
    else:
        called, rest = words[at], words[:at] + words[at + 1 :]
    rest = [word for word in rest if bare_letters(word)]
    return _Parts(called, rest, _key(called), "".join(map(bare_letters, rest)), " ".join(sorted(map(_key, words))))


def _given_name(name: str, words: list[str]) -> int | None:
    """Which word it is, if there is one. It is the first, unless the name shows that the surname stands in front."""
    in_front = len(name.partition(",")[0].split())
    capitals = words[0].isupper() and len(words[0]) > 2 and words[-1].istitle()
    if _is_initial(words[0]):
        return None
    if 0 < in_front < len(words):
        at = in_front
    elif bare_letters(words[0]) in PARTICLES or _ELIDED.match(words[0]) or capitals:
        at = len(words) - 1
        if at and bare_letters(words[at - 1]) in PARTICLES:
            return None
    else:
        at = 0
    return None if _is_initial(words[at]) else at


def _is_initial(word: str) -> bool:
    """Or a title, such as “Dr.”."""
    return word.endswith(".") or len(word) == 1


def _initial(word: str) -> str:
    """“Speler 12” is not “Speler 1.”."""
    return word if any(map(str.isdigit, word)) else f"{next(filter(str.isalnum, word), word[0])}."


def _letters_alike(one: str, other: str) -> int:
    """How many they begin with."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _shortened(word: str, letters: int) -> str:
    """It stays whole where a full stop would save next to nothing."""
    for end in range(1, len(word) - 2):
        if len(bare_letters(word[:end])) >= letters and not any(map(str.isdigit, word)):
            return f"{word[:end]}."
    return word


def _key(word: str) -> str:
    return bare_letters(word) or word


def _repeated(keys: Mapping[int, str]) -> set[int]:
    times = Counter(keys.values())
    return {number for number, key in keys.items() if times[key] > 1}
