"""Members who always sit at the same table."""

from api.pages.page import Reply
from api.pages.people import active_members, by_name
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import Pages
from domain.core.messages import Who, say
from domain.season.draw.tables import FixedTableForm
from service.core.rights import Right
from service.season import draw, seasons

pages = Pages(IN_SEASON)


@pages.get("/fixed-tables", Right.BOARD)
def list_fixed_tables(page: SeasonPage) -> Reply:
    fixed = seasons.get_season(page.access).fixed_tables
    return page.render("play/fixed_tables.html", fixed=fixed, members=by_name(page, active_members(page)))


@pages.post("/fixed-tables", Right.BOARD)
def fix_table(page: SeasonPage) -> Reply:
    member, table = page.form.integer("member"), page.form.integer("table")
    draw.fix_table(page.access, member, FixedTableForm(table))
    notice = say("{member} always sits at table {table}.", member=Who(member), table=table)
    return page.redirect(f"{page.base}/fixed-tables", notice)


@pages.post("/fixed-tables/{member}/free", Right.BOARD)
def free_table(page: SeasonPage, member: int) -> Reply:
    draw.free_table(page.access, member)
    return page.redirect(f"{page.base}/fixed-tables", say("{member} no longer has a fixed table.", member=Who(member)))
