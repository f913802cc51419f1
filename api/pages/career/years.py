"""The pages of a career and of the records."""

from api.pages.career.chart import rank_chart
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from projections.career.member import FEWEST_DEALS
from service import career
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/members/{member}/career", Right.RESULTS, heavy=True)
def show_career(page: ClubPage, member: int) -> Reply:
    view = career.get_career(page.access, member)
    if view.merged_into:
        return page.redirect(f"{page.base}/members/{view.merged_into}/career")
    return page.render("career/career.html", career=view, rank_chart=rank_chart, fewest_deals=FEWEST_DEALS)


@pages.get("/records", Right.RESULTS, heavy=True)
def show_records(page: ClubPage) -> Reply:
    return page.render("career/records.html", records=career.get_records(page.access))
