"""What a member needs to pay by transfer."""

from stdnum import iban

from domain.bank.account import MAX_HOLDER, reference
from domain.club.state import Club
from domain.core.glossary import Amount, Member, Name, Position
from projections.core.localizer import Localizer
from projections.core.views import View


class BankAccountView(View, frozen=True):
    """Without a `holder`, members transfer to the club's name."""

    iban: str | None
    holder: str | None
    position: Position


class TransferView(View, frozen=True):
    """`amount` is what the member owes, and never below zero. Without a bank account, `iban` is null."""

    member: Member
    name: Name | None
    amount: Amount
    iban: str | None
    holder: str
    reference: str
    position: Position


class ReminderList(View, frozen=True):
    reminders: list[TransferView]
    position: Position


def bank_account_view(club: Club, position: int, localizer: Localizer) -> BankAccountView:
    number = localizer.club_text(club.bank_account.iban)
    return BankAccountView(
        iban.format(number) if number else None, localizer.club_text(club.bank_account.holder), position
    )


def transfer_view(club: Club, member: int, owed: int, position: int, localizer: Localizer) -> TransferView:
    account = bank_account_view(club, position, localizer)
    holder = account.holder or localizer.club_title()[:MAX_HOLDER]
    return TransferView(
        member, localizer.name(member), max(owed, 0), account.iban, holder, reference(club.id, member), position
    )
