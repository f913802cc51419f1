"""What the kassier keeps beside the entries of the kas."""

from msgspec import Struct


class Treasury(Struct, frozen=True):
    pass
