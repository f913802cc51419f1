"""One member's statement replays only their tables, and must equal their part of everyone's."""

import datetime as dt
from contextlib import suppress
from random import Random

import pytest

from domain.core.refusals import Refusal
from domain.corrections import correcting
from domain.imports.stored import ResultImported
from domain.kas.windows import Period
from domain.season.sheets.lines import record_deal, record_totals
from domain.season.sheets.margin import note_dames
from projections.kas.statements import statements
from tests.http.corrections.steps import correction
from tests.http.kas.steps import LEVEL, OCTOBER, SEPTEMBER, dames_deal
from tests.rules.kas.steps import paper_sheet, pay
from tests.rules.merging.test_merging import merge, unmerge

MEMBERS = range(1, 10)


def something_happens(season, lot):
    table, member = lot.choice(list(season.state.boompjes.values())), lot.choice(MEMBERS)
    sheet, seated, dames = season.boompje(table.number), lot.choice(table.players), lot.sample([3, 1, 0, 0], 4)
    entry = dames_deal({seated: 4})

    def correct(action, **fields):
        return lambda: season.when(correcting.correct, correction(action, **fields))

    steps = [
        *[lambda: sheet.when(record_deal, entry)] * 4,
        lambda: sheet.when(record_deal, contract="vragen", players=table.players[:2], tricks=9),
        lambda: sheet.when(note_dames, dames=dames),
        lambda: sheet.when(record_totals, scores=LEVEL, dames=dames, supersede=True),
        lambda: pay(season, member, 20),
        correct("replace_line", boompje=table.number, line=1, entry=entry),
        correct("void_line", boompje=table.number, line=2),
        correct("replace_player", boompje=table.number, member=seated, by=member),
        correct(lot.choice(["void_boompje", "restore_boompje", "reopen_boompje"]), boompje=table.number),
        correct("amend_rules", rules={"dame_cents": lot.choice([10, 25])}),
        correct("undo", correction=len(season.state.corrections)),
    ]
    with suppress(Refusal):
        lot.choice(steps)()


@pytest.mark.parametrize("seed", range(10))
def test_a_members_statement_is_their_part_of_everyones(season, seed):
    lot = Random(seed)
    for day in (SEPTEMBER, SEPTEMBER, OCTOBER):
        players = lot.sample(MEMBERS, 8)
        season.seat(players[:4], players[4:], day=day)
    for _ in range(60):
        something_happens(season, lot)
        season.statement(lot.choice(MEMBERS))  # the next one goes on from here

    everyones = statements(season.reader(), Period())
    assert any(line.kind == "correction" for one in everyones.values() for line in one.lines)
    for member in MEMBERS:
        own = statements(season.reader(), Period(), member)[member]
        assert own.lines == (everyones[member].lines if member in everyones else [])
        assert own.owed == season.reader().book.owed[member]


def test_a_statement_of_an_earlier_state_leaves_out_what_came_later(season):
    paper_sheet(season, [3, 1, 0, 0])
    earlier = season.trial()
    season.when(correcting.correct, correction("void_boompje", boompje=1))
    assert season.statement(1)["owed"] == 0
    assert earlier.statement(1)["owed"] == 60


def test_dames_that_move_with_a_merge_are_not_called_a_correction(club, season):
    paper_sheet(season, [0, 4, 0, 0])
    season.given(ResultImported(1, dt.date.fromisoformat(OCTOBER), 1, 2, 6, 1))
    merge(club, 2, into=9)
    unmerge(club, 2)

    merged, parted = "Speler 2 (2) is merged into Speler 9 (9).", "Speler 2 (2) is no longer merged into Speler 9 (9)."
    assert [(line["kind"], line["description"], line["balance"]) for line in season.statement(9)["lines"]] == [
        ("merge", f"4 dames more in boompje 1: {merged}", 80),
        ("merge", f"4 dames less in boompje 1: {parted}", 0),
        ("merge", f"1 dame more in an imported result: {merged}", 20),
        ("merge", f"1 dame less in an imported result: {parted}", 0),
    ]
    assert [line["kind"] for line in season.statement(2)["lines"]] == ["charge", "merge", "merge"] * 2
