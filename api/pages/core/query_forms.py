"""Forms that only choose what a page shows, and so are sent in its address. `query_form.html` has their macro."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

from api.pages.core.fields import Fields
from api.pages.core.page import Page, Reply
from domain.core.refusals import Impossible, NotFound

P = TypeVar("P", bound=Page[Any])


def keeps_query_form(show: Callable[[P], Reply]) -> Callable[[P], Reply]:
    """If the choice is refused, the page is shown without it, with the refusal and what was typed in the form."""

    @wraps(show)
    def show_or_ask_again(page: P) -> Reply:
        try:
            return show(page)
        except (Impossible, NotFound) as refusal:
            if page.refusal or not page.query.typed:
                raise
            typed = Fields([("_form", "query"), *page.query.typed])
            return show(replace(page, address=page.path, query=Fields(), form=typed, refusal=refusal))

    return show_or_ask_again
