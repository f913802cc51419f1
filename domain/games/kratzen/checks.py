"""What a table, its stakes and a deal must be like."""

from domain.club.context import check_seated
from domain.core.fields import check_within, listing, within
from domain.core.messages import Who
from domain.core.refusals import Conflict, Impossible
from domain.games.kratzen.deals import Deal, Play
from domain.games.kratzen.pot import francs, pfloisch_can_fall

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
MAX_ANTE = 1_000_000
MAX_PFLOISCH_LIMIT = 10**12
TABLE_SIZE = listing(FEWEST_PLAYERS, MOST_PLAYERS)
STAKE = within(1, MAX_ANTE, "CHF")
PFLOISCH_LIMIT = within(0, MAX_PFLOISCH_LIMIT, "CHF")
TRICKS = 4
KRATZER_NEEDS = 2


def check_table_size(players: tuple[int, ...]) -> None:
    if not FEWEST_PLAYERS <= len(players) <= MOST_PLAYERS:
        raise Impossible(
            "wrong_table_size",
            "Kratzen takes {fewest} to {most} players, not {given}.",
            field="players",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
            given=len(players),
        )


def check_stakes(ante: int, pfloisch_limit: int, rounding: int) -> None:
    check_within("rounding", rounding, STAKE)
    check_within("ante", ante, STAKE)
    check_within("pfloisch_limit", pfloisch_limit, PFLOISCH_LIMIT)
    if ante % rounding:
        raise Impossible(
            "ante_not_round", "The ante must be a multiple of {rounding}.", field="ante", rounding=francs(rounding)
        )


def check_play(deal: Deal, play: Play, dealer: int) -> None:
    check_seated(deal.players, [play.kratzer], "kratzer")
    check_seated(deal.players, play.won, "won")
    check_seated(deal.players, play.won + play.lost, "lost")
    _check_tricks(play)
    if play.blind and play.pfloisch:
        raise Impossible("blind_pfloisch", "A Pfloisch cannot be blind. Choose one of the two.", field="blind")
    if (play.blind or play.pfloisch) and play.kratzer != dealer:
        raise Impossible(
            "kratzer_not_dealer",
            "Blind or in a Pfloisch, the Kratzer is the dealer: {dealer}. If someone else dealt, name that dealer.",
            field="kratzer",
            dealer=Who(dealer),
        )
    if absent := left_out_of_pfloisch(deal, play):
        raise Impossible(
            "pfloisch_left_out",
            "In a Pfloisch everyone comes along. Say how it went for {members}.",
            field="lost",
            members=absent,
        )


def left_out_of_pfloisch(deal: Deal, play: Play) -> tuple[Who, ...]:
    return tuple(Who(member) for member in deal.players if play.pfloisch and member not in play.won + play.lost)


def _check_tricks(play: Play) -> None:
    if play.kratzer not in play.won + play.lost:
        raise Impossible(
            "kratzer_left_out", "Say whether {member}, the Kratzer, won or lost.", field="won", member=Who(play.kratzer)
        )
    if not play.won:
        raise Impossible(
            "impossible_outcome",
            "Someone must have made it. If nobody came along, the Kratzer has won.",
            field="won",
        )
    if sum(KRATZER_NEEDS if member == play.kratzer else 1 for member in play.won) > TRICKS:
        raise Impossible(
            "impossible_outcome",
            "Four tricks are too few for so many winners: the Kratzer needs two, the others one each.",
            field="won",
        )


def check_pfloisch_limit(deal: Deal, stake: int) -> None:
    if deal.play and deal.play.pfloisch and not pfloisch_can_fall(deal, stake):
        raise Conflict(
            "pfloisch_limit",
            "The pot is {pot}, and a Pfloisch falls only below {limit}. Enter it as an ordinary deal.",
            field="pfloisch",
            pot=francs(stake),
            limit=francs(deal.pfloisch_limit),
        )
