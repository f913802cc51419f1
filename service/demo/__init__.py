"""A made-up club, played through the real commands from one seed."""

from domain.club.directory import bare_letters
from domain.club.members import MemberForm
from domain.club.settings import ClubForm
from domain.club.tokens import TokenForm
from domain.core.glossary import ReasonForm
from service.club.closing import close_club
from service.club.members import add_member
from service.club.tokens import issue_token, issue_tokens
from service.core.access import club_access, host_access
from service.core.request_context import RequestContext
from service.demo.early_years import build_early_years, build_past_champions
from service.demo.games import build_games
from service.demo.league import arrange_days, build_seasons
from service.demo.other_rules import build_other_club
from service.demo.side_events import hold_side_events
from service.demo.slips import make_and_mend_slips
from service.hosting import clubs

CLUB = "de-troef"
SEASON = "2026-2027"

_MEMBERS = """Zoë Van den Broeck, Jef Peeters, Maria Janssens, André Maes, Godelieve Jacobs, Marcel Mertens,
Rita Willems, Frans Claes, Hélène Goossens, Roger Wouters, Yvonne De Smet, Staf Dubois, Paula Lambert,
Désiré Vermeulen, Simonne Hermans, Lucien Aerts, Germaine Pauwels, Omer D'Hondt, Agnes Michiels, Gaston Segers,
Thérèse Coppens, Achiel Verhoeven, Irène Stevens, Remi De Backer, Lutgarde Smets, Valère Martens,
Francine Cools, Cyriel Van Damme, Mariëtte Bogaerts, Étienne Lemmens"""


def _email(number: int, name: str) -> str | None:
    """Jef and Maria share one, and every fifth member has none."""
    mailbox = "jef.en.maria" if number in (2, 3) else bare_letters(name)
    return f"{mailbox}@example.org" if number % 5 else None


def build_demo(request: RequestContext) -> str:
    """Returns a board token."""
    clubs.create_club(host_access(request), ClubForm(CLUB, "De Troef (verzonnen democlub)"))
    for number, name in enumerate(_MEMBERS.split(","), 1):
        add_member(club_access(request, CLUB), MemberForm(name, email=_email(number, name)))
    add_member(club_access(request, CLUB), MemberForm("Urs Brändli", guest=True))
    build_early_years(request, CLUB)
    build_seasons(request, CLUB)
    arrange_days(request, CLUB, SEASON)
    build_past_champions(request, CLUB)
    build_games(request, CLUB)
    make_and_mend_slips(request, CLUB)
    hold_side_events(request, CLUB, SEASON)
    # The last six members have no card yet, so that there is a sheet to print.
    issue_tokens(club_access(request, CLUB), [TokenForm("member", member=number) for number in range(1, 25)])
    build_other_club(request)
    clubs.create_club(host_access(request), ClubForm("de-laatste-slag", "De Laatste Slag (verzonnen democlub)"))
    close_club(club_access(request, "de-laatste-slag"), ReasonForm("Opgegaan in De Troef."))
    return issue_token(club_access(request, CLUB), TokenForm("board", "Bestuur")).token or ""
