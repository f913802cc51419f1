"""Ids for addresses, so that nobody has to make one up."""

import re
import unicodedata


def slug_of(name: str, fallback: str) -> str:
    """“Café De Troef” as cafe-de-troef."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:40].strip("-") or fallback
