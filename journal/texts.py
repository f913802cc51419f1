"""Names and remarks live beside the log, so that they can be erased while the log stays whole."""

import secrets
from hashlib import sha256
from typing import NamedTuple, Self


class Text(NamedTuple):
    id: str
    salt: str
    body: str

    @classmethod
    def new(cls, body: str) -> Self:
        return cls(secrets.token_hex(12), secrets.token_hex(16), body)

    @property
    def digest(self) -> str:
        """What the event holds. Once the salt is erased, no guess can be checked against it."""
        return sha256(f"{self.salt}\n{self.body}".encode()).hexdigest()
