"""All that a made-up season gathers besides its deals, in proportion to its members."""

from dataclasses import replace
from functools import partial
from random import Random

from stdnum.be import ogm_vcs

from benchmarks.speed.seasons import copy_season, play_round
from domain.bank.account import BankAccountForm, reference
from domain.bank.file import BankFile, BankRow
from domain.core.staleness import nothing
from domain.core.uploads import Origin
from domain.corrections.correcting import ReplaceLine
from domain.corrections.disputes import DisputeForm, UpholdForm, raise_dispute, uphold_dispute
from domain.kas.audit import SignOffForm
from domain.kas.recording import ChargeForm, OpeningForm
from domain.season.calendar import DateForm
from domain.wiezen.forms import EntryForm
from service.bank import movements, transfers
from service.core.access import club_access
from service.demo.kas import IBAN, Kassier
from service.kas import recording
from service.season import calendar
from service.season.seasons import season_access

FEE = 1000
DISPUTED = 15  # one boompje in so many


def keep_books(request, club, played, slug, last_day):
    """A copy of a season, with bulletins, payments, disputes and corrections. A round is under way on `last_day`."""
    copy_season(request, club, played, slug)
    request = replace(request, accepted=frozenset({"charged_before", "penalty_twice"}), warnings=[])
    season, lot = partial(season_access, request, club, slug), Random(slug)
    dates, members = sorted(season().state.days_played()), tuple(season().club.state.members)
    transfers.change_bank_account(club_access(request, club), BankAccountForm(IBAN, "Benchmark"))
    recording.open_kas(season(), OpeningForm())
    for date in dates:
        Kassier(season, lot).collect(date)
        calendar.close_day(season(), date)
        for table in [one for one in season().state.boompjes.values() if one.date == date][::DISPUTED]:
            season().write(nothing, partial(_dispute, table))
            season().write(nothing, partial(_uphold, table))
    recording.charge_members(season(), ChargeForm(members, FEE, "Lidgeld", date=dates[0]))
    fees = [fee_paid(club, member, dates[-1]) for member in members]
    movements.take_statement(season(), BankFile(fees, accounts={IBAN}, closing=(dates[-1], FEE * len(fees))))
    recording.sign_off(season(), SignOffForm("Benchmark"))
    recording.charge_members(season(), ChargeForm(members, FEE, "Feestmaal", date=dates[-1]))
    calendar.add_day(season(), DateForm(last_day))
    play_round(season(), last_day, 8, lot)


def fee_paid(club, member, date):
    message = reference(club, member)
    return BankRow(Origin(0, {}), date, FEE, f"Speler {member}", "", message, (ogm_vcs.compact(message),))


def _dispute(table, season, context):
    return raise_dispute(season, context, DisputeForm(table.number, "Benchmark", line=7))


def _uphold(table, season, context):
    penalty = EntryForm(kind="dame_withheld", players=table.players[:1])
    upheld = UpholdForm("Benchmark", (ReplaceLine(table.number, 7, penalty, reason="Benchmark"),))
    return uphold_dispute(season, context, len(season.disputes), upheld)
