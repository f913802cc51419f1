"""A bulletin for those who cannot reach the server: one HTML file, or text to paste in a message."""

from dataclasses import dataclass

from api.exports.seals import seal_mark
from api.pages.core.fields import Fields
from api.pages.core.forms import Forms
from api.pages.core.rendering import render
from projections.club.views import ClubView
from projections.core.localizer import Localizer
from service.core.downloads import Download
from service.core.rights import Right, serves
from service.season.bulletins import Published, get_published
from service.season.seasons import SeasonAccess, SeasonFacts, get_season_facts

HTML, TEXT = "text/html", "text/plain"


@dataclass(frozen=True)
class _Offline:
    """Stands in for a page. Whoever opens the file can do nothing there."""

    localizer: Localizer
    club: ClubView
    season: SeasonFacts

    @property
    def forms(self) -> Forms:
        return Forms(Fields(), None)

    def may(self, right: Right, boompje: int | None = None) -> bool:
        return False


@serves(get_published)
def bulletin_as_html(access: SeasonAccess, bulletin: int, origin: str | None = None) -> Download:
    """Download a bulletin as one HTML file that needs no server."""
    published = get_published(access, bulletin)
    return Download(_render(published, "season/bulletins/file.html", origin).encode(), HTML, _name(published, "html"))


@serves(get_published)
def bulletin_as_text(access: SeasonAccess, bulletin: int, origin: str | None = None) -> Download:
    """Download a bulletin as short text, to paste in a message."""
    published = get_published(access, bulletin)
    return Download(f"{as_message(published, origin)}\n".encode(), TEXT, _name(published, "txt"))


def as_message(published: Published, origin: str | None) -> str:
    return _render(published, "season/bulletins/text.html", origin).strip()


def _render(published: Published, template: str, origin: str | None) -> str:
    bulletin, then = published
    values = {
        "season": then.localizer.season_title(published.season),
        "bulletin": bulletin,
        "mark": seal_mark(then, bulletin.hash, origin),
    }
    return render(_Offline(then.localizer, published.club, get_season_facts(then)), template, values)


def _name(published: Published, extension: str) -> str:
    return f"{published.club.id}-{published.season}-bulletin-{published.bulletin.bulletin}.{extension}"
