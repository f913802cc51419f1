"""The ways in which a list of results puts players in its rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from api.imports.files import values
from api.imports.files.headings import OF_PLAYER, ListHeader, field_of
from api.imports.table.dates import dates_in_title
from api.imports.table.remarks import adds_up, is_total, is_worked_out
from domain.club.directory import bare_letters
from domain.core.messages import say
from domain.core.refusals import Flaw

PLACE = ("date", "round", "table")
PLAY = ("score", "points", "dames")

_OF_DEALS = re.compile(
    "spel|spiel|jeu|game|spieltyp|spielart|contract|contrat|speltype|spelsoort|bod|gift|deal|donne|deler|dealer|geber"
)
_LEAST_PLAYERS = 4


class Slot(NamedTuple):
    """The columns of one player's boompje in a row, and what their heading says about it."""

    fields: dict[str, int]
    name: str | None = None
    round: int | None = None


class Layout(NamedTuple):
    header: ListHeader
    slots: list[Slot]
    row_is_table: bool = False

    @property
    def place(self) -> dict[str, int]:
        return {field: index for field, index in self.header.fields.items() if field in PLACE}

    @property
    def meanings(self) -> dict[int, str]:
        meanings = {index: field for field, index in self.place.items()}
        for slot in self.slots:
            meanings |= {index: "player" if slot.name else field for field, index in slot.fields.items()}
        return meanings

    @property
    def title_dates(self) -> list[str]:
        return [] if "date" in self.place else dates_in_title(self.header.sheet, self.header.index)

    @property
    def date_texts(self) -> list[str]:
        index = self.place.get("date")
        return self.title_dates if index is None else [row.cell(index) for row in self.header.body]

    @property
    def has_rounds(self) -> bool:
        return "round" in self.place or self.slots[0].round is not None

    def missing(self, date_given: bool) -> list[str]:
        """Points without a round are those of a whole day."""
        has = self.place.keys() | self.slots[0].fields.keys()
        points_only = "points" in has and "score" not in has
        present = {
            "datum": "date" in has or date_given or len(self.title_dates) == 1,
            "ronde": self.has_rounds or points_only,
            "tafel": "table" in has or self.row_is_table or points_only,
            "naam": bool(self.slots[0].name) or not has.isdisjoint(("name", "surname", "number")),
            "score": "score" in has or "points" in has,
        }
        return [heading for heading, there in present.items() if not there]


def layout_of(header: ListHeader) -> Layout:
    plain = Slot({field: index for field, index in header.fields.items() if field in (*OF_PLAYER, *PLAY)})
    if slots := _seats(header):
        return Layout(header, slots, row_is_table=True)
    if header.has_player and (slots := _rounds(header)):
        return Layout(header, slots)
    if not header.has_name and (slots := _players(header)):
        return Layout(header, slots, row_is_table=True)
    return Layout(header, [plain])


def _series(header: ListHeader, meaning: str) -> list[int]:
    """The columns of “Score 1”, “Score 2” and so on, or of a heading that comes again and again."""
    numbered = {
        index: int(sense.suffix[:3] or 0)
        for index, sense in enumerate(header.senses)
        if meaning in sense.ranks and index not in header.picked and (sense.suffix.isdecimal() or not sense.suffix)
    }
    if any(numbered.values()):
        numbered = {index: number for index, number in numbered.items() if number}
    picked = [index for index, chosen in header.picked.items() if chosen == meaning]
    return sorted([*numbered, *picked]) if picked else sorted(numbered, key=lambda index: (numbered[index], index))


def _seats(header: ListHeader) -> list[Slot]:
    """A row for each table: “Speler 1” to “Speler 4”, and a score for each."""
    series = {meaning: _series(header, meaning) for meaning in ("name", "number", *PLAY)}
    if series["name"] == series["number"]:
        del series["name" if all(map(header.holds_numbers, series["name"][:1])) else "number"]
    size = max(len(series["score"]), len(series["points"]))
    whole = {meaning: columns for meaning, columns in series.items() if len(columns) == size}
    if "name" in whole and not set(whole["name"]).isdisjoint(whole.get("number", ())):
        del whole["number"]
    if size < _LEAST_PLAYERS or whole.keys().isdisjoint(("name", "number")):
        return []
    return [Slot({meaning: columns[seat] for meaning, columns in whole.items()}) for seat in range(size)]


def _rounds(header: ListHeader) -> list[Slot]:
    """A row for each player of a day: the points under “Ronde 1”, “Ronde 2” and so on."""
    if "round" in header.fields:
        return []
    rounds: dict[int, int | None] = {}
    for index, heading in enumerate(header.row.cells):
        sense, label = header.senses[index], values.label(heading)
        number = sense.suffix[:3] if sense.ranks.keys() & {"round", "points"} else ""
        number = number or ("" if "table" in sense.ranks or heading[:1] in "Tt" else label)
        if header.picked.get(index, "points") == "points" and (number.isdecimal() or index in header.picked):
            rounds[index] = int(number) if number.isdecimal() else None
    rounds |= {index: None for index, meaning in header.picked.items() if meaning == "points" and index not in rounds}
    if len(rounds) < 2 and not any(rounds.values()):
        return []
    player = {field: index for field, index in header.fields.items() if field in OF_PLAYER}
    dames = _series(header, "dames")
    return [
        Slot(
            player | {"points": index} | ({"dames": dames[nth]} if len(dames) == len(rounds) else {}),
            round=rounds[index] or nth + 1,
        )
        for nth, index in enumerate(sorted(rounds))
    ]


def _players(header: ListHeader) -> list[Slot]:
    """A column for each player, under their name. Card scores add up to zero, which league points never do."""
    columns = list(_player_columns(header))
    if len(columns) < _LEAST_PLAYERS and "player" not in header.picked.values():
        return []
    cells = {cell for index in columns for cell in header.sample(index)}
    meaning = "score" if any(map(values.is_negative, cells)) else "points"
    return [Slot({meaning: index}, header.row.cell(index)) for index in columns]


def _player_columns(header: ListHeader) -> Iterator[int]:
    for index, heading in enumerate(header.row.cells):
        unknown = any(map(str.isalpha, heading)) and not (field_of(heading) or is_worked_out(heading))
        unknown = unknown and not values.looks_like_date(heading) and not _OF_DEALS.fullmatch(bare_letters(heading))
        if header.picked.get(index, "player" if unknown and header.holds_numbers(index) else None) == "player":
            yield index


def sheet_of_deals(layout: Layout) -> Flaw | None:
    """Scores under the players' names, where the rows are deals and not boompjes."""
    header, columns = (
        layout.header,
        [slot.fields["score"] for slot in layout.slots if slot.name and "score" in slot.fields],
    )
    rows = [row for row in header.body if not is_total(row)]
    balanced = 2 * sum(adds_up("0", [row.cell(index) for index in columns]) for row in rows) > len(rows)
    named = any(_OF_DEALS.fullmatch(bare_letters(heading)) for heading in header.row.cells)
    # Not every game's deals add up to zero.
    if not (columns and ((named or not layout.has_rounds) if balanced else named and not layout.has_rounds)):
        return None
    message = say(
        "This looks like a sheet of deals. An import needs the final scores of each boompje, "
        "with its date and its round: one row for each table, or one for each player."
    )
    return Flaw("sheet_of_deals", message, header.row.number, sheet=header.sheet.name)
