from functools import wraps
from typing import Any

from api.exports import downloads
from api.exports.export import MEDIA_TYPES, Format
from api.rest.route import IN_CLUB, IN_SEASON, Controller, Operation, Route
from api.rest.routes.games import BOSTON, KRATZEN


def both_formats(stem: str, id: str, operation: Operation, cacheable: bool = False) -> list[Route]:
    return [
        Route(
            "GET",
            f"{stem}.{format}",
            f"{id}_{format}",
            _in_format(operation, format),
            media,
            heavy=True,
            cacheable=cacheable,
        )
        for format, media in MEDIA_TYPES.items()
    ]


def _in_format(operation: Operation, format: Format) -> Operation:
    @wraps(operation)
    def formatted(access: Any, **arguments: Any) -> Any:
        return operation(access, format, **arguments)

    return formatted


SEASON = Controller(
    "Exports",
    IN_SEASON,
    [
        *both_formats("/standings", "export_standings", downloads.export_standings, cacheable=True),
        *both_formats("/bulletins/{bulletin}/standings", "export_bulletin", downloads.export_bulletin),
        *both_formats("/prizes", "export_prizes", downloads.export_prizes, cacheable=True),
        *both_formats("/boompjes", "export_boompjes", downloads.export_boompjes, cacheable=True),
        *both_formats("/lines", "export_lines", downloads.export_lines, cacheable=True),
        *both_formats("/dames", "export_dames", downloads.export_dames),
        *both_formats("/statements", "export_statements", downloads.export_statements),
        *both_formats("/members/{member}/statement", "export_statement", downloads.export_statement),
        *both_formats("/kas", "export_kas", downloads.export_kas),
        Route("GET", "/workbook.xlsx", "export_workbook", downloads.export_workbook, MEDIA_TYPES["xlsx"], heavy=True),
    ],
)

ROUTES = [
    *SEASON,
    *Controller(
        "Exports",
        IN_CLUB,
        [Route("GET", "/deals.csv", "export_deals", downloads.export_deals, MEDIA_TYPES["csv"], heavy=True)],
    ),
    *Controller("Exports", KRATZEN.scope, both_formats("/ledger", "export_kratzen", downloads.export_ledger)),
    *Controller("Exports", BOSTON.scope, both_formats("/ledger", "export_boston", downloads.export_ledger)),
]
