"""The demo's money. Last season has all of it, from the fee to the sign-off. The bank account is made up."""

import datetime as dt
from collections.abc import Callable
from random import Random

from stdnum.be import ogm_vcs

from domain.bank.account import BankAccountForm
from domain.bank.file import BankFile, BankRow
from domain.bank.movements import BookingForm
from domain.core.uploads import Origin
from domain.kas.audit import SignOffForm
from domain.kas.recording import ChargeForm, CountForm, KasEntryForm, MoveForm, OpeningForm, PaymentsForm, Share
from service.bank import movements, transfers
from service.kas import accounts, recording
from service.season.seasons import SeasonAccess

IBAN = "BE68539007547034"  # the example that is used to explain Belgian IBANs, and nobody's account
_FEE = 1000
_OPENING = OpeningForm(cash=4250, bank=61200)


class Kassier:
    def __init__(self, season: Callable[[], SeasonAccess], lot: Random) -> None:
        self._season, self._lot = season, lot

    def open_first_season(self) -> None:
        access = self._season()
        transfers.change_bank_account(access.at(access.club), BankAccountForm(IBAN, "De Troef (verzonnen)"))
        recording.open_kas(self._season(), _OPENING)

    def collect(self, date: dt.date) -> None:
        queue = accounts.get_collection(self._season(), date).members
        shares = tuple(Share(row.member, row.owed) for row in queue if row.owed > 0 and self._lot.random() < 0.9)
        recording.record_payments(self._season(), PaymentsForm(shares, date=date))

    def close_first_season(self, members: range, first: dt.date, last: dt.date) -> None:
        season, meal = self._season, len(members) * _FEE
        recording.charge_members(season(), ChargeForm(tuple(members), _FEE, "Lidgeld", date=first))
        recording.move_money(season(), MoveForm(10000, "bank", date=last))
        recording.record_expense(season(), KasEntryForm(18000, "Prijzen", "transfer", "Prijzen", "2", date=last))
        fees = [self._fee_paid(member, first + dt.timedelta(days=member)) for member in members]
        rows = [_row(first, -meal, "Traiteur (verzonnen)"), *fees, _row(last, 10000, ""), _row(last, -18000, "Prijzen")]
        closing = last, _OPENING.bank + sum(row.amount for row in rows)
        movements.take_statement(season(), BankFile(rows, accounts={IBAN}, closing=closing))
        movements.book_movement(season(), 1, BookingForm(description="Feestmaal", category="Feestmaal", receipt="1"))
        recording.count_cash(season(), CountForm(accounts.get_kas(season()).closing.cash, date=last))
        recording.sign_off(season(), SignOffForm("Twee verzonnen kascontroleurs", "Alles klopt."))

    def open_next_season(self, first: dt.date) -> None:
        season = self._season
        recording.record_income(season(), KasEntryForm(30000, "Lidgeld", "transfer", "Lidgeld", date=first))
        recording.record_expense(season(), KasEntryForm(42000, "Feestmaal", "transfer", "Feestmaal", "1", date=first))

    def count_short(self, date: dt.date) -> None:
        recording.count_cash(self._season(), CountForm(accounts.get_kas(self._season()).closing.cash - 20, date=date))

    def _fee_paid(self, member: int, date: dt.date) -> BankRow:
        transfer = transfers.get_transfer(self._season(), member)
        row = _row(date, _FEE, (transfer.name or "").upper())
        return row._replace(message=transfer.reference, references=(ogm_vcs.compact(transfer.reference),))


def _row(date: dt.date, amount: int, name: str) -> BankRow:
    return BankRow(Origin(0, {}), date, amount, name)
