"""A club's home, its settings, its list of seasons and its log."""

from api.exports.downloads import export_deals
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from domain.club.seasons import CurrentSeasonForm, PutAwayForm, SeasonBroughtBack, SeasonChosen, SeasonPutAway
from domain.club.settings import ClubChangeForm, is_time_zone
from domain.club.state import CardGame, Language
from domain.core.messages import say
from service.backups.automatic import get_backup_status
from service.club import closing, log, settings
from service.club.settings import get_club
from service.core.rights import Right
from service.games.listing import get_own_games
from service.games.starting import ids_taken
from service.roster import get_roster
from service.season import current
from service.season.calendar import get_schedule
from service.season.current import get_season_ids
from service.season.seasons import list_seasons, season_access
from service.season.side_events import side_days_to_come

LOG_PAGE = 100

pages = Pages(IN_CLUB)


@pages.get("", Right.RESULTS)
def home(page: ClubPage) -> Reply:
    roster, season_ids = get_roster(page.access), current.get_season_ids(page.access)
    current_season, side_days = current.get_current_season(page.access), side_days_to_come(page.access)
    seasons = {one.id: one for one in reversed(list_seasons(page.access).seasons) if not one.put_away}
    shown = {current_season.season, *(day.season for day in side_days)}
    in_season = (
        season_access(page.access.request, page.params["club"], current_season.season)
        if current_season.season
        else None
    )
    return page.render(
        "club/home.html",
        schedule=get_schedule(in_season) if in_season else None,
        today=page.access.today(),
        current=current_season,
        season=seasons.get(current_season.season or ""),
        side_days=side_days,
        my_games=get_own_games(page.access),
        others=[one for one in seasons.values() if one.id not in shown],
        any_put_away=season_ids.any_put_away,
        why_closed=closing.why_closed(page.access) if page.may(Right.OWN) else None,
        playing=len(roster.playing),
        backup=get_backup_status(page.access) if page.may(Right.BOARD) and roster.everyone else None,
    )


@pages.get("/settings", Right.BOARD)
def show_settings(page: ClubPage) -> Reply:
    return page.render("club/settings.html", sound_zone=is_time_zone(settings.get_club(page.access).time_zone))


@pages.post("/settings", Right.BOARD)
def change_settings(page: ClubPage) -> Reply:
    form = page.form
    plays = tuple(one.choice("plays", CardGame) for one in form.each("plays")) if "asks_plays" in form else None
    changes = ClubChangeForm(
        form.text("name"), form.text("time_zone"), form.choice("language", Language), form.flag("public"), plays
    )
    settings.change_club(page.access, changes)
    return page.redirect(f"{page.base}/settings", say("The settings are saved."))


@pages.get("/current-season", Right.BOARD)
def show_seasons(page: ClubPage) -> Reply:
    seasons = list_seasons(page.access).seasons[::-1]
    return page.render("club/seasons.html", seasons=seasons, current=current.get_current_season(page.access))


@pages.post("/current-season", Right.BOARD)
def choose_season(page: ClubPage) -> Reply:
    season = page.form.optional_text("season")
    current.choose_season(page.access, CurrentSeasonForm(season))
    return page.redirect(page.base, SeasonChosen(season).in_words())


@pages.post("/put-away-seasons", Right.BOARD)
def put_season_away(page: ClubPage) -> Reply:
    season = page.form.text("season")
    current.put_season_away(page.access, PutAwayForm(season))
    return page.redirect(f"{page.base}/current-season", SeasonPutAway(season).in_words())


@pages.post("/put-away-seasons/{season}/back", Right.BOARD)
def bring_season_back(page: ClubPage, season: str) -> Reply:
    current.bring_season_back(page.access, season)
    return page.redirect(f"{page.base}/current-season", SeasonBroughtBack(season).in_words())


@pages.get("/deals.csv", Right.RESULTS, heavy=True)
def download_deals(page: ClubPage) -> Reply:
    return page.download(export_deals(page.access, season=page.query.optional_text("season")))


@pages.get("/log", Right.READ)
def show_log(page: ClubPage) -> Reply:
    """Newest first, a page at a time."""
    events, earlier = log.latest_changes(page.access, page.query.optional_integer("until"), LOG_PAGE)
    return page.render("club/log.html", events=events, earlier=earlier)


def first_start(page: ClubPage) -> str | None:
    """The address that starts its first season or game. None once it has one."""
    club = get_club(page.access)
    if get_season_ids(page.access).any or any(ids_taken(page.access, game) for game in club.table_games):
        return None
    return f"{page.base}/new-season" if club.league_game else f"{page.base}/games/{club.table_games[0]}"
