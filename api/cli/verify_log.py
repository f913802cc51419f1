"""`boompje verify --log`: checks a season's downloaded log, without a database."""

from pathlib import Path

import click

from api.cli.operator import plain_errors
from api.exports.as_text import write_text
from api.exports.dialect import Dialect
from api.exports.kas import dames_table
from api.exports.season import standings_table
from domain.core.seals import short_seal
from projections.core.localizer import ENGLISH
from service.hosting.log_check import Books, check_log

_UNSEALED = (
    "This shows that the file is consistent, not that it is the original: anyone can change an event and compute\n"
    "every later hash again. To rule that out, add --seal with the seal of a printout that you kept."
)
_NOT_HELD = (
    "this log does not hold the seal {seal}. Either the seal is mistyped or of another season, or the file is older "
    "than the printout, or the log was changed after the seal was printed"
)
_ONE_SEASON = (
    "These are only the dames and entries filed under this season. The club has one book for all its seasons, so\n"
    "if it has others, this file cannot show its cash, its bank, a count's difference or what a member owes in all."
)
_NEVER_SHOWN = "No check of the log shows that what was typed in was true, or which name goes with a number."


def verify_log(file: Path, seal: str | None) -> int:
    """Gives the exit status, which is 0 only if the log is whole and holds the seal."""
    try:
        with plain_errors():
            _verify(file, seal)
    except click.ClickException as failure:
        failure.show()
        return failure.exit_code
    return 0


def _verify(file: Path, seal: str | None) -> None:
    report, at_end, at_seal = check_log(file, seal)
    if report.damage:
        raise click.ClickException(f"{file} is damaged at event {report.damage.position}: {report.damage.cause}")
    if newer := report.too_new:
        raise click.ClickException(
            f"{file} is from a newer version, at event {newer.position}: {newer.cause}. Upgrade Boompje first"
        )
    if seal is not None and at_seal is None:
        raise click.ClickException(_NOT_HELD.format(seal=seal))
    assert at_end
    if at_seal and at_seal.event.position < at_end.event.position:
        _print_books("At the seal", at_seal)
    _print_books("At the end of the log", at_end)
    for note in report.notes:
        click.echo(f"Note, not damage: {note}")
    click.echo(f"The log is whole: each of its {report.events:,} events matches its hash.")
    click.echo(_vouched_for(at_seal.event.position, report.events) if at_seal else _UNSEALED)
    click.echo(_NEVER_SHOWN)


def _vouched_for(position: int, events: int) -> str:
    held = f"It holds the seal: events 1 to {position:,} are as they were when that seal was printed."
    return held if position == events else f"{held}\nThe seal says nothing of event {position + 1:,} and later ones."


def _print_books(title: str, books: Books) -> None:
    event, money = books.event, ENGLISH.money
    click.echo(
        f"{title}: season {books.play.season.id}, position {event.position}, "
        f"written {event.recorded_at:%Y-%m-%d %H:%M} UTC, seal {short_seal(event.hash)}\n"
    )
    for table in (standings_table(books.play), dames_table(books.accounts, books.play.localizer)):
        click.echo(write_text(table.without("name", "carried_in", "to_collect"), Dialect(ENGLISH)) + "\n")
    click.echo(
        f"Entries filed here add {money(books.moved.cash)} to the cash and {money(books.moved.bank)} to the bank."
    )
    for count in books.counts:
        found = f"{money(count.counted or 0)} in cash"
        if count.counted_bank is None:
            click.echo(f"Counted on {count.date}: {found}.")
        else:
            click.echo(f"Opening balance of {count.date}: {found} and {money(count.counted_bank)} at the bank.")
    for signed in books.sign_offs:
        others = (pin for pin in signed.seasons if pin.season != books.play.season.id)
        seals = "".join(f", with {pin.season} at seal {short_seal(pin.hash)}" for pin in others)
        click.echo(f"Audit signed as {signed.verdict} at seal {short_seal(signed.seal)}{seals}.")
    click.echo(_ONE_SEASON + "\n")
