"""The standings, live and as they were published, and each member's season."""

from api.pages.page import Reply
from api.pages.play.race import title_race
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import Pages
from domain.league.commands.days import BulletinForm
from domain.messages import say
from domain.wiezen.entries import CONTRACT_NAMES
from projections.league.standings import BulletinSummary, StandingsView
from service.league import standings, title
from service.rights import Right

pages = Pages(IN_SEASON)


@pages.get("", Right.RESULTS)
def show_standings(page: SeasonPage) -> Reply:
    view, bulletins = standings.get_standings(page.access), standings.list_bulletins(page.access).bulletins
    latest = max(bulletins, key=lambda one: (one.through, one.bulletin), default=None)
    return page.render(
        "play/projector.html" if page.query.flag("projector") else "play/standings.html",
        view=view,
        movement=_movement(page, view, latest),
        race=title_race(view),
        bulletins=bulletins,
        last_day=latest and standings.get_day_of_bulletin(page.access, latest.bulletin)
        if page.may(Right.SCORE)
        else None,
        title=title.get_championship(page.access),
    )


@pages.get("/members/{member}", Right.RESULTS)
def show_player(page: SeasonPage, member: int) -> Reply:
    return page.render("play/player.html", player=standings.get_player(page.access, member), contracts=CONTRACT_NAMES)


@pages.get("/bulletins/{bulletin}", Right.RESULTS)
def show_bulletin(page: SeasonPage, bulletin: int) -> Reply:
    return page.render(
        "play/bulletin.html",
        bulletin=standings.get_bulletin(page.access, bulletin),
        day=standings.get_day_of_bulletin(page.access, bulletin),
    )


@pages.post("/bulletins", Right.BOARD)
def publish_bulletin(page: SeasonPage) -> Reply:
    number = standings.publish_bulletin(page.access, BulletinForm(page.form.optional_date("through"))).bulletin
    return page.redirect(f"{page.base}/bulletins/{number}", say("The standings are published."))


def _movement(page: SeasonPage, view: StandingsView, latest: BulletinSummary | None) -> dict[int, int | None]:
    """Places gained. Between play days nobody moves, so the last bulletin's arrows stay up until play goes on."""
    if latest is None:
        return {}
    published = standings.get_bulletin(page.access, latest.bulletin).standings
    then, now = ([(row.member, row.points_exact) for row in rows] for rows in (published, view.standings))
    rows = published if then == now else view.standings
    return {row.member: row.movement for row in rows} if any(row.movement is not None for row in rows) else {}
