"""What is noted beside a sheet's lines: who keeps the score, dames ahead of the paper, and its QR code."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec.structs import replace

from domain.club.context import check_seated
from domain.core.facts import Event, Form, Part
from domain.core.fields import about
from domain.core.glossary import DamesBySeat
from domain.core.messages import Message, say
from domain.season import parts
from domain.season.boompje import Boompje
from domain.season.sheets.lines import DAMES_CAUGHT, SheetEvent, check_dames, check_not_void, check_open
from domain.season.state import Season
from domain.wiezen.forms import BY_SEAT


class ScorekeeperForm(Form, frozen=True):
    """Without `member`, the sheet goes to the next seat."""

    member: Annotated[int | None, about("Who keeps the score from now on. Left out: the next seat.", 3)] = None


class ScorekeeperChanged(SheetEvent, frozen=True):
    seat: int

    label: ClassVar[Message] = say("The sheet is handed on")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, scorekeeper_seat=self.seat)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("The sheet of boompje {boompje} is handed on.", boompje=self.boompje)


def hand_on_sheet(season: Season, number: int, form: ScorekeeperForm) -> list[Event]:
    boompje = season.boompje(number)
    check_seated(boompje.players, [form.member], "member")
    check_open(season, boompje)
    seat = (
        boompje.scorekeeper_seat % len(boompje.players) + 1
        if form.member is None
        else boompje.players.index(form.member) + 1
    )
    return [] if seat == boompje.scorekeeper_seat else [ScorekeeperChanged(number, seat)]


class DamesNoteForm(Form, frozen=True):
    """In seat order. All zeros take the note back."""

    dames: Annotated[DamesBySeat, BY_SEAT, DAMES_CAUGHT]


class DamesNoted(SheetEvent, frozen=True):
    dames: tuple[int, ...]

    label: ClassVar[Message] = say("The kassier notes the dames")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, noted_dames=self.dames if any(self.dames) else None)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)
        yield from map(parts.account, season.boompjes[self.boompje].players)

    def in_words(self) -> Message:
        return say("The dames of boompje {boompje} are noted.", boompje=self.boompje)


def note_dames(season: Season, number: int, form: DamesNoteForm) -> list[Event]:
    boompje = season.boompje(number)
    check_dames(form.dames, len(boompje.players))
    check_open(season, boompje)
    return [DamesNoted(number, form.dames)]


class PassRenewed(SheetEvent, frozen=True):
    """The sheet gets a new QR code, and the earlier ones stop working."""

    label: ClassVar[Message] = say("The sheet gets a new code")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, pass_number=boompje.pass_number + 1)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("The sheet of boompje {boompje} gets a new code.", boompje=self.boompje)


def renew_pass(season: Season, number: int) -> list[Event]:
    check_not_void(season.boompje(number))
    return [PassRenewed(number)]
