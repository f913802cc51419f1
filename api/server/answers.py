import re
from collections.abc import Mapping
from typing import NamedTuple, Self

import msgspec

from api.server.problems import PreconditionFailed
from projections.core.views import WarningView
from service.core.downloads import Content, Download, sha256_of

_TAG = re.compile(r'(W/)?("[^"]*")')


class Answer(NamedTuple):
    content: Content
    media_type: str
    headers: dict[str, str]

    @classmethod
    def of(cls, result: object) -> Self:
        if isinstance(result, Download):
            return cls(result.content, result.media_type, result.headers)
        return cls(b"" if result is None else msgspec.json.encode(result), "application/json", {})

    @classmethod
    def warned(cls, result: object, warnings: list[WarningView]) -> Self:
        """The answer to a write. Its warnings join any that it has already, or go in a header if it has no body."""
        if not warnings:
            return cls.of(result)
        if result is None:
            return cls(b"", "application/json", {"Boompje-Warnings": ", ".join(one.code for one in warnings)})
        fields = msgspec.to_builtins(result)
        standing = fields.get("warnings", [])
        said = {one["detail"] for one in standing}
        return cls.of(fields | {"warnings": [*standing, *(one for one in warnings if one.detail not in said)]})

    @staticmethod
    def etag_of(content: Content) -> str:
        return f'"{sha256_of(content)[:32]}"'

    def tagged(self) -> Self:
        headers = {
            "ETag": self.etag_of(self.content),
            "Cache-Control": "private, no-cache",
            "Vary": "Authorization, Accept-Language",
        }
        return self._replace(headers=self.headers | headers)


def is_unchanged(headers: Mapping[str, str], etag: str) -> bool:
    """For a read: whether 304 will do."""
    if "if-match" in headers and not names_etag(headers["if-match"], etag, weak=False):
        raise precondition_failed()
    return names_etag(headers.get("if-none-match", ""), etag, weak=True)


def names_etag(header: str, etag: str, *, weak: bool) -> bool:
    return header == "*" or any(tag == etag and (weak or not mark) for mark, tag in _TAG.findall(header))


def precondition_failed() -> PreconditionFailed:
    return PreconditionFailed(
        "precondition_failed", "This is not as If-Match or If-None-Match expects, so nothing was done. Read it again."
    )
