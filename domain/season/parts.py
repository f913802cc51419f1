"""The parts of a season that an event can change and a write can rest on. Play at other tables is never one."""

import datetime as dt

from domain.core.facts import Part
from domain.core.staleness import Basis, rests_on

RULES: Part = ("rules",)
SIDE: Part = ("side",)
CALENDAR: Part = ("calendar",)
BULLETINS: Part = ("bulletins",)
TITLE: Part = ("title",)  # whatever can change who is champion, once all sheets are in
KAS: Part = ("kas",)
BOOK: Part = ("book",)  # income, expenses and moves: a payment at the queue is no reason to type an expense again
CHARGES: Part = ("charges",)
TREASURY: Part = ("treasury",)
BANK_BALANCES: Part = ("bank balances",)
TRANSFERS: Part = ("transfers",)  # all that the bank's statement is held against


def day(date: dt.date) -> Part:
    """Its place on the calendar, its attendance and its rounds."""
    return "day", date


def end_of_day(date: dt.date) -> Part:
    """It was moved away, cancelled or closed."""
    return "end of day", date


def attendance(date: dt.date, member: int) -> Part:
    """Of one member only, so that two people at the door do not hold each other up."""
    return "attendance", date, member


def fixed_table(member: int) -> Part:
    return "fixed table", member


def guest(member: int) -> Part:
    return "guest", member


def sheet(boompje: int) -> Part:
    """Its lines, seats, totals and status."""
    return "sheet", boompje


def margin(boompje: int) -> Part:
    """What stands beside a sheet: who keeps its score, its code, the kassier's note and its disputes."""
    return "margin", boompje


def sheet_corrections(boompje: int) -> Part:
    return "sheet corrections", boompje


def result(number: int) -> Part:
    return "result", number


def correction(number: int) -> Part:
    return "correction", number


def import_at(position: int) -> Part:
    return "import", position


def dispute(number: int) -> Part:
    return "dispute", number


def account(member: int) -> Part:
    return "account", member


def entry(number: int) -> Part:
    return "entry", number


def movement(number: int) -> Part:
    return "movement", number


def on_sheet(boompje: int) -> Basis[object]:
    return rests_on(sheet(boompje), RULES)


def on_sheet_and_margin(boompje: int) -> Basis[object]:
    return rests_on(sheet(boompje), margin(boompje))


def on_accounts(*members: int) -> Basis[object]:
    return rests_on(*map(account, members), RULES)
