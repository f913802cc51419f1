from functools import wraps
from typing import Any

from api.rest.route import Controller, Operation, Route
from api.rest.routes.games import BOSTON, KRATZEN
from api.rest.routes.league import IN_SEASON
from api.spreadsheets.writing import downloads
from api.spreadsheets.writing.export import MEDIA_TYPES, Format


def _both_formats(stem: str, operation: Operation, name: str | None = None) -> list[Route]:
    return [
        Route("GET", f"{stem}.{format}", _in_format(operation, format), f"{name or operation.__name__}_{format}", media)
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
        *_both_formats("/standings", downloads.export_standings),
        *_both_formats("/bulletins/{bulletin}/standings", downloads.export_bulletin),
        *_both_formats("/boompjes", downloads.export_boompjes),
        *_both_formats("/lines", downloads.export_lines),
        *_both_formats("/dames", downloads.export_dames),
        *_both_formats("/statements", downloads.export_statements),
        *_both_formats("/members/{member}/statement", downloads.export_statement),
        *_both_formats("/kas", downloads.export_kas),
        Route("GET", "/workbook.xlsx", downloads.export_workbook, media_type=MEDIA_TYPES["xlsx"]),
    ],
)

ROUTES = [
    *SEASON,
    *Controller("Exports", KRATZEN.scope, _both_formats("/ledger", downloads.export_ledger, "export_kratzen")),
    *Controller("Exports", BOSTON.scope, _both_formats("/ledger", downloads.export_ledger, "export_boston")),
]
