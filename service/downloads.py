from typing import NamedTuple

from service.spools import Content


class Download(NamedTuple):
    """An answer that is a file. Its name is made of slugs and our own words, never of a user's text."""

    content: Content  # `Spool.of(chunks)` for one that may be large: it is then streamed
    media_type: str
    filename: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Content-Disposition": f'attachment; filename="{self.filename}"'}
