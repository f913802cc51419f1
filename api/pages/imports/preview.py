"""The steps of any upload: a preview, in which the reading can be changed, and then the import."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from api.imports.files.sheet import MAX_BYTES
from api.imports.operations import name_choices
from api.pages.core.page import Page, Reply
from domain.core.messages import Message, say
from domain.core.refusals import Refusal
from domain.core.uploads import IGNORE, Choices, DamesChoice, DateOrder, Upload, flaws_of

# The preview hands the file back in its form, a third larger, so that the server keeps nothing in between.
_MAX_CARRIED_BYTES = MAX_BYTES * 3 // 4


class Kind(NamedTuple):
    """`shown` gives the template what is its own, from the upload, the choices and any answer."""

    template: str
    meanings: Mapping[str, Message]
    read: Callable[[Any, bytes, Choices], Upload[Any]]
    take: Callable[[Any, Any, Choices], Any]
    shown: Callable[[Page[Any], Any, Choices, Any], dict[str, object]]
    notice: Callable[[Any], Message]


def ask(page: Page[Any], kind: Kind, **values: object) -> Reply:
    """After a refusal the file stays, if it can be read at all, since other choices may be all that it needs."""
    if page.refusal:
        with suppress(Refusal):
            file, choices = page.form.chosen_or_carried_file(), _choices(page)
            return _show(page, kind, file, choices, kind.read(page.access, file, choices), None)
    return page.render(kind.template, reading=None, problems=flaws_of(page.refusal), **values)


def upload(page: Page[Any], kind: Kind, onward: str) -> Reply:
    file, choices = page.form.chosen_or_carried_file(), _choices(page)
    read = kind.read(page.access, file, choices)
    # What is stored must be what was shown, so a choice that changed since leads to another preview.
    if page.form.flag("confirmed") and page.form.optional_text("shown") == _digest(file, choices):
        return page.redirect(onward, kind.notice(kind.take(page.access, read, choices)))
    return _show(page, kind, file, choices, read, kind.take(page.preview, read, choices))


def _show(page: Page[Any], kind: Kind, file: bytes, choices: Choices, read: Upload[Any], answer: object) -> Reply:
    return page.render(
        kind.template,
        answer=answer,
        problems=flaws_of(page.refusal),
        choices=choices,
        asks=read.asks,
        meanings=[
            (one, page.localizer.say(words)) for one, words in {IGNORE: say("Not used"), **kind.meanings}.items()
        ],
        carried=b64encode(file).decode() if len(file) <= _MAX_CARRIED_BYTES else None,
        shown=_digest(file, choices),
        **kind.shown(page, read, choices, answer),
    )


def _choices(page: Page[Any]) -> Choices:
    form = page.form
    is_new = bool(form.files.get("file")) and "carried" in form
    return Choices(
        form.optional_text("sheet"),
        {} if is_new else _changed(page, "column"),
        {} if is_new else name_choices(f"{name}={member}" for name, member in _changed(page, "name").items()),
        form.optional_date("date"),
        form.choice("date_order", DateOrder | None),
        form.optional_integer("boompjes_a_day"),
        form.choice("dames", DamesChoice | None),
        form.optional_text("accept_reason"),
    )


def _changed(page: Page[Any], subject: str) -> dict[str, str]:
    """Each list stands beside the label that it is about, and beside what it would be without a choice."""
    rows = zip(*(page.form.texts(f"{subject}{part}") for part in ("", "_by_itself", "_is")), strict=False)
    return {label: chosen for label, by_itself, chosen in rows if chosen and chosen != by_itself}


def _digest(file: bytes, choices: Choices) -> str:
    in_order = replace(
        choices, columns=dict(sorted(choices.columns.items())), names=dict(sorted(choices.names.items()))
    )
    return sha256(ascii(in_order).encode() + file).hexdigest()[:16]
