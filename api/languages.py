"""The languages that answers and pages come in."""

from functools import cache, lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from projections.localizer import Language

LOCALES = {"en": "en_GB", "nl": "nl_BE", "de": "de_CH", "fr": "fr_BE"}
CATALOGUES = Path(__file__).parent / "locales"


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
    """The first of ours in an Accept-Language header, which browsers send best first."""
    for wish in accept_language.lower().split(","):
        code = wish.partition(";")[0].strip().partition("-")[0]
        if code in LOCALES:
            return language(code)
    return language(fallback)
