"""Files that are too large to hold in memory, on their way in or out."""

import os
import threading
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, Self

from domain.core.refusals import Unavailable

CHUNK_BYTES = 256 * 1024


class Spool:
    """Bytes in a temporary file, which is gone with the last reference to it.

    Once written, it gives its chunks to any number of readers at once.
    """

    def __init__(self, file: IO[bytes] | None = None) -> None:
        self._file = file or SpooledTemporaryFile(CHUNK_BYTES)  # noqa: SIM115
        self._size = self._file.seek(0, os.SEEK_END)
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    @classmethod
    def of(cls, chunks: Iterable[bytes]) -> Self:
        spool = cls()
        for chunk in chunks:
            spool.write(chunk)
        return spool

    def write(self, chunk: bytes) -> None:
        with needing_room():
            self._size += self._file.write(chunk)
            self._file.flush()

    def rewound(self) -> IO[bytes]:
        """The file itself, for a reader who has it alone."""
        self._file.seek(0)
        return self._file

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return b"".join(self)

    def __iter__(self) -> Iterator[bytes]:
        for start in range(0, self._size, CHUNK_BYTES):
            with self._lock:
                self._file.seek(start)
                chunk = self._file.read(CHUNK_BYTES)
            yield chunk


Content = bytes | Spool


def chunks_of(content: Content) -> Iterable[bytes]:
    return content if isinstance(content, Spool) else [content]


def sha256_of(*contents: Content) -> str:
    digest = sha256()
    for content in contents:
        for chunk in chunks_of(content):
            digest.update(chunk)
    return digest.hexdigest()


@contextmanager
def needing_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(
            "no_room", "The server cannot keep this file in its temporary folder. Its disk may be full."
        ) from error


class Download(NamedTuple):
    """An answer that is a file. Its name is made of slugs and our own words, never of a user's text."""

    content: Content  # `Spool.of(chunks)` for one that may be large: it is then streamed
    media_type: str
    filename: str

    @property
    def headers(self) -> dict[str, str]:
        return {"Content-Disposition": f'attachment; filename="{self.filename}"'}
