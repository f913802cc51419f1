"""The club's bank account, and the reference with which each member pays into it."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Annotated, Self

from stdnum import iban
from stdnum.be import ogm_vcs
from stdnum.exceptions import ValidationError

from domain.club import parts
from domain.club.context import Context
from domain.club.state import BankAccount, Club, ClubEvent, Member, remaining
from domain.core.facts import Event, Form, Part, Recorded, TextRef, clean_text
from domain.core.fields import about
from domain.core.messages import Message, say
from domain.core.refusals import Impossible

MAX_HOLDER = 70  # what a transfer has room for


class BankAccountForm(Form, frozen=True):
    """`holder` is the name that the bank has for the account. An `iban` of null takes the account away."""

    iban: Annotated[str | None, about("The club's account. Null takes it away.")]
    holder: Annotated[str | None, about("The name that the bank has for it.")] = None


class BankAccountChanged(ClubEvent, frozen=True):
    iban: TextRef | None
    holder: TextRef | None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.bank_account = BankAccount(self.iban, self.holder)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.BANK_ACCOUNT]

    def in_words(self) -> Message:
        return say("The club's bank account is changed.")


def change_bank_account(context: Context, form: BankAccountForm) -> list[Event]:
    if not (form.iban and form.iban.strip()):
        return [BankAccountChanged(None, None)]
    try:
        # A country's own check needs a list of its banks, and would refuse a bank that is newer than the list.
        number = iban.validate(form.iban.upper().strip().removeprefix("IBAN"), check_country=False)
    except ValidationError:
        raise Impossible(
            "invalid_iban", "“{text}” is not a valid IBAN. Check every digit.", field="iban", text=form.iban[:40]
        ) from None
    holder = context.keep(clean_text("holder", form.holder, MAX_HOLDER)) if form.holder else None
    return [BankAccountChanged(context.keep(number), holder)]


def reference(club: str, member: int) -> str:
    """Members keep it in their banking app for years, so the way it is made must never change."""
    digits = str(_first_reference(club) + member)
    return f"+++{ogm_vcs.format(digits + ogm_vcs.calc_check_digits(digits))}+++"


def member_with_reference(club: str, digits: str, members: Mapping[int, Member]) -> int | None:
    """The reference of a number that was merged goes on working, for the member who remains."""
    member = int(digits[:10]) - _first_reference(club)
    return remaining(members, member) if member in members else None


def _first_reference(club: str) -> int:
    """Ten digits, with room for any member's number. Another club's references are unlikely to fit."""
    return (1000 + int(sha256(club.encode()).hexdigest(), 16) % 8000) * 10**6
