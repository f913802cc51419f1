"""Starting a game of Kratzen, and what changes between its deals."""

from domain.club.context import Context
from domain.core.facts import Event
from domain.core.messages import Who
from domain.core.refusals import Conflict, Impossible, NotFound, check_range
from domain.games.kratzen.checks import FEWEST_PLAYERS, MOST_PLAYERS, check_stakes, check_table_size
from domain.games.kratzen.deals import KratzenRules, KratzenStarted, PlayerJoined, PlayerLeft, StakesAnnounced
from domain.games.kratzen.forms import KratzenForm, KratzenJoinForm, KratzenStakesForm
from domain.games.kratzen.game import Kratzen
from domain.games.play import check_open


def start(context: Context, form: KratzenForm) -> list[Event]:
    rules = KratzenRules(form.rules.ante, form.rules.pfloisch_limit, form.rules.rounding, form.rules.ante_when)
    check_table_size(form.players)
    context.check_players(form.players)
    check_stakes(rules.ante, rules.pfloisch_limit, rules.rounding)
    return [KratzenStarted(form.id, form.players, rules)]


def announce_stakes(game: Kratzen, form: KratzenStakesForm) -> list[Event]:
    check_open(game)
    if form.ante is None and form.pfloisch_limit is None:
        raise Impossible("no_stakes", "Give a new ante, a new Pfloisch limit, or both.", field="ante")
    return [StakesAnnounced(*game.stakes(form, game.next_deal))]


def join(game: Kratzen, context: Context, form: KratzenJoinForm) -> list[Event]:
    check_open(game)
    context.check_players([form.member], "member")
    if form.member in game.seats:
        raise Conflict("already_at_table", "{member} is at the table already.", field="member", member=Who(form.member))
    if len(game.seats) == MOST_PLAYERS:
        raise Conflict("table_full", "The cards go round {most} players at most.", most=MOST_PLAYERS)
    last = len(game.seats) + 1
    seat = last if form.seat is None else form.seat
    check_range("seat", seat, 1, last)
    return [PlayerJoined(form.member, seat)]


def leave(game: Kratzen, member: int) -> list[Event]:
    check_open(game)
    if member not in game.seats:
        raise NotFound("not_found", "{member} is not at this table.", member=Who(member))
    if len(game.seats) == FEWEST_PLAYERS:
        raise Conflict("last_two_players", "The last two players cannot leave. Finish the game instead.")
    return [PlayerLeft(member)]
