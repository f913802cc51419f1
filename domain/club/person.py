"""Recognising a member's name in free text, as people and banks write it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache

from domain.club.directory import bare_letters
from domain.club.state import Club
from domain.core.facts import TextRef, as_seen

Texts = Callable[[TextRef], str | None]
"""Gives None for a text that is erased."""

Spelling = frozenset[str]

SHORTEST_NAME = 3  # letters; a shorter word is too often something else
_SURNAME_WORDS = 3


class Person:
    """Whoever has these member numbers. Once they are erased, no text can be seen to name them."""

    def __init__(self, club: Club, numbers: Collection[int], read: Texts) -> None:
        self.numbers, self._club, self._read = numbers, club, read
        names = (name for one in numbers for name in (*club.members[one].names, *club.members[one].spellings))
        self._spellings = {spelling for name in names for spelling in _spellings(read(name))}

    def is_named_in(self, text: str | None) -> bool:
        """Unless other members' names account for the words, as in “Jan Claes and Mia Peeters” for Jan Peeters."""
        if not any(
            all(map(_letters(text).__contains__, one)) for one in self._spellings
        ):  # an old club has thousands of texts
            return False
        words = _words_and_runs(text)
        fitting = [spelling for spelling in self._spellings if spelling <= words.keys()]
        left = words - self._words_of_others(words) if fitting else words
        return any(word in left for spelling in fitting for word in spelling)

    def another_is_named_in(self, text: str | None) -> bool:
        return bool(self._words_of_others(_words_and_runs(text)))

    def _words_of_others(self, words: Counter[str]) -> Counter[str]:
        named = ({word for one in spellings if one <= words.keys() for word in one} for spellings in self._others)
        return Counter(word for theirs in named for word in theirs)

    @cached_property
    def _others(self) -> list[set[Spelling]]:
        others = (one for one in self._club.members.values() if one.number not in self.numbers)
        return [set(_spellings(self._read(one.names[-1]))) for one in others]


def _spellings(name: str | None) -> Iterator[Spelling]:
    """In any order, with the surname in one word or in several, and with an initial for the first or the last."""
    words = _words(name)
    if len(words) == 1 and len(words[0]) >= SHORTEST_NAME:
        yield frozenset(words)
    if len(words) > 1:
        for first, *rest in (words, [words[-1], *words[:-1]]):
            for given in {first, first[0]} if first.isalpha() and len("".join(rest)) >= SHORTEST_NAME else {first}:
                yield frozenset((given, *rest))
                yield frozenset((given, "".join(rest)))


def _words_and_runs(text: str | None) -> Counter[str]:
    """With words that follow each other run together too, so that “VAN DEN BERGHE” has “vandenberghe”."""
    words = _words(text)
    lengths = range(1, _SURNAME_WORDS + 1)
    return Counter("".join(words[at : at + length]) for length in lengths for at in range(len(words) - length + 1))


@lru_cache(maxsize=2**14)
def _letters(text: str | None) -> str:
    return "".join(_words(text))


def _words(text: str | None) -> list[str]:
    return [letters for word in re.findall(r"[^\W_]+", as_seen(text or "")) if (letters := bare_letters(word))]
