"""The parts of a club that its events change and its writes rest on."""

from domain.core.facts import Part

SETTINGS: Part = ("settings",)
MEMBER_LIST: Part = ("member_list",)
TOKENS: Part = ("tokens",)
SEASONS: Part = ("seasons",)
BANK_ACCOUNT: Part = ("bank_account",)
PAST_CHAMPIONS: Part = ("past_champions",)


def member(number: int) -> Part:
    return ("member", number)
