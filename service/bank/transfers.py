"""Paying by transfer: the club's account, and each member's reference, QR code and reminder."""

from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from io import BytesIO

from segno import QRCode
from segno.helpers import make_epc_qr
from stdnum import iban
from stdnum.be import ogm_vcs

from domain.bank import account
from domain.bank.account import BankAccountForm
from domain.club.members import find_member
from domain.club.parts import BANK_ACCOUNT
from domain.core.refusals import Conflict
from domain.core.staleness import rests_on
from projections.bank.transfers import BankAccountView, ReminderList, TransferView, bank_account_view, transfer_view
from projections.core.localizer import name_order
from service.core.access import ClubAccess
from service.core.downloads import Download
from service.core.rights import Right, needs
from service.kas.reading import book_at
from service.season.seasons import SeasonAccess

# For any other account the code must have a BIC (EPC069-12), which the club does not keep.
_EEA = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK".split()  # noqa: SIM905


@needs(Right.READ)
def get_bank_account(access: ClubAccess) -> BankAccountView:
    """Read the account that members transfer to."""
    return bank_account_view(access.state, access.position, access.localizer)


@needs(Right.MONEY)
def change_bank_account(access: ClubAccess, body: BankAccountForm) -> BankAccountView:
    """Set the account that members transfer to, and that bank files must be of."""
    done = access.write(rests_on(BANK_ACCOUNT), lambda _, context: account.change_bank_account(context, body))
    return get_bank_account(done.after)


@needs(Right.OWN)
def get_transfer(access: SeasonAccess, member: int) -> TransferView:
    """Read what one member should transfer, to which account and with which reference."""
    find_member(access.club.state, member)
    return transfer_view(access.club.state, member, book_at(access).owed[member], access.position, access.localizer)


@needs(Right.OWN)
def get_transfer_code(access: SeasonAccess, member: int) -> Download:
    """Download the EPC QR code with which a banking app pays what one member owes."""
    if (code := epc_code(get_transfer(access, member))) is None:
        raise Conflict(
            "nothing_to_transfer",
            "There is a code only for a debt, and once the club has an IBAN in the EU or the EEA.",
        )
    image = BytesIO()
    code.save(image, kind="svg", scale=4, light="#fff")
    return Download(image.getvalue(), "image/svg+xml", f"transfer-{member}.svg")


@needs(Right.READ)
def list_reminders(access: SeasonAccess) -> ReminderList:
    """List everyone who owes something, by name, with what each should transfer."""
    localizer, club = access.localizer, access.club.state
    owing = {member: owed for member, owed in book_at(access).owed.items() if owed > 0}
    members = sorted(owing, key=lambda member: name_order(localizer.who(member)))
    return ReminderList(
        [transfer_view(club, one, owing[one], access.position, localizer) for one in members], access.position
    )


def epc_code(transfer: TransferView) -> QRCode | None:
    if not (transfer.iban and transfer.iban[:2] in _EEA and transfer.amount):
        return None
    return _epc_code(transfer.holder or "", transfer.iban, transfer.amount, transfer.reference)


@lru_cache(maxsize=1024)
def _epc_code(holder: str, account: str, cents: int, reference: str) -> QRCode | None:
    """Drawing one takes longer than all the rest of a member's page."""
    # Only Belgian banks take a Belgian reference as a structured one.
    text, structured = (None, ogm_vcs.compact(reference)) if account.startswith("BE") else (reference, None)
    with suppress(ValueError):  # a name in another script may take more bytes than a code has room for
        return make_epc_qr(holder, iban.compact(account), Decimal(cents).scaleb(-2), text, structured, encoding="utf-8")
    return None
