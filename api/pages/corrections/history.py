"""Stepping through all that happened to a sheet."""

from typing import NamedTuple

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.sheets.paper import Paper, on_paper
from domain.core.messages import Message
from projections.corrections.history import HistoryStep
from projections.season.sheets.boompje import LineView
from service.core.rights import Right
from service.corrections import correcting
from service.season import sheets

pages = Pages(IN_SEASON)


class Replay(NamedTuple):
    """The sheet as it stood after step `at`, and what that step's line said before and after it."""

    steps: list[tuple[HistoryStep, Message]]
    at: int
    paper: Paper
    before: LineView | None
    after: LineView | None


@pages.get("/boompjes/{boompje}/history", Right.READ)
def show_history(page: SeasonPage, boompje: int) -> Reply:
    return page.render("corrections/history.html", replay=replay(page, boompje))


def replay(page: SeasonPage, boompje: int) -> Replay:
    """At the position that the address names, or else as the sheet is now."""
    history = correcting.get_boompje_history(page.access, boompje)
    position = page.query.optional_integer("at") or history.position
    at = max((index for index, step in enumerate(history.steps) if step.position <= position), default=0)
    step = history.steps[at]
    versions = [version for line in history.lines if line.line == step.line for version in line.versions]
    written = [None, None, *(version.written for version in versions if version.position <= step.position)]
    sheet = sheets.get_boompje(page.access.as_of(step.position), boompje)
    steps = [(one, correcting.event_label(one.type)) for one in history.steps]
    return Replay(steps, at, on_paper(sheet, page), written[-2], written[-1])
