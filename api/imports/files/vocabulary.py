"""What a heading can mean, whatever was added to the word itself."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.club.directory import bare_letters
from domain.core.refusals import Impossible, not_an_option

LONGEST_HEADING = 60

_REMARK = re.compile(r"[(\[][^()\[\]]*[)\]]\W*$")
_WORD = re.compile(r"[^\W\d_]+|[0-9]+")
_FILLERS = re.compile(
    "lid|leden|member|membre|mitglieds?|speler|player|joueur|spieler|deelnemer|speeldag|spieltag|boompje|"
    "van|het|de|du|des|der|of|the|per|par|pro|verplicht|required|obligatoire"
)
_SUFFIXED = 100  # added to the rank, so that the bare word comes first


class Sense(NamedTuple):
    """`ranks` says how good a word the heading is for each meaning: 0 is the best."""

    ranks: Mapping[str, int]
    suffix: str = ""
    sure: bool = True  # “Naam (verplicht)” is a name; “Naam partner” may be somebody else's


class Vocabulary:
    """The headings of each meaning, best first."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self.meanings = tuple(words)
        self._ranks: dict[str, dict[str, int]] = {}
        for meaning, listed in words.items():
            for rank, word in enumerate(listed.split()):
                self._ranks.setdefault(word, {})[meaning] = rank
        self.sense = lru_cache(maxsize=4096)(self._sense)

    def ranks(self, heading: str) -> Mapping[str, int]:
        sense = self.sense(heading[: LONGEST_HEADING + 1])
        return sense.ranks if sense.sure else {}

    def check(self, meanings: Iterable[str], also: Collection[str] = ()) -> None:
        for meaning in meanings:
            if meaning not in self.meanings and meaning not in also:
                raise Impossible(
                    "unknown_meaning",
                    "A column cannot mean “{meaning}”. Choose from: {meanings}.",
                    field="columns",
                    meaning=meaning[:40],
                    meanings=(*self.meanings, *also),
                ).plainly(not_an_option())

    def _sense(self, heading: str) -> Sense:
        if len(heading) > LONGEST_HEADING:
            return Sense({})
        bare = _REMARK.sub("", heading)
        remark = bare_letters(heading[len(bare) :])
        if ranks := self._ranks.get(bare_letters(bare)):
            return Sense({meaning: rank + _SUFFIXED * bool(remark) for meaning, rank in ranks.items()}, remark)
        words = [bare_letters(word) for word in _WORD.findall(bare)]
        for length in range(len(words) - 1, 0, -1):
            if ranks := self._ranks.get("".join(words[:length])):
                rest = "".join(word for word in words[length:] if not _FILLERS.fullmatch(word))
                translated = "/" in bare and not ranks.keys().isdisjoint(self._ranks.get(rest, ()))
                suffixed = {meaning: rank + _SUFFIXED for meaning, rank in ranks.items()}
                if translated or not rest:
                    return Sense(suffixed, remark)
                # “Lid sinds” is no kind of name.
                if rest.isdecimal() or not _FILLERS.fullmatch(words[0]):
                    return Sense(suffixed, rest, sure=False)
        return Sense({})
