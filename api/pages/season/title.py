"""The prizes, the end of the season, and the tiebreak."""

from api.pages.core.page import Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.glossary import ReasonForm
from domain.core.messages import Message, Who, say, say_count
from domain.season.calendar import DateForm
from domain.season.title import FinishSeasonForm, ForfeitForm, TiebreakForm
from service.core.rights import Right
from service.season import seasons, sheets, standings, title

pages = Pages(IN_SEASON)


@pages.get("/championship", Right.RESULTS, cacheable=True)
def show_championship(page: SeasonPage) -> Reply:
    view, ranking = title.get_championship(page.access), standings.get_standings(page.access)
    tables = view.tiebreak.boompjes if view.tiebreak else []
    others = active_members(page).difference(view.contenders) if page.may(Right.SCORE) else ()
    return page.render(
        "season/title/championship.html",
        title=view,
        season=seasons.get_season(page.access),
        rows={row.member: row for row in ranking.standings},
        counting=ranking.counting,
        tables=[sheets.get_boompje(page.access, table.number) for table in tables],
        contenders=by_name(page, view.contenders),
        others=by_name(page, others),
    )


@pages.get("/certificates", Right.RESULTS)
def show_certificates(page: SeasonPage) -> Reply:
    view, (first, second) = title.get_championship(page.access), seasons.get_season_facts(page.access).titles
    top_ten = [one for one in view.ranking if one.member in view.top_ten]
    prizes = [
        *((first, member) for member in view.champions),
        *((second, member) for member in view.vice_champions),
        *((say("Damesvanger"), member) for member in view.damesvangers),
        *((say("The top ten: place {place}", place=one.rank), one.member) for one in top_ten),
    ]
    return page.render("season/title/certificates.html", prizes=[] if view.provisional else prizes)


@pages.post("/championship/finish", Right.BOARD)
def finish_season(page: SeasonPage) -> Reply:
    if unplayed := sum(not day.played for day in seasons.get_season(page.access).days):
        page.ask(
            say_count("{count} play day has not been played.", "{count} play days have not been played.", unplayed)
        )
    title.finish_season(page.access, FinishSeasonForm(close_days=True))
    return _back(page, say("The season is finished."))


@pages.post("/championship/reopen", Right.BOARD)
def reopen_season(page: SeasonPage) -> Reply:
    title.reopen_season(page.access, ReasonForm(page.form.text("reason")))
    return _back(page, say("The season is open again."))


@pages.post("/championship/draw", Right.SCORE)
def draw_tiebreak(page: SeasonPage) -> Reply:
    title.draw_tiebreak(page.access, TiebreakForm(tuple(page.form.integers("volunteers"))))
    return _back(page, say("The tiebreak is drawn."))


@pages.post("/championship/postpone", Right.BOARD)
def postpone_tiebreak(page: SeasonPage) -> Reply:
    date = page.form.date("date")
    title.postpone_tiebreak(page.access, DateForm(date))
    return _back(page, say("The tiebreak is put off to {date}.", date=date))


@pages.post("/championship/forfeits", Right.BOARD)
def forfeit(page: SeasonPage) -> Reply:
    member = page.form.integer("member")
    title.forfeit_tiebreak(page.access, ForfeitForm(member, page.form.optional_text("reason")))
    return _back(page, say("{member} gives up the tiebreak.", member=Who(member)))


@pages.post("/championship/forfeits/{member}/withdraw", Right.BOARD)
def withdraw_forfeit(page: SeasonPage, member: int) -> Reply:
    title.withdraw_forfeit(page.access, member)
    return _back(page, say("The forfeit of {member} is taken back.", member=Who(member)))


def _back(page: SeasonPage, notice: Message) -> Reply:
    return page.redirect(f"{page.base}/championship", notice)
