"""What a club says about one of its files, it need not say about the next."""

from collections.abc import Iterable, Iterator, Mapping

from domain.club.directory import SOMEONE_ELSE, Directory
from domain.club.events import ColumnChosen, SpellingChosen
from domain.context import Context
from domain.core.refusals import Impossible
from domain.core.uploads import Choices, ColumnRead, column_named


def check_choices(context: Context, choices: Choices, columns: list[ColumnRead], names: Iterable[str]) -> None:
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
    in_file = {name.casefold() for name in names} if choices.names else set()
    for name, member in choices.names.items():
        if member != SOMEONE_ELSE:
            context.member(member, "names")
        if " ".join(name.casefold().split()) not in in_file:
            raise Impossible("name_not_in_file", "The file has nobody called “{name}”.", field="names", name=name[:80])


def remember_columns(
    context: Context, directory: Directory, file: str, known: Mapping[str, str], columns: Iterable[ColumnRead]
) -> Iterator[ColumnChosen]:
    """A heading that is somebody's name is not kept, since erasing them would not reach it."""
    meanings = {label.casefold(): meaning for label, meaning in known.items()}
    for column in columns:
        news = column.chosen and column.lasting and meanings.get(column.label.casefold()) != column.meaning
        if news and not directory.fitting(column.label):
            yield ColumnChosen(file, context.keep(column.label), column.meaning)


def remember_spellings(context: Context, directory: Directory, names: Mapping[str, int]) -> Iterator[SpellingChosen]:
    """Which of two namesakes is meant holds for one file only, and an erased member keeps no name at all."""
    for name, member in names.items():
        if member in directory.names and not directory.called(name) and directory.remembered(name) != member:
            yield SpellingChosen(member, context.name(name, "names"))
