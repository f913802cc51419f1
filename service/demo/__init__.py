"""A made-up club, played through the real commands from one seed."""

from domain.club.members import MemberForm
from domain.club.settings import ClubForm, TokenForm
from service import clubs, host
from service.calls import Call
from service.demo.games import build_games
from service.demo.league import build_seasons
from service.visits import visit_club

CLUB = "de-troef"
SEASON = "2026-2027"

_MEMBERS = """Zoë Van den Broeck, Jef Peeters, Maria Janssens, André Maes, Godelieve Jacobs, Marcel Mertens,
Rita Willems, Frans Claes, Hélène Goossens, Roger Wouters, Yvonne De Smet, Staf Dubois, Paula Lambert,
Désiré Vermeulen, Simonne Hermans, Lucien Aerts, Germaine Pauwels, Omer D'Hondt, Agnes Michiels, Gaston Segers,
Thérèse Coppens, Achiel Verhoeven, Irène Stevens, Remi De Backer, Lutgarde Smets, Valère Martens,
Francine Cools, Cyriel Van Damme, Mariëtte Bogaerts, Étienne Lemmens"""


def build_demo(call: Call) -> str:
    """Returns a board token."""
    host.create_club(host.visit_host(call), ClubForm(CLUB, "De Troef (verzonnen democlub)"))
    for name in _MEMBERS.split(","):
        clubs.add_member(visit_club(call, CLUB), MemberForm(name))
    clubs.add_member(visit_club(call, CLUB), MemberForm("Urs Brändli", guest=True))
    build_seasons(call, CLUB)
    build_games(call, CLUB)
    return clubs.issue_token(visit_club(call, CLUB), TokenForm("board", "Bestuur")).token or ""
