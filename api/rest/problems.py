from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from litestar import Request, Response

from api.failures import as_refusal, refusal_headers
from api.languages import preferred
from domain.core.fields import about
from domain.core.glossary import Code, Detail
from domain.core.refusals import NeedsConfirmation
from projections.core.localizer import Localizer
from projections.core.views import WarningView
from projections.imports import FileProblem, file_problems

MEDIA_TYPE = "application/problem+json"


class Problem(msgspec.Struct, omit_defaults=True):
    """An RFC 9457 problem. `code` is stable; `detail` says what to change, in the language asked for."""

    type: Annotated[str, about("As in RFC 9457. Go by `code`.")]
    title: Annotated[str, about("As in RFC 9457. Go by `code`.")]
    status: Annotated[int, about("As in RFC 9457. Go by `code`.", 422)]
    code: Code
    detail: Detail
    field: Annotated[str | None, about("The field or parameter at fault.", "tricks")] = None
    problems: Annotated[
        list[FileProblem] | None, about("For a file: all that is wrong in it, with row and column.")
    ] = None
    warnings: Annotated[
        list[WarningView] | None,
        about("For `needs_confirmation`: all of the write's warnings. Those that block need `accept`."),
    ] = None


def problem(error: Exception, localizer: Localizer) -> Response[bytes]:
    refusal = as_refusal(error)
    title, detail = HTTPStatus(refusal.status).phrase, localizer.say(refusal.message)
    in_file = file_problems(refusal, localizer) or None
    warnings = list(map(localizer.warning, refusal.warnings)) if isinstance(refusal, NeedsConfirmation) else None
    document = Problem("about:blank", title, refusal.status, refusal.code, detail, refusal.field, in_file, warnings)
    headers = {**(getattr(error, "headers", None) or {}), **refusal_headers(refusal)}
    return Response(msgspec.json.encode(document), status_code=refusal.status, media_type=MEDIA_TYPE, headers=headers)


def handle_error(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    return problem(error, Localizer(preferred(request.headers.get("accept-language", ""))))
