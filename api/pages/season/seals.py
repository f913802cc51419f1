"""Checking a printed seal, and the log to check it with elsewhere."""

from dataclasses import replace

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.refusals import Impossible, NotFound
from domain.core.seals import short_seal
from service.core.rights import Right
from service.season import seals

pages = Pages(IN_SEASON)


@pages.get("/seals", Right.RESULTS)
def ask_seal(page: SeasonPage) -> Reply:
    typed = page.query.optional_text("seal")
    return show_seal(page, typed) if typed else page.render("season/bulletins/ask_seal.html", seal=None)


@pages.get("/seals/{seal}", Right.RESULTS, heavy=True)
def show_seal(page: SeasonPage, seal: str) -> Reply:
    try:
        moment = seals.get_sealed_moment(page.access, seal)
    except (NotFound, Impossible) as refusal:
        # That the log does not hold it is an answer too, and needs more words than the error page has.
        return replace(page, refusal=refusal).render("season/bulletins/ask_seal.html", seal=seal)
    then = replace(page, access=moment.then)
    return page.render("season/bulletins/seal.html", moment=moment, then=then, short=short_seal(moment.seal.hash))


@pages.get("/log", Right.READ, heavy=True)
def download_log(page: SeasonPage) -> Reply:
    return page.download(seals.export_log(page.access))
