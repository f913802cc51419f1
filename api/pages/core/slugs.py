"""Ids for addresses, so that nobody has to make one up."""

import re
import unicodedata
from collections.abc import Collection
from itertools import chain, count


def slug_of(name: str, fallback: str) -> str:
    """“Café De Troef” as cafe-de-troef."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:40].strip("-") or fallback


def free_slug(slug: str, taken: Collection[str]) -> str:
    """The slug itself, or else the first of slug-2, slug-3, … that is not taken."""
    return next(one for one in chain([slug], (f"{slug}-{nth}" for nth in count(2))) if one not in taken)
