"""What the form macros need while one page is rendered: keys, ids, and the form that was sent."""

import re
import secrets
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from api.pages.core.fields import Fields
from domain.core.refusals import Refusal, Unavailable


def positions_in(text: str) -> dict[str, int]:
    return {name: int(position) for name, position in re.findall(r"(\S+)@([0-9]{1,15})", text)}


def typed_names(sent: Fields) -> set[str]:
    """The fields that someone changed. A form's `_shown` has a checksum of what each of them held at first."""
    shown = re.findall(r"(\S+)@([0-9a-f]+)", " ".join(sent.texts("_shown")))
    return {name for name, checksum in shown if _checksum(sent.texts(name)) != checksum}


@dataclass
class Forms:
    sent: Fields
    refusal: Refusal | None = None
    positions: Mapping[str, int] = field(default_factory=dict)  # by stream name: what the page shows
    refusal_shown: bool = False
    refused_labels: list[str] = field(default_factory=list)
    in_sent_form: bool = False
    sent_form_shown: bool = False
    refills: int = 0  # how many fields so far show something that was typed
    _defaults: dict[str, list[str]] = field(default_factory=dict)  # of the form that is open
    _refilled: Counter[str] = field(default_factory=Counter)
    _labelled: Counter[str] = field(default_factory=Counter)
    _ids: int = 0

    @property
    def outdated(self) -> bool:
        """The sent form rested on something that has changed. Its refusal tells what, so it now rests on that."""
        return self.refusal is not None and self.refusal.field == "read_at"

    @cached_property
    def typed_names(self) -> set[str]:
        return typed_names(self.sent)

    def open(self, name: str) -> str:
        """Start a form, and give its idempotency key."""
        self.in_sent_form = not self.sent_form_shown and self.sent.optional_text("_form") == name
        self.sent_form_shown |= self.in_sent_form
        self._defaults = {}
        # When the database fell away it may have stored the form after all, so the retry keeps its key.
        in_doubt = self.in_sent_form and isinstance(self.refusal, Unavailable)
        return (in_doubt and self.sent.optional_text("_key")) or secrets.token_urlsafe(18)

    def read_at(self) -> str:
        """A form that is shown again with what was typed still rests on the view that it was typed on."""
        positions = {**self.positions, **positions_in(self._as_sent("_read_at"))}
        return " ".join(f"{name}@{position}" for name, position in positions.items())

    def shown(self) -> str:
        """For `typed_names`, once the form's fields are rendered."""
        now = (f"{name}@{_checksum(values)}" for name, values in self._defaults.items())
        before = self._as_sent("_shown").split()
        known = {one.rpartition("@")[0] for one in before}
        return " ".join([*before, *(one for one in now if one.rpartition("@")[0] not in known)])

    @property
    def overtaken(self) -> bool:
        """The open form was outdated once. The other person may have stored the very same, so sending it asks first."""
        return self.in_sent_form and (self.outdated or "_overtaken" in self.sent)

    def close(self) -> Refusal | None:
        """End a form, and give the refusal to show in it."""
        refusal = self.refusal if self.in_sent_form else None
        self.refusal_shown |= refusal is not None
        self.in_sent_form = False
        return refusal

    def new_id(self) -> str:
        self._ids += 1
        return f"field-{self._ids}"

    def typed(self, name: str, default: object = None) -> object:
        """What a field shows. Fields that share a name get their values back in order."""
        self._defaults.setdefault(name, []).append("" if default is None else str(default))
        values = self.sent.texts(name) if self._keeps(name) else []
        if (index := self._refilled[name]) >= len(values):
            return "" if default is None else default
        self._refilled[name] += 1
        return values[index]

    def ticked(self, name: str, value: object, default: object = False) -> bool:
        self._defaults.setdefault(name, []).append(str(value) if default else "")
        return str(value) in self.sent.texts(name) if self._keeps(name) else bool(default)

    def refused(self, name: str, label: str) -> bool:
        """Whether the refusal is about this field. If it is about no other, the label introduces it."""
        if not (self.in_sent_form and self.refusal and _is_of(name, self.refusal.field)):
            return False
        self._labelled[name] += 1
        own = self.sent.texts(name)[self._labelled[name] - 1 :][:1]
        # Of several fields for one list, those that hold what the refusal quotes.
        quoted = _quoted(self.refusal)
        siblings = [text.strip() for other, text in self.sent.typed if _is_of(other, self.refusal.field)]
        if quoted in siblings and own != [quoted]:
            return False
        self.refused_labels.append(label)
        return True

    def _as_sent(self, name: str) -> str:
        return " ".join(self.sent.texts(name)) if self.in_sent_form and not self.outdated else ""

    def _keeps(self, name: str) -> bool:
        """In an outdated form, a field that nobody touched follows the other person's change, or it would undo it."""
        typed = self.in_sent_form and name in self.typed_names
        self.refills += typed
        return typed or (self.in_sent_form and not self.outdated)


def _checksum(values: Iterable[str]) -> str:
    return f"{zlib.crc32(' '.join(' '.join(values).split()).encode(errors='replace')):x}"


def _is_of(name: str, refused: str | None) -> bool:
    """A list such as `scores` may be typed in the fields score_1, score_2 and so on."""
    stem = re.sub(r"[-_][0-9]+$", "", name)
    return refused == name or (stem != name and refused in (stem, f"{stem}s"))


def _quoted(refusal: Refusal) -> str | None:
    values = dict(refusal.message.values)
    quoted = "" if refusal.code == "field_empty" else values.get("text", values.get("value"))
    return None if quoted is None else str(quoted)
