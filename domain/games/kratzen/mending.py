"""Mending a join, a leave or new stakes that were entered at the wrong moment."""

from msgspec.structs import replace

from domain.club.context import Context, check_distinct
from domain.core.corrections import CorrectionInfo, nothing_to_change
from domain.core.facts import Event
from domain.core.lines import line_to_correct
from domain.core.messages import Who, say
from domain.core.refusals import Conflict, Impossible
from domain.games.kratzen.checks import check_table_size
from domain.games.kratzen.deals import Deal
from domain.games.kratzen.forms import KratzenTableMend
from domain.games.kratzen.game import Kratzen, KratzenRow
from domain.games.play import check_may_correct, within_ceiling


def mend_table(game: Kratzen, context: Context, form: KratzenTableMend) -> list[Event]:
    """An ordinary correction for each deal that changes."""
    check_may_correct(game, context)
    for field, member in (("present", form.present), ("absent", form.absent)):
        if member is not None:
            context.member(member, field)
    check_distinct((member for member in (form.present, form.absent) if member is not None), "absent")
    rows, reason = _stretch(game, form), context.remark(form.reason)
    changed = [(row.line, deal) for row in rows if (deal := _mended(game, row, form)) != row.entry]
    if not changed:
        raise nothing_to_change()
    if rows[-1] is game.last_row and not game.finished and _next_deal_differs(game, form):
        context.warn(
            "next_deal_unchanged",
            say("This mends the deals so far. If it holds for the next deal too, change the seats or stakes as well."),
        )
    numbered = enumerate(changed, len(game.corrections) + 1)
    return within_ceiling(game, [game.replaced(CorrectionInfo(number, reason), *new) for number, new in numbered])


def _stretch(game: Kratzen, form: KratzenTableMend) -> list[KratzenRow]:
    def index(line: int) -> int:
        return len(game.rows_before(line_to_correct(game.lines, line).number))

    rows = game.rows[index(form.first_line) : None if form.last_line is None else index(form.last_line) + 1]
    if not rows:
        raise Impossible("deals_reversed", "The last deal cannot come before the first.", field="last_line")
    return rows


def _mended(game: Kratzen, row: KratzenRow, form: KratzenTableMend) -> Deal:
    ante, limit = game.stakes(form, row.entry)
    deal = replace(row.entry, ante=ante, pfloisch_limit=limit)
    if form.present is not None and form.present not in deal.players:
        deal = replace(deal, players=_with_player(game, row, form.present))
    if form.absent is not None:
        deal = _without_player(deal, row.deal, form.absent)
    check_table_size(deal.players)
    return deal


def _with_player(game: Kratzen, row: KratzenRow, member: int) -> tuple[int, ...]:
    """They get the seat that they have in the nearest deals, or else the last one."""
    later, earlier = game.rows[row.deal :], reversed(game.rows[: row.deal])
    tables = [*(one.seats for one in later), game.seats, *(one.seats for one in earlier)]
    known = next((seats for seats in tables if member in seats), (*row.seats, member))
    ahead = [other for other in known[: known.index(member)] if other in row.seats]
    seat = row.seats.index(ahead[-1]) + 1 if ahead else 0
    return (*row.seats[:seat], member, *row.seats[seat:])


def _without_player(deal: Deal, number: int, member: int) -> Deal:
    play = deal.play
    if play and play.pfloisch and member != play.kratzer:
        # A Pfloisch cannot be entered without a result for everyone, so an absent player was written down as failing.
        play = replace(play, lost=tuple(other for other in play.lost if other != member))
    if play and member in play.won + play.lost:
        raise Conflict(
            "played_in_deal",
            "{member} played in deal {deal}. Mend that deal first.",
            field="absent",
            member=Who(member),
            deal=number,
        )
    players = tuple(other for other in deal.players if other != member)
    return replace(deal, players=players, dealer=None if deal.dealer == member else deal.dealer, play=play)


def _next_deal_differs(game: Kratzen, form: KratzenTableMend) -> bool:
    other_stakes = game.stakes(form, game.next_deal) != (game.rules.ante, game.rules.pfloisch_limit)
    return other_stakes or form.absent in game.seats or form.present not in (None, *game.seats)
