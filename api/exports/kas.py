"""The kassier's tables."""

from collections.abc import Iterable

from api.exports.season import DAMES, DATE, MEMBER, NAME
from api.exports.table import Cell, Column, Table
from domain.core.messages import Money, say
from projections.core.localizer import Localizer, name_order
from projections.kas.accounts import DamesView
from projections.kas.book import KasLine
from projections.kas.statements import Statement

_KIND = Column("kind", kind="text")
_DESCRIPTION = Column("description", say("description"), "prose")
_ACCOUNT = [
    Column("carried_in", say("brought forward"), "EUR"),
    Column("charged", say("for dames"), "EUR", of_dames=True),
    Column("paid", say("paid"), "EUR"),
    Column("refunded", say("refunded"), "EUR"),
    Column("waived", say("waived"), "EUR"),
    Column("carried_out", kind="EUR"),
    Column("owed", say("balance"), "EUR"),
    Column("fees", say("other charges"), "EUR"),
    Column("to_collect", say("to collect"), "EUR", strong=True),
]
_CREDIT = say("A balance below zero is credit.")


def dames_table(view: DamesView, localizer: Localizer, has_dames: bool = True) -> Table:
    keys = [column.key for column in (DAMES, *_ACCOUNT)]
    rows: list[list[Cell]] = [
        [account.member, localizer.plain_name(account.member), *(getattr(account, key) for key in keys)]
        for account in sorted(view.accounts, key=lambda account: name_order(localizer.who(account.member)))
    ]
    notes = [say("A dame costs {price}.", price=Money(view.dame_cents)), _CREDIT] if has_dames else [_CREDIT]
    return Table(
        say("Dames") if has_dames else say("Members"), [MEMBER, NAME, DAMES, *_ACCOUNT], rows, notes, summed=keys
    )


def statements_table(statements: Iterable[Statement], localizer: Localizer) -> Table:
    columns = [MEMBER, NAME, DATE, _KIND, _DESCRIPTION, Column("reason", say("remark"), "prose")]
    columns += [Column("amount", say("amount"), "EUR"), Column("balance", say("balance"), "EUR", strong=True)]
    rows: list[list[Cell]] = []
    for statement in sorted(statements, key=lambda statement: name_order(localizer.who(statement.member))):
        who: list[Cell] = [statement.member, localizer.plain_name(statement.member)]
        rows += [
            [*who, line.date, line.kind, line.description, line.reason, line.amount, line.balance]
            for line in statement.lines
        ]
    return Table(say("Statements"), columns, rows, [_CREDIT], summed=("amount",), grouped_by=("member",))


def kas_table(entries: Iterable[KasLine], localizer: Localizer) -> Table:
    columns = [
        Column("entry", say("entry")),
        DATE,
        _KIND,
        _DESCRIPTION,
        Column("member"),
        NAME,
        Column("note", say("remark"), "prose"),
        Column("cash", say("cash"), "EUR"),
        Column("bank", say("bank"), "EUR"),
        Column("cash_balance", say("cash balance"), "EUR", strong=True),
        Column("bank_balance", say("bank balance"), "EUR", strong=True),
        Column("category", say("category"), "text"),
        Column("receipt", say("receipt"), "text"),
        Column("season", say("season"), "text"),
    ]
    rows: list[list[Cell]] = []
    for line in entries:
        name = localizer.plain_name(line.member) if line.member else None
        amounts = line.cash, line.bank, line.cash_balance, line.bank_balance
        labels = line.category, line.receipt, line.season
        rows.append(
            [line.entry, line.date, line.kind, line.description, line.member, name, line.note, *amounts, *labels]
        )
    return Table(say("Kas book"), columns, rows, summed=("cash", "bank"))
