from dataclasses import replace

from domain.club.members import MemberForm
from domain.club.settings import ClubForm
from service.club import members
from service.core import access
from service.core.access import club_access
from service.core.request_context import Idempotency
from service.hosting import clubs

CLUB = "clubs/de-troef"
NAMES = ["Zoë Van den Broeck", "Jef Peeters", "Maria Janssens", "Omer D'Hondt"]


def fill(request_context, slug="de-troef"):
    """One event for the host, and five for the club: its founding and four members."""
    clubs.create_club(access.host_access(request_context), ClubForm(slug, "De Troef"))
    for number, name in enumerate(NAMES):
        add_member(replace(request_context, idempotency=Idempotency(f"{slug} {number}", "a digest")), name, slug)


def add_member(request_context, name, slug="de-troef"):
    return members.add_member(club_access(request_context, slug), MemberForm(name))


def member_names(request_context, slug="de-troef"):
    return [member.name for member in members.list_members(club_access(request_context, slug)).members]
