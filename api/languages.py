"""The languages that answers and pages come in."""

import re
from functools import cache, lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from babel import localedata
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from projections.core.localizer import Language
from service.core.access import Access

LOCALES = {"en": "en_GB", "nl": "nl_BE", "de": "de_CH", "fr": "fr_BE"}
CATALOGUES = Path(__file__).parent / "locales"

S = TypeVar("S")


@cache
def language(code: str) -> Language:
    if code == "en":
        return Language(code, LOCALES[code])
    # Compiled on first use, so that there is no build step and no binary to keep in step.
    compiled = BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as catalogue:
        write_mo(compiled, read_po(catalogue))
    compiled.seek(0)
    return Language(code, LOCALES[code], GNUTranslations(compiled))


@lru_cache(maxsize=256)
def preferred(accept_language: str, fallback: str = "en") -> Language:
    """The one of ours that an Accept-Language header weighs highest. A weight of 0 means “not this one”."""
    wishes = [_wish(part) for part in accept_language.lower().split(",")]
    for tag, weight in sorted(wishes, key=lambda wish: -wish[1]):
        if weight and (code := tag.partition("-")[0]) in LOCALES:
            return language(code)
    refused = {tag for tag, weight in wishes if not weight}
    return language(next((code for code in (fallback, *LOCALES) if code not in refused), fallback))


def locale_for(reader: Language, accept_language: str) -> str:
    """The reader's language with their browser's country, whose way of writing numbers their Excel expects."""
    for country in re.findall(rf"(?i)\b{reader.code}-([a-z]{{2}})\b", accept_language):
        if localedata.exists(name := f"{reader.code}_{country.upper()}"):
            return name
    return reader.locale


def in_club_language(access: Access[S]) -> Access[S]:
    return access.speaking(language(access.club.state.language))


def _wish(part: str) -> tuple[str, float]:
    tag, _, rest = part.partition(";")
    weight = re.fullmatch(r"\s*q\s*=\s*(0(?:\.[0-9]*)?)\s*", rest)
    return tag.strip(), float(weight[1]) if weight else 1
