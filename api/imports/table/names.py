"""One name from the columns that hold its parts."""

import re
from collections.abc import Callable

from domain.club.directory import bare_letters

_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+")


def whole_name(part: Callable[[str], str]) -> str:
    """“Naam” is a surname beside a first name, a first name beside a surname, and often the whole name beside both."""
    name, surname, particle = part("name"), part("surname"), part("particle")
    called = part("calling_name") or part("first_name")
    given = called or part("initials")
    # Dutch address books keep the particle here, and others a second given name.
    particle = particle or part("middle_name")
    if not (given or surname or particle):
        return name
    if surname and name and not called and bare_letters(name) != bare_letters(surname):
        if set(_words(surname)) <= set(_words(name)):
            return name
        given = name
    if not surname:
        surname = _without(name, f"{part('calling_name')} {part('first_name')} {part('initials')}") if given else name
        if not called and _words(surname) == _words(name) and _has_first_name(name, part("initials")):
            return name
    if set(_words(particle)) <= set(_words(surname)):
        particle = ""
    joined = particle + surname if particle.endswith(("'", "’")) else f"{particle} {surname}"
    return " ".join(f"{given} {joined}".split())


def _words(text: str) -> list[str]:
    return [word for word in map(bare_letters, re.split("[ ,]", text)) if word]


def _without(name: str, given: str) -> str:
    """What is left of a whole name without the given names at either end of it."""
    words, own = name.replace(",", " ").split(), set(_words(given))
    for end in (0, -1):
        count = len(words)
        while len(words) > 1 and (bare_letters(words[end]) in own or (_INITIALS.fullmatch(words[end]) and not end)):
            del words[end]
        if len(words) < count:
            return " ".join(words)
    return name


def _has_first_name(name: str, initials: str) -> bool:
    """As “Anna Berg” has beside the initial A, and “De Vries” has not beside a D."""
    first, *rest = _words(name) or [""]
    is_particle = first in ("de", "den", "der", "van", "vande", "vanden", "ter", "ten", "le", "la", "du", "von")
    return bool(rest and initials) and first[0] == bare_letters(initials)[:1] and not is_particle
