"""A season of the first release, as it lies in a database, still reads as what happened."""

from collections import Counter
from datetime import date
from fractions import Fraction

import pytest

from domain.corrections.events import BoompjeReopened, BoompjeVoided
from domain.imports.stored import ResultImported
from domain.kas.book import Book
from domain.kas.entries import Balance, CarriedIn, CarriedOut, CashCounted
from domain.kas.ledger import ledger_of
from domain.season.attendance import PlayerSignedIn
from domain.season.calendar import DayClosed, DayMoved
from domain.season.draw.rounds import DrawnTable, PlayerDrawnOut, RoundDrawn
from domain.season.sheets.lines import DealRecorded, TiebreakDealRecorded
from domain.season.sheets.margin import DamesNoted
from domain.season.standings.championship import championship
from domain.season.title import ContenderForfeited, TiebreakPostponed
from domain.wiezen.entries import CatchDeal, Caught, FixedDeal, TrickDeal
from journal.records import NO_HASH, chain_hash
from service.topics.club import stream_address
from service.topics.season import SEASON
from tests.golden import stream_rows

STREAM = stream_address(SEASON, "de-troef", "2026-2027").id
ROWS = stream_rows(SEASON, STREAM)
SEPTEMBER, OCTOBER = date(2026, 9, 28), date(2026, 10, 26)


@pytest.fixture(scope="module")
def records():
    return [SEASON.mapper.to_domain_event(row) for row in ROWS]


def season_after(records, event_type):
    last = next(record.last for record in records if type(record.data) is event_type)
    return SEASON.evolve(None, records[:last])


def test_every_event_is_still_chained_as_it_was_stored(records):
    previous = NO_HASH
    for row, record in zip(ROWS, records, strict=True):
        unsealed = row.state.replace(record.hash.encode(), NO_HASH.encode(), 1)
        assert chain_hash(previous, STREAM, record.position, row.topic, unsealed) == record.hash
        previous = record.hash


def test_stored_events_still_read_as_what_happened(records):
    events = [record.data for record in records]
    for expected in (
        DayMoved(date(2026, 10, 5), to=date(2026, 10, 12)),
        PlayerSignedIn(SEPTEMBER, member=1, late=True, fourth_round=False),
        PlayerDrawnOut(SEPTEMBER, round=1, member=5, cause="volunteer"),
        RoundDrawn(SEPTEMBER, round=1, tables=(DrawnTable(2, (1, 2, 3, 5)),), seed=None),
        DealRecorded(2, line=1, entry=TrickDeal("vragen", players=(1, 3), tricks=9)),
        DealRecorded(2, line=3, entry=FixedDeal("abondance", won=(2,), lost=(), bid=10)),
        DealRecorded(2, line=4, entry=CatchDeal("dames", (Caught(3, count=3), Caught(4, count=1)))),
        DamesNoted(3, dames=(0, 4, 0, 0)),
        ResultImported(1, OCTOBER, round=1, member=8, points=Fraction(6), dames=2),
        TiebreakDealRecorded(4, line=1, entry=TrickDeal("sol5", players=(5,), tricks=6)),
        TiebreakPostponed(leaders=(1, 5), date=date(2027, 7, 5), boompjes=()),
        CarriedIn(3, date(2026, 9, 1), "2025-2026", cash=1040, bank=5000, balances=(Balance(2, owed=-40),)),
        CashCounted(10, OCTOBER, expected=420, counted=410, note=None),
    ):
        assert expected in events


def test_the_stored_calendar_and_first_afternoon_still_come_out_the_same(records):
    season = season_after(records, DayClosed)
    assert sorted(season.days)[:4] == [SEPTEMBER, date(2026, 10, 12), OCTOBER, date(2026, 12, 28)]
    assert (set(season.days[SEPTEMBER].present), season.guests, season.boompjes[2].scorekeeper_seat) == ({1}, {13}, 2)
    # Boompje 2: vragen for 3, a fault during troel for 10, an abondance for 5, and dames 3 and 1.
    assert [(one.status, one.players, one.scores) for one in season.boompjes.values()][1:] == [
        ("finished", (1, 2, 3, 4), (3 + 10 - 5 + 6, -3 + 10 + 15 + 6, 3 + 10 - 5 - 9, -3 - 30 - 5 - 3)),
        ("finished", (5, 6, 7, 13), (9, 3, -3, -8)),
    ]
    published = [(row.rank, row.member, row.points) for row in season.bulletins[0].data.rows]
    assert published == [(1, 2, 10), (1, 5, 10), (3, 1, 6), (3, 6, 6), (5, 3, 3), (5, 7, 3), (7, 4, 1)]


def test_the_stored_corrections_and_tiebreak_still_give_the_same_champion(records):
    assert season_after(records, BoompjeVoided).boompjes[3].status == "void"
    assert season_after(records, BoompjeReopened).boompjes[3].status == "open"
    assert championship(season_after(records, ContenderForfeited)).champion == 1
    season = SEASON.evolve(None, records)
    # The vragen became all 13 tricks, and the abondance one pico won and one lost.
    assert season.boompjes[2].scores == (14 + 10 + 20 + 6, -14 + 10 - 20 + 6, 14 + 10 - 9, -14 - 30 - 3)
    assert (list(season.rounds[SEPTEMBER, 1].drawn_out), season.open_disputes()) == ([10], ())
    title = championship(season)
    twelfths = {1: 120, 5: 120, 8: 76, 3: 72, 6: 40, 2: 36, 4: 12}
    assert {row.member: row.points * 12 for row in title.standings} == twelfths
    assert (title.status, title.champion, title.vice_champions, title.damesvangers) == ("decided", 5, [1], [6])


def test_the_stored_kas_still_comes_to_the_cent(records):
    book = Book(ledger_of(season_after(records, CashCounted)))
    # The count holds. The 5000 in the bank and the 40 of member 2's credit were carried in, and are another season's.
    assert book.purses() == (1040 + 100 - 20 - 200 - 500 - 10, 3000 + 500)
    assert book.owed == Counter({3: 3 * 25 - 100 + 20, 4: 25 - 25, 6: 4 * 25, 8: 2 * 25})
    assert Book(ledger_of(season_after(records, CarriedOut))).purses() == book.purses()
