"""The standings as they are made known: bulletins, the projector and the honours."""

from api.pages.page import ClubPage, Reply
from api.pages.play.movement import movement_shown
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import IN_CLUB, Pages
from domain.league.commands.days import BulletinForm
from domain.messages import say
from service import honours
from service.league import standings, title
from service.rights import Right

in_club, in_season = Pages(IN_CLUB), Pages(IN_SEASON)


@in_season.get("/bulletins/{bulletin}", Right.RESULTS)
def show_bulletin(page: SeasonPage, bulletin: int) -> Reply:
    return page.render(
        "play/bulletin.html",
        bulletin=standings.get_bulletin(page.access, bulletin),
        day=standings.get_day_of_bulletin(page.access, bulletin),
    )


@in_season.post("/bulletins", Right.BOARD)
def publish_bulletin(page: SeasonPage) -> Reply:
    number = standings.publish_bulletin(page.access, BulletinForm(page.form.optional_date("through"))).bulletin
    return page.redirect(f"{page.base}/bulletins/{number}", say("The standings are published."))


def show_projector(page: SeasonPage) -> Reply:
    """What the standings' own address answers with `?projector=1`."""
    view = standings.get_standings(page.access)
    return page.render(
        "play/projector.html", view=view, movement=movement_shown(page, view), title=title.get_championship(page.access)
    )


@in_club.get("/honours", Right.RESULTS)
def show_honours(page: ClubPage) -> Reply:
    return page.render("play/honours.html", honours=honours.get_honours(page.access).honours)


pages = [*in_club, *in_season]
