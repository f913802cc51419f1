"""Play now: one form of four or five names, which leads straight to a sheet."""

from api.pages.core.page import ClubPage, Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_CLUB, Pages
from api.pages.season import rules_form
from domain.season.free_play import PlayForm
from domain.season.rules import RulesForm
from domain.wiezen.presets import Preset, usual_preset
from service.club.settings import get_club
from service.core.rights import Right
from service.season import free_play
from service.season.current import get_current_season

pages = Pages(IN_CLUB)


@pages.get("/play", Right.SCORE)
def ask_players(page: ClubPage) -> Reply:
    today, asked = free_play.get_today(page.access), page.query.optional_text("season")
    event = asked if asked in today.events else None
    return page.render(
        "season/free_play.html",
        today=today,
        event=event,
        names=[] if event else [page.localizer.who(member) for member in today.last_players],
        members=by_name(page, active_members(page)),
        like=get_current_season(page.access).season,
        preset=usual_preset(get_club(page.access).plays),
        words=rules_form,
    )


@pages.post("/play", Right.SCORE)
def play(page: ClubPage) -> Reply:
    # The list offers namesakes as the pages tell them apart, which is nobody's own name.
    offered = {name: member for member, name in by_name(page, active_members(page))}
    typed = filter(None, (one.optional_text("players") for one in page.form.each("players")))
    players = tuple(offered.get(name, name) for name in typed)
    rules = RulesForm(preset=page.form.choice("preset", Preset | None))
    ready = free_play.play(page.access, PlayForm(players, rules, page.form.optional_text("season")))
    return page.redirect(ready.path.removeprefix("/v1"))
