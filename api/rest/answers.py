import threading
from collections import OrderedDict
from collections.abc import Hashable
from hashlib import sha256
from typing import NamedTuple, Self

import msgspec

from projections.views import WarningView
from service.downloads import Download

CACHED_BYTES = 32 * 1024 * 1024
_ENTRY_BYTES = 2048  # allows for the key, so that many tiny answers are bounded too


class Answer(NamedTuple):
    content: bytes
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

    def tagged(self) -> Self:
        headers = {
            "ETag": f'"{sha256(self.content).hexdigest()[:32]}"',
            "Cache-Control": "private, no-cache",
            "Vary": "Authorization, Accept-Language",
        }
        return self._replace(headers=self.headers | headers)


class AnswerCache:
    """Rendered reads. A key holds the hashes of the streams read, so an entry can never be stale."""

    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, Answer] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Answer | None:
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
            return self._answers.get(key)

    def put(self, key: Hashable, answer: Answer) -> None:
        with self._lock:
            if key not in self._answers:
                self._answers[key] = answer
                self._bytes += len(answer.content) + _ENTRY_BYTES
            while self._bytes > CACHED_BYTES:
                self._bytes -= len(self._answers.popitem(last=False)[1].content) + _ENTRY_BYTES
