"""The standings as they are made known: bulletins, the projector, and the frame for a website."""

from dataclasses import replace
from math import ceil

from api.exports.seals import seal_mark
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, IN_SEASON, Pages, SeasonPage
from api.pages.season.bulletin_files import as_message, bulletin_as_html
from api.server.origin import only_this_computer
from domain.core.messages import say
from domain.season.bulletins import BulletinForm
from projections.club.views import ClubView
from service.core.rights import Right
from service.season import bulletins, movement, standings
from service.season.current import current_season

# A column of the projector has the fewest rows with which everyone fits: the rows, and the most players for them.
PROJECTOR_ROWS = {10: 30, 12: 48, 15: 60}

in_club, in_season = Pages(IN_CLUB), Pages(IN_SEASON)


@in_season.get("/bulletins/{bulletin}", Right.RESULTS)
def show_bulletin(page: SeasonPage, bulletin: int) -> Reply:
    found = bulletins.get_published(page.access, bulletin)
    then, day = replace(page, access=found.then), bulletins.get_day_of_bulletin(page.access, bulletin)
    return page.render(
        "season/bulletins/bulletin.html",
        bulletin=found.bulletin,
        then=then,
        club=then.club,
        day=day,
        step=movement.get_day_step(page.access, day.date if day else found.bulletin.through, bulletin),
        left_behind=bulletin in bulletins.get_left_behind(page.access),
        mark=seal_mark(found.then, found.bulletin.hash, page.origin),
        message=as_message(found, _origin_for_others(page)),
    )


@in_season.get("/bulletins/{bulletin}/file", Right.RESULTS)
def download_bulletin(page: SeasonPage, bulletin: int) -> Reply:
    return page.download(bulletin_as_html(page.access, bulletin, _origin_for_others(page)))


@in_season.post("/bulletins", Right.BOARD)
def publish_bulletin(page: SeasonPage) -> Reply:
    number = bulletins.publish_bulletin(page.access, BulletinForm(page.form.optional_date("through"))).bulletin
    return page.redirect(f"{page.base}/bulletins/{number}", say("The standings are published."))


def show_projector(page: SeasonPage) -> Reply:
    """What the standings' own address answers with `?projector=1`."""
    view = standings.get_standings(page.access)
    placed = view.by_place
    screens = ceil(len(placed) / max(PROJECTOR_ROWS.values())) or 1
    each = ceil(len(placed) / screens) or 1
    return page.render(
        "season/standings/projector.html",
        screens=[placed[start : start + each] for start in range(0, len(placed), each)],
        rows=next(rows for rows, most in PROJECTOR_ROWS.items() if each <= most),
        movement=view.arrows,
        view=view,
    )


@in_season.get("/embed", Right.RESULTS)
def show_embedded(page: SeasonPage) -> Reply:
    page.browser.frameable = _is_public(page.club)
    return page.render("season/standings/embed.html", view=standings.get_standings(page.access))


@in_club.get("/current/embed", Right.RESULTS)
def lead_to_embedded(page: ClubPage) -> Reply:
    """As for any address under `current`, but a browser stops at a redirect that forbids frames."""
    page.browser.frameable = _is_public(page.club)
    return page.redirect(f"{page.base}/seasons/{current_season(page.access)}/embed")


def _is_public(club: ClubView | None) -> bool:
    return club is not None and club.public


def _origin_for_others(page: SeasonPage) -> str | None:
    origin = page.origin
    return None if only_this_computer(origin) else origin


pages = [*in_club, *in_season]
