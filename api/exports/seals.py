"""A seal as it is printed."""

from typing import NamedTuple

from api.server.origin import qr_image
from domain.core.seals import SHORT, short_seal
from service.season.seasons import SeasonAccess


class SealMark(NamedTuple):
    hash: str
    path: str  # of the page that checks it
    origin: str | None  # this server's address, if it is known and of use to the reader

    @property
    def short(self) -> str:
        return short_seal(self.hash)

    @property
    def address(self) -> str | None:
        return self.origin and self.origin + self.path

    @property
    def code(self) -> str | None:
        return self.address and qr_image(self.address)


def seal_mark(access: SeasonAccess, hash: str, origin: str | None) -> SealMark:
    return SealMark(hash, f"/clubs/{access.club.state.id}/seasons/{access.state.id}/seals/{hash[:SHORT]}", origin)
