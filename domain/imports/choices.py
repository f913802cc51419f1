"""What a club says about one of its files, it need not say about the next."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from domain.club import parts
from domain.club.context import Context
from domain.club.directory import SOMEONE_ELSE, Directory
from domain.club.state import Club, ClubEvent
from domain.core.facts import EventPart, MemberNumber, Part, Recorded, TextRef
from domain.core.messages import Message, say
from domain.core.refusals import Impossible
from domain.core.uploads import Choices, ColumnRead, column_named


def check_columns(choices: Choices, columns: list[ColumnRead]) -> None:
    """A choice about something that the file lacks is a slip, and what it was meant for would be read wrongly."""
    for label in choices.columns:
        if not column_named(columns, label):
            raise Impossible(
                "unknown_column",
                "The file has no column “{column}”. It has these: {columns}.",
                field="columns",
                column=label[:60],
                columns=tuple(column.label for column in columns[:40]),
            )


def check_choices(context: Context, choices: Choices, columns: list[ColumnRead], names: Iterable[str]) -> None:
    check_columns(choices, columns)
    in_file = {name.casefold() for name in names} if choices.names else set()
    for name, member in choices.names.items():
        if member > SOMEONE_ELSE:
            context.member(member, "names")
        if " ".join(name.casefold().split()) not in in_file:
            raise Impossible("name_not_in_file", "The file has nobody called “{name}”.", field="names", name=name[:80])


class ImportAt(EventPart, frozen=True):
    """The import that a choice was made for, by its first event. Undoing it forgets the choice."""

    season: str
    position: int


class ColumnChosen(ClubEvent, frozen=True):
    """What a heading means in this club's files of one kind. A later choice for the same heading replaces it."""

    file: str
    heading: TextRef
    meaning: str
    made_for: ImportAt | None = None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.columns = (*club.columns, self)

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("A choice for reading files is remembered.")


def remember_columns(
    context: Context, directory: Directory, file: str, known: Mapping[str, str], columns: Iterable[ColumnRead]
) -> Iterator[ColumnChosen]:
    """A heading that is somebody's name is not kept, since erasing them would not reach it."""
    meanings = {label.casefold(): meaning for label, meaning in known.items()}
    for column in columns:
        label = column.lasting
        if (
            label
            and column.chosen
            and meanings.get(label.casefold()) != column.meaning
            and not directory.fitting(label)
        ):
            yield ColumnChosen(file, context.keep(label), column.meaning)


class SpellingChosen(ClubEvent, frozen=True):
    """Another way in which this club's files write a member's name."""

    member: MemberNumber
    spelling: TextRef
    made_for: ImportAt | None = None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, spellings=(*one.spellings, self.spelling))

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.member(self.member)]

    def in_words(self) -> Message:
        return say("A choice for reading files is remembered.")


def remember_spellings(context: Context, directory: Directory, names: Mapping[str, int]) -> Iterator[SpellingChosen]:
    """Which of two namesakes is meant holds for one file only, and an erased member keeps no name at all."""
    for name, member in names.items():
        if member in directory.names and not directory.called(name) and directory.remembered(name) != member:
            yield SpellingChosen(member, context.name(name, "names"))
