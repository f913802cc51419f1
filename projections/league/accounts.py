"""Who owes the kassier what, for the season and for one day."""

import datetime as dt
from collections import Counter

from domain.league import kas
from domain.league.season import Season
from projections.voice import View, Voice, name_order


class AccountView(View, frozen=True):
    """owed = carried_in + charged − paid + refunded − waived − carried_out. Below zero it is credit."""

    member: int
    name: str | None
    dames: int
    charged: int
    paid: int
    refunded: int
    waived: int
    carried_in: int
    carried_out: int
    owed: int


class DamesView(View, frozen=True):
    accounts: list[AccountView]
    dames: int
    charged: int
    paid: int
    refunded: int
    waived: int
    carried_in: int
    carried_out: int
    owed: int
    dame_cents: int
    position: int


class QueueRow(View, frozen=True):
    """owed = before + today − settled. `settled` is all that was paid or waived from this day on."""

    member: int
    name: str | None
    dames: int
    today: int
    before: int
    settled: int
    owed: int


class MissingSheet(View, frozen=True):
    boompje: int
    round: int
    table: int
    players: tuple[int, ...]
    names: list[str | None]
    noted_dames: tuple[int, ...] | None


class CollectionList(View, frozen=True):
    date: dt.date
    members: list[QueueRow]
    missing_sheets: list[MissingSheet]
    to_collect: int
    position: int


def dames_view(season: Season, through: dt.date, position: int, voice: Voice) -> DamesView:
    """Everyone who has played has an account, also with nothing on it."""
    players = {member for one in season.league_boompjes(through) for member in one.players}
    accounts = dict.fromkeys(players, kas.Account()) | kas.accounts(season, through)
    rows = [
        AccountView(
            member=member,
            name=voice.name(member),
            dames=account.dames,
            charged=account.charged,
            paid=-account.posted["payment"],
            refunded=account.posted["refund"],
            waived=-account.posted["waiver"],
            carried_in=account.posted["carried_in"],
            carried_out=-account.posted["carried_out"],
            owed=account.owed,
        )
        for member, account in sorted(accounts.items())
    ]
    sums = {name: sum(getattr(row, name) for row in rows) for name in AccountView.__struct_fields__[2:]}
    return DamesView(rows, **sums, dame_cents=season.rules.dame_cents, position=position)


def collection_list(season: Season, date: dt.date, position: int, voice: Voice) -> CollectionList:
    """Money entered with a later date counts too, or a tick at the table could leave the debt on the list."""
    earlier = kas.accounts(season, date - dt.timedelta(days=1))
    before = Counter({member: account.owed for member, account in earlier.items()})
    today: Counter[int] = Counter()
    settled: Counter[int] = Counter()
    for day, member, dames in kas.dames_owed(season):
        today[member] += dames if day == date else 0
    for event in season.money():
        if event.date >= date:
            settled.subtract(kas.posting(season, event).owed)
    rows = []
    for member in before.keys() | today.keys() | settled.keys():
        charged = today[member] * season.rules.dame_cents
        owed = before[member] + charged - settled[member]
        if today[member] or before[member] or owed:
            rows.append(
                QueueRow(member, voice.name(member), today[member], charged, before[member], settled[member], owed)
            )
    rows.sort(key=lambda row: (name_order(voice.who(row.member)), row.member))
    missing = [
        MissingSheet(one.number, one.round, one.table, one.players, list(map(voice.name, one.players)), one.noted_dames)
        for one in season.league_boompjes()
        if one.date == date and one.status == "open"
    ]
    return CollectionList(date, rows, missing, sum(max(row.owed, 0) for row in rows), position)
