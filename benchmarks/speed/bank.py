"""A bank account with as many open movements as a season can hold, beside one of a tenth of that size."""

import datetime as dt

from benchmarks.speed.figures import Figure
from benchmarks.speed.load import medians, milliseconds, request
from benchmarks.speed.seasons import found_club
from domain.bank.account import BankAccountForm
from domain.bank.file import BankFile, BankRow
from domain.bank.imports import MAX_MOVEMENTS
from domain.core.uploads import Origin
from domain.season.opening import SeasonForm
from service.bank import movements, transfers
from service.core.access import club_access
from service.demo.kas import IBAN
from service.season.seasons import create_season, season_access

DAY = dt.date(2026, 10, 1)
EACH = 5  # movements for each member
SAMPLES = 7


def measure(bench, size=MAX_MOVEMENTS):
    tokens = {f"bank-{count}": _club(bench.operator, f"bank-{count}", count) for count in (size, size // 10)}

    def page(club):
        one = request(f"/clubs/{club}/seasons/year/kas/bank", headers=[f"Cookie: boompje_token={tokens[club]}"])
        return milliseconds(bench.server.port, one, 200)

    def payment(club, member):
        body = {"member": member, "amount": 1500, "method": "transfer", "date": str(DAY)}
        one = request(f"/v1/clubs/{club}/seasons/year/payments", tokens[club], body)
        return milliseconds(bench.server.port, one, 201)

    # Each page follows a payment, so none comes from a cache.
    samples = [[(payment(club, member), page(club)) for club in tokens] for member in range(1, SAMPLES + 1)]
    for index, what in enumerate(("one payment by transfer", "the bank's page")):
        times = medians((large[index], small[index]) for large, small in samples)
        yield Figure(f"{size:,} open movements, {size // EACH:,} members: {what} / a tenth", *times, "ms", at_most=13)


def _club(operator, club, count):
    """The worst case: every movement has the payment's amount, is near its date, and has only a name to go by."""
    members = count // EACH
    token = found_club(operator, club, members)
    transfers.change_bank_account(club_access(operator, club), BankAccountForm(IBAN, "Benchmark"))
    create_season(club_access(operator, club), SeasonForm("year", 2026))
    rows = [
        BankRow(Origin(0, {}), DAY + dt.timedelta(nth), 1500, f"SPELER {member}", "", "lidgeld")
        for nth in range(EACH)
        for member in range(1, members + 1)
    ]
    movements.take_statement(season_access(operator, club, "year"), BankFile(rows, accounts={IBAN}))
    return token
