from domain.bases import Basis, events_of
from domain.league import kas
from domain.league.events import corrections as c
from domain.league.events import money as m
from domain.league.events import play as p
from domain.league.events import treasury as t
from domain.league.season import Season
from domain.mentions import members_named
from domain.wiezen.scoring import score

the_kas = events_of(m.MoneyEvent)
# A payment at the queue is no reason to type an expense again.
the_book = events_of(m.IncomeRecorded, m.ExpenseRecorded, m.MoneyMoved)
charges = events_of(m.MemberCharged)
bank_balances = events_of(t.BankBalanceNoted, t.BankBalanceWithdrawn)
the_audit = events_of(m.MoneyEvent, t.TreasuryEvent)


def accounts(*members: int) -> Basis[Season]:
    """What these members owe. A deal at their table counts only if it cost one of them a dame."""

    def changed(season: Season, event: object) -> bool:
        match event:
            case m.MoneyEvent():
                return not kas.posting(season, season.entries[event.entry].data).owed.keys().isdisjoint(members)
            case c.MergeFollowed():
                return event.member in members or event.into in members
            case c.RulesAmended():
                return True
            case p.ResultImported() | c.ResultCorrected():
                return event.member in members
            case p.SheetEvent() | c.SheetCorrected():
                return not _charged_by(season, event).isdisjoint(members)
        return False

    return changed


def entry(number: int) -> Basis[Season]:
    return lambda _, event: isinstance(event, m.EntryReversed) and event.reverses == number


def movement(number: int) -> Basis[Season]:
    return lambda _, event: isinstance(event, t.MovementEvent) and event.movement == number


def transfers(season: Season, event: object) -> bool:
    """All that the bank's statement is held against."""
    if isinstance(event, m.MoneyEvent):
        return bool(kas.posting(season, season.entries[event.entry].data).bank)
    return isinstance(event, t.MovementEvent)


def _charged_by(season: Season, event: p.SheetEvent | c.SheetCorrected) -> set[int]:
    """Those whose dames the event may have changed."""
    boompje = season.boompjes[event.boompje]
    match event:
        case p.DealRecorded() | p.PenaltyRecorded():
            dames = score(boompje.rules.tariff, boompje.players, event.entry).dames
            return {member for member, count in zip(boompje.players, dames, strict=True) if count}
        case p.TotalsRecorded() | p.DamesNoted() | c.SheetCorrected():
            return {*boompje.players, *members_named(event)}
    return set()
