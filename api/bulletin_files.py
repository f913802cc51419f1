"""A bulletin for those who cannot reach the server: one HTML file, or text to paste in a message."""

from dataclasses import dataclass

from api.pages.fields import Fields
from api.pages.forms import Forms
from api.pages.rendering import STATIC, render
from api.seal_marks import seal_mark
from projections.club import ClubView, club_view
from projections.localizer import Localizer
from service.downloads import Download
from service.league.published import get_bulletin
from service.league.seasons import SeasonAccess
from service.rights import Right, needs

HTML, TEXT = "text/html", "text/plain"


@dataclass(frozen=True)
class _Offline:
    """Stands in for a page. Whoever opens the file can do nothing there."""

    localizer: Localizer
    club: ClubView

    @property
    def forms(self) -> Forms:
        return Forms(Fields(), None)

    def may(self, right: Right, boompje: int | None = None) -> bool:
        return False


@needs(Right.RESULTS)
def bulletin_as_html(access: SeasonAccess, bulletin: int, origin: str | None = None) -> Download:
    """Download a bulletin as one HTML file that needs no server."""
    content = _render(access, "play/bulletin_file.html", bulletin, origin)
    return Download(content.encode(), HTML, _name(access, bulletin, "html"))


@needs(Right.RESULTS)
def bulletin_as_text(access: SeasonAccess, bulletin: int, origin: str | None = None) -> Download:
    """Download a bulletin as short text, to paste in a message."""
    content = _render(access, "play/bulletin_text.html", bulletin, origin)
    return Download(f"{content.strip()}\n".encode(), TEXT, _name(access, bulletin, "txt"))


def _render(access: SeasonAccess, template: str, number: int, origin: str | None) -> str:
    bulletin, localizer = get_bulletin(access, number), access.localizer
    values = {
        "access": access,
        "bulletin": bulletin,
        "mark": seal_mark(access, bulletin.hash, origin),
        "stylesheet": lambda name: (STATIC / name).read_text(encoding="utf-8"),
    }
    return render(_Offline(localizer, club_view(access.club.state, access.club.position, localizer)), template, values)


def _name(access: SeasonAccess, bulletin: int, extension: str) -> str:
    return f"{access.club.state.id}-{access.state.id}-bulletin-{bulletin}.{extension}"
