"""Jinja, and what every template may use. Macros need no context: they find the page through `current()`."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Protocol
from zoneinfo import ZoneInfo

from babel import dates
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined

from api.pages.core.forms import Forms
from domain.core.messages import say, say_count
from projections.club.views import ClubView
from projections.core import notation
from projections.core.localizer import ROLE_NAMES, Localizer
from projections.games.boston import CONTRACT_NAMES
from projections.season.rules import sentences
from service.core.rights import Right

PAGES_FOLDER = Path(__file__).parent.parent
STATIC = PAGES_FOLDER / "static"
LANGUAGE_NAMES = {"nl": "Nederlands", "en": "English", "de": "Deutsch", "fr": "Français"}


class Rendered(Protocol):
    """What the filters and functions here need of the page that is being rendered."""

    @property
    def localizer(self) -> Localizer: ...
    @property
    def club(self) -> ClubView | None: ...
    @property
    def forms(self) -> Forms: ...
    def may(self, right: Right, boompje: int | None = None) -> bool: ...


_page: ContextVar[Rendered] = ContextVar("page")

Number = int | float | Decimal | Fraction


def render(page: Rendered, template: str, values: Mapping[str, object]) -> str:
    club_url = f"/clubs/{page.club.id}" if page.club else None
    shared = {"page": page, "club": page.club, "club_url": club_url}
    return _rendered_as(page, lambda: environment().get_template(template).render({**shared, **values}))


def _rendered_as(page: Rendered, caller: Callable[[], str]) -> str:
    """In a template, `{% call rendered_as(then) %}` gives a part of a page the names and time zone of another."""
    before = _page.set(page)
    try:
        return caller()
    finally:
        _page.reset(before)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=_loader(),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(
        number=_number,
        signed=_signed,
        money=_money,
        amount=_amount,
        date=_date,
        time=_time,
        datetime=_datetime,
        plainly=lambda message: _page.get().localizer.say(message.for_people()),
        who=lambda member: _page.get().localizer.who(member),
        season_title=lambda season: _page.get().localizer.season_title(season),
        say=lambda message: _page.get().localizer.say(message),
    )
    jinja.globals.update(
        _=_gettext,
        ngettext=_ngettext,
        current=_page.get,
        rendered_as=_rendered_as,
        may=lambda right, boompje=None: _page.get().may(right, boompje),
        Right=Right,
        BOSTON_CONTRACTS=CONTRACT_NAMES,
        # For a field that is written without a macro.
        typed=lambda name, default=None: _page.get().forms.typed(name, default),
        ticked=lambda name, value, default=False: _page.get().forms.ticked(name, value, default),
        static=_static,
        stylesheet=lambda name: (STATIC / name).read_text(encoding="utf-8"),
        LANGUAGE_NAMES=LANGUAGE_NAMES,
        tariff_in_words=lambda rules: [*sentences.contracts(rules), *sentences.penalties(rules)],
        ROLE_NAMES=ROLE_NAMES,
    )
    jinja.globals["ui"] = jinja.get_template("ui.html").module
    return jinja


def _loader() -> ChoiceLoader:
    """The template "kas/book.html" is kas/templates/book.html. Those of core/ need no prefix."""
    subjects = {folder.parent.name: FileSystemLoader(folder) for folder in PAGES_FOLDER.glob("*/templates")}
    return ChoiceLoader([PrefixLoader(subjects), subjects["core"]])


def _gettext(template: str, /, **values: object) -> str:
    return _page.get().localizer.say(say(template, **values))


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The sentences have the number as {count}."""
    return _page.get().localizer.say(say_count(singular, plural, count, **values))


def _static(name: str) -> str:
    return f"/static/{name}?v={(STATIC / name).stat().st_mtime_ns:x}"


def _locale() -> str:
    return _page.get().localizer.language.locale


def _number(value: Number, pattern: str = "#,##0.##") -> str:
    return _page.get().localizer.language.number(value, pattern)


def _signed(value: Number) -> str:
    return ("+" if value > 0 else "") + _number(value)


def _money(cents: int, currency: str = "EUR") -> str:
    return _page.get().localizer.language.money(cents, currency).replace("-", "−")


def _amount(cents: int) -> str:
    """Money as it is typed in a field."""
    return notation.number(Decimal(cents).scaleb(-2), "0.00", _locale())


def _local(moment: datetime) -> datetime:
    club = _page.get().club
    return moment.astimezone(ZoneInfo(club.time_zone)) if club else moment


def _date(day: date, style: str = "long") -> str:
    """`style` is short, medium, long, full, or a pattern such as "d MMM"."""
    return notation.day(_local(day).date() if isinstance(day, datetime) else day, style, _locale())


def _time(moment: datetime) -> str:
    return dates.format_time(_local(moment), "short", locale=_locale())


def _datetime(moment: datetime) -> str:
    return f"{_date(moment, 'medium')}, {_time(moment)}"
