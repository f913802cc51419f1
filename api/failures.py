"""Whatever goes wrong in a request becomes a refusal, for the API and the pages alike."""

import logging

from litestar.exceptions import HTTPException

from domain.core.messages import say
from domain.core.refusals import Broken, Malformed, Refusal, TooLarge, WrongMethod, nothing_here
from service.core.runtime import JournalError, storage_refusal

RETRY_AFTER_SECONDS = 2

log = logging.getLogger("boompje")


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
