from dataclasses import replace

from domain.club.members import MemberForm
from domain.club.settings import ClubForm
from service import clubs, host
from service.calls import Idempotency
from service.visits import visit_club

CLUB = "clubs/de-troef"
NAMES = ["Zoë Van den Broeck", "Jef Peeters", "Maria Janssens", "Omer D'Hondt"]


def fill(call, slug="de-troef"):
    """One event for the host, and five for the club: its founding and four members."""
    host.create_club(host.visit_host(call), ClubForm(slug, "De Troef"))
    for number, name in enumerate(NAMES):
        add_member(replace(call, idempotency=Idempotency(f"{slug} {number}", "a digest")), name, slug)


def add_member(call, name, slug="de-troef"):
    return clubs.add_member(visit_club(call, slug), MemberForm(name))


def member_names(call, slug="de-troef"):
    return [member.name for member in clubs.list_members(visit_club(call, slug)).members]
