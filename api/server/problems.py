"""Whatever goes wrong in a request becomes a refusal, and for a program a problem document."""

import logging
from http import HTTPStatus
from typing import Annotated, Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from api.languages import preferred
from domain.core.fields import about
from domain.core.glossary import Code, Detail
from domain.core.messages import say
from domain.core.refusals import Broken, Malformed, NeedsConfirmation, Refusal, TooLarge, WrongMethod, nothing_here
from projections.core.localizer import Localizer
from projections.core.views import WarningView
from projections.imports import FileProblem, file_problems
from service.core.runtime import JournalError, storage_refusal

RETRY_AFTER_SECONDS = 2

log = logging.getLogger("boompje")

MEDIA_TYPE = "application/problem+json"


class TooSlow(Refusal):
    status = 408


class PreconditionFailed(Refusal):
    status = 412


class HeadersTooLarge(Refusal):
    status = 431


def as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case JournalError():
            log.error("storage failed: %s", error)
            return storage_refusal(error)
        case HTTPException(status_code=404):
            return nothing_here()
        case HTTPException(status_code=405):
            return WrongMethod("method_not_allowed", "This address does not take that method.").plainly(
                nothing_here().message
            )
        case HTTPException(status_code=413):
            return TooLarge(
                "too_large", "The body is too large: the limit is 256 KiB of JSON, or a file of 10 MiB."
            ).plainly(say("This is too large to send. A file can be 10 MB."))
        case HTTPException(status_code=400):
            return Malformed("bad_request", "The request cannot be read.")
    log.error("unexpected failure", exc_info=error)
    return Broken("internal_error", "Something went wrong on the server. The host's log says what.")


def refusal_headers(refusal: Refusal) -> dict[str, str]:
    if refusal.status == 401:
        return {"WWW-Authenticate": "Bearer"}
    if refusal.status == 503:
        return {"Retry-After": str(RETRY_AFTER_SECONDS)}
    return {}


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
