"""The demo, and the things in it that an address can name."""

from tempfile import TemporaryDirectory

from api.cli.operator import operator_request
from api.server.routing import path_names
from domain.club.settings import ClubForm
from service.backups.club_files import download_club
from service.core.access import club_access, host_access
from service.core.settings import Settings
from service.demo import build_demo
from service.hosting.clubs import create_club

CLUB = "/v1/clubs/de-troef"
SEASON = f"{CLUB}/seasons/2026-2027"
LAST_SEASON = f"{CLUB}/seasons/2025-2026"
KRATZEN = f"{CLUB}/kratzen/freitag"
BOSTON = f"{CLUB}/boston/samedi"
MOVED = "verhuisd"  # the club that comes from another host
DISPUTER = 5  # in whose name dispute 2 stands

_EXISTING = {"club": "de-troef", "season": "2026-2027", "date": "2026-09-28", "member": 2, "code": "nl"}


def build(database_url):
    with operator_request(Settings(database_url)) as request_context:
        build_demo(request_context)


def club_from_elsewhere():
    """The file of a club that another host has."""
    with TemporaryDirectory() as folder, operator_request(Settings(f"sqlite:///{folder}/other.db")) as request:
        create_club(host_access(request), ClubForm(MOVED, "De Verhuizers"))
        return bytes(download_club(club_access(request, MOVED)).content)


def existing(template, **chosen):
    """A value for each parameter of an address. Whatever is numbered has a number 1."""
    known = _EXISTING | {"game": "samedi" if "/boston" in template else "freitag"} | chosen
    return {name: known.get(name, 1) for name in path_names(template)}


def address(template, **chosen):
    return template.format_map(existing(template, **chosen))


def needed_query(operation):
    """What an operation of the OpenAPI document cannot do without."""
    needed = [one for one in operation["parameters"] if one["in"] == "query" and one["required"]]
    return {one["name"]: one["schema"].get("enum", [1])[0] for one in needed}


def operations(document):
    return {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def answer_type(operation):
    return next(iter(operation["responses"].get("200", {}).get("content", {})), None)
