"""The club's members, in the columns that the import reads."""

from api.exports.export import Format, start_export
from api.exports.season import NAME
from api.exports.table import Cell, Column, Table
from domain.core.messages import say
from service.club.members import list_members
from service.core.access import ClubAccess
from service.core.downloads import Download
from service.core.rights import serves

_COLUMNS = [
    Column("number", say("number")),
    NAME,
    Column("guest", say("guest"), "flag"),
    Column("retired", say("has left"), "flag"),
]


@serves(list_members)
def export_members(access: ClubAccess, format: Format, *, locale: str | None = None) -> Download:
    """Download the members and guests, by number. Those who were erased or merged are left out."""
    members = list_members(access).members
    rows: list[list[Cell]] = [
        [one.number, one.name, one.guest, one.retired] for one in members if not (one.erased or one.merged_into)
    ]
    download = start_export(access, format, locale).download("members", [Table(say("Members"), _COLUMNS, rows)])
    return download._replace(filename=f"{access.state.id}-members.{format}")
