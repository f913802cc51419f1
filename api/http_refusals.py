"""The refusals that only HTTP knows."""

from domain.core.refusals import Refusal


class TooSlow(Refusal):
    status = 408


class PreconditionFailed(Refusal):
    status = 412


class HeadersTooLarge(Refusal):
    status = 431
