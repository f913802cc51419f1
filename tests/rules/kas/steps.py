import datetime as dt

from domain.kas.audit import Pin, SignOffForm, sign_off
from domain.kas.recording import record_payments
from domain.season.sheets.lines import record_totals
from projections.kas.audit import pins_of
from tests.http.kas.steps import LEVEL, SEPTEMBER


def seat(season, date=SEPTEMBER, players=(1, 2, 3, 4)):
    return season.seat(players, day=date)[0]


def paper_sheet(season, dames, date=SEPTEMBER):
    seat(season, date).when(record_totals, scores=LEVEL, dames=dames)


def pay(season, member, amount, date=SEPTEMBER, **more):
    season.when(record_payments, payments=[{"member": member, "amount": amount}], date=date, **more)
    return season.payments()[-1]


def owed(season, **query):
    return {row["member"]: row["owed"] for row in season.dames(**query)["accounts"] if row["owed"]}


def purses(season, **query):
    closing = season.kas(**query)["closing"]
    return closing["cash"], closing["bank"]


def statement(season, member, *fields):
    return [tuple(line[field] for field in fields) for line in season.statement(member)["lines"]]


def findings(season, **query):
    return [finding["code"] for finding in season.audit(**query)["findings"]]


def set_clock(club, day):
    club.now = dt.datetime.combine(dt.date.fromisoformat(str(day)), dt.time(18), club.now.tzinfo)


def verdict(season, **query):
    """With the codes of all that stands in the way of a clean one."""
    audit = season.audit(**query)
    return audit["verdict"], [one["code"] for one in audit["findings"] + audit["unchecked"]]


def sign(season, **period):
    audit, pins = season.audit(**period), pins_of(season.reader().book)
    form = SignOffForm("Jef and Rita", **{name: dt.date.fromisoformat(day) for name, day in period.items()})
    own = Pin(season.state.id, audit["position"], audit["hash"])
    season.given(*sign_off(season.club.context("kassier"), form, own, pins, audit["verdict"]))
