"""A seal is the hash of one event, and so of all that came before it. On paper, its beginning is enough."""

import re
from collections.abc import Iterable

from domain.core.facts import E, Recorded
from domain.core.refusals import Impossible

SHORT = 16  # hexadecimal digits, which is 64 bits


def short_seal(hash: str) -> str:
    """In groups of four, to read out or to type."""
    return "-".join(hash[start : start + 4] for start in range(0, SHORT, 4))


def read_seal(typed: str) -> str:
    digits = re.sub(r"[\s-]", "", typed).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORT},64}}", digits):
        raise Impossible(
            "invalid_seal",
            "A seal has 16 to 64 characters, each a digit or a letter from a to f, such as 7ca4-01e1-93bd-5f20.",
            field="seal",
        )
    return digits


def sealed_by(records: Iterable[Recorded[E]], seal: str) -> Recorded[E] | None:
    digits = read_seal(seal)
    return next((record for record in records if record.hash.startswith(digits)), None)
