"""A stream in memory, and the words that a test says to it."""

import copy
import datetime as dt
import inspect
from abc import ABC, abstractmethod
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

import msgspec
import pytest

from domain.core.facts import TextRef
from domain.core.refusals import Refusal
from domain.wiezen.forms import EntryForm


class Record(NamedTuple):
    hash: str
    position: int
    last: int
    recorded_at: dt.datetime
    actor: str
    data: Any


class Refused(tuple):
    """Equal to its status and code. It also has the `field` and the `detail` that a client would be told."""

    def __new__(cls, refusal, localizer):
        refused = super().__new__(cls, (refusal.status, refusal.code))
        refused.field, refused.detail = refusal.field, localizer.say(refusal.message)
        return refused


def text(words):
    """What stands for a name or a remark in an event. Here it is its own id, so that a test can spell it out."""
    return TextRef(words, "")


def plain(view):
    return msgspec.json.decode(msgspec.json.encode(view))


def as_date(date):
    return dt.date.fromisoformat(date) if isinstance(date, str) else date


def _as_sent(kind):
    """A command that also takes a line of an outbox names the form of its own route first."""
    return get_args(kind)[0] if EntryForm in get_args(kind) else kind


class Subject(ABC):
    """Whatever takes commands: a stream, or a part of one."""

    @abstractmethod
    def decide(self, command, /, *arguments, **fields):
        """The events that a command would give. Nothing is stored."""

    @abstractmethod
    def given(self, *events):
        """These events have happened, whatever the rules would have said."""

    def when(self, command, /, *arguments, **fields):
        """Carries a command out, and gives its events."""
        events = self.decide(command, *arguments, **fields)
        self.given(*events)
        return events

    def after(self, command, /, *arguments, **fields):
        """Carries a command out, and gives the subject back, to read a view from."""
        self.when(command, *arguments, **fields)
        return self

    def warned(self, command, /, *arguments, **fields):
        """Carries a command out, and gives the details of its warnings by code."""
        self.when(command, *arguments, **fields)
        return {one.code: self.localizer.say(one.message) for one in self.club.warnings}

    def refused(self, command, /, *arguments, **fields):
        """The status and code of a refusal, which must leave the state as it was."""
        before = repr(self.state)
        with pytest.raises(Refusal) as raised:
            self.decide(command, *arguments, **fields)
        refused = Refused(raised.value, self.localizer)
        assert refused.detail
        assert repr(self.state) == before
        return refused


class Stream(Subject):
    def __init__(self, club, evolve, forms=None):
        """`forms` names the form of each command whose signature leaves it open."""
        self.club, self.role = club, "board"
        self._evolve, self._forms = evolve, forms or {}
        self._states, self.records = [None], []  # shared with `by`

    @property
    def state(self):
        return self._states[-1]

    @property
    def position(self):
        return len(self.records)

    @property
    def localizer(self):
        return self.club.localizer

    def events(self, kind=object):
        return [record.data for record in self.records if isinstance(record.data, kind)]

    def given(self, *events):
        if events:
            last, now = self.position + len(events), self.club.now.astimezone(dt.UTC)
            numbered = enumerate(events, self.position + 1)
            records = [Record(f"{at:064x}", at, last, now, self.role, event) for at, event in numbered]
            self._states.append(self._evolve(self.state, records))
            self.records += records
        return self

    def decide(self, command, /, *arguments, **fields):
        arguments, values, self.club.warnings = list(arguments), {}, []
        for name, kind in _parameters(command).items():
            if name in ("club", "season", "game"):
                values[name] = self.state
            elif name == "context":
                values[name] = self.club.context(self.role)
                self.club.warnings = values[name].warnings
            elif name == "names":
                values[name] = self.localizer.names()
            elif name == "form":
                form = (arguments.pop(0) if arguments else {}) | fields
                values[name], fields = msgspec.convert(plain(form), self._forms.get(command, _as_sent(kind))), {}
            elif arguments:
                values[name] = as_date(arguments.pop(0)) if kind is dt.date else arguments.pop(0)
        if arguments or fields:
            raise TypeError(f"{command.__name__} has no use for {arguments or fields}")
        return list(command(**values))

    def by(self, role):
        """The same stream, in the hands of another role. Only the rules' own checks apply, not the routes' rights."""
        other = copy.copy(self)
        other.role = role
        return other

    def as_of(self, position):
        """A stream of its own, folded anew from the first `position` events."""
        other = copy.copy(self)
        other.records = self.records[:position]
        other._states = [self._evolve(None, other.records)]
        return other

    def trial(self):
        """A copy to try something out on."""
        return self.as_of(self.position)


@cache
def _parameters(command):
    hints = get_type_hints(command)
    return {name: hints[name] for name in inspect.signature(command).parameters}
