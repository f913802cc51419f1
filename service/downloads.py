from typing import NamedTuple


class Download(NamedTuple):
    """An answer that is a file. Its name is made of slugs and our own words, never of a user's text."""

    content: bytes
    media_type: str
    filename: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Content-Disposition": f'attachment; filename="{self.filename}"'}
