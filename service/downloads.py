from typing import NamedTuple


class Download(NamedTuple):
    """An answer that is a file. Its name is made of slugs and our own words, never of a user's text."""

    content: bytes
    media_type: str
    filename: str
