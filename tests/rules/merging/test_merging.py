"""One person, one member: near names, merging, and the account of someone who leaves."""

import datetime as dt

import pytest
from stdnum.be import ogm_vcs

from domain.bank.account import change_bank_account, member_with_reference, reference
from domain.club.erasing import erase_member
from domain.club.members import add_member, add_members, change_member
from domain.core.refusals import Refusal
from domain.corrections.correcting import correct
from domain.corrections.disputes import raise_dispute
from domain.games.kratzen.deals import PlayerLeft
from domain.games.play import correct as correct_game
from domain.games.play import finish, record_deal
from domain.games.settling import mark_paid
from domain.imports.stored import ResultImported
from domain.kas.leaving import settle_account
from domain.kas.recording import charge_members, record_payments, reverse_entry
from domain.merging import season as merging_season
from domain.merging.club import merge_members, undo_merge
from domain.merging.games import follow_merge
from domain.season.attendance import GuestAdmitted, sign_in
from domain.season.calendar import close_day
from domain.season.draw.tables import fix_table
from domain.season.sheets.lines import record_totals
from domain.season.title import draw_tiebreak, finish_season, forfeit
from projections.corrections.seals import later_corrections
from tests.http.kas.steps import IBAN, bank_csv
from tests.support.rules.season import FIRST_DAY

ANNA, TWICE = 1, 9
SCORES = [30, 10, -10, -30]  # 10, 6, 3 and 1 points


def follow(club, change, games=(), running=True):
    """As the service does: all is decided before anything is stored."""
    decided = [(one, one.decide(merging_season.follow_merge, change, "Twice", running)) for one in club.seasons]
    decided += [(one, one.decide(follow_merge, change)) for one in games]
    for stream, events in [*decided, (club, [change])]:
        stream.given(*events)


def merge(club, member=TWICE, into=ANNA, **options):
    follow(club, *club.decide(merge_members, member, into=into, reason="Twice"), **options)


def unmerge(club, member=TWICE, **options):
    follow(club, *club.decide(undo_merge, member, reason="Two after all"), **options)


def play(season, players, dames=(0, 0, 0, 0), **form):
    (boompje,) = season.seat(players, **form)
    return boompje.after(record_totals, scores=SCORES, dames=dames)


def pay(season, member, amount):
    return season.when(record_payments, payments=[{"member": member, "amount": amount}])[0].entry


def points(season):
    return {row["member"]: row["points"] for row in season.standings()["standings"]}


def owed(season):
    return {member: cents for member, cents in season.reader().book.owed.items() if cents}


@pytest.mark.parametrize(
    ("there", "typed", "near"),
    [
        ("Anna Peeters", "Peeters Anna", True),
        ("Irène Lefèvre", "Irene Lefevre", True),
        ("Anna Peeters", "Anna Peters", True),
        ("Yvonne De Smet", "Desmet, Yvonne", True),
        ("Anna Peeters", "Jef Peeters", False),
        ("Jan", "Jef", False),
    ],
)
def test_a_near_name_warns_however_it_comes_in(club, there, typed, near):
    expected = {"near_match": f"“{typed}” is very like “{there}”. Check that they are two people."} if near else {}
    listed = club.trial()
    listed.club = listed
    assert listed.warned(add_members, [there, typed]) == expected
    club.when(add_member, name=there)
    assert club.warned(change_member, 1, name=typed) == expected
    club.when(change_member, 1, name="Speler 1")
    assert club.warned(add_member, name=typed, guest=True) == expected


def test_a_namesake_and_ones_own_old_name_do_not_warn(club):
    club.when(change_member, 1, name="Anna Peters")
    assert club.warned(change_member, 1, name="Anna Peeters") == {}
    assert club.warned(add_member, name="Peeters Anna", namesake=True) == {}


@pytest.fixture
def split(season):
    """Anna won as number 1. As number 9 she came last with four dames, which she paid as number 1."""
    season.day().when(sign_in, TWICE)
    play(season, [ANNA, 2, 3, 4])
    play(season, [2, 3, 4, TWICE], dames=[0, 0, 0, 4])
    season.given(ResultImported(1, dt.date(2026, 10, 26), 1, TWICE, 6, 1))
    pay(season, ANNA, 80)
    pay(season, TWICE, 20)
    season.when(fix_table, TWICE, table=2)
    season.when(raise_dispute, boompje=2, member=TWICE, reason="Three dames")
    return season


def test_a_merge_moves_results_dames_and_payments(club, split):
    assert owed(split) == {ANNA: -80, TWICE: 80}
    merge(club)

    assert points(split) == {ANNA: 17, 2: 16, 3: 9, 4: 4}
    assert owed(split) == {}
    assert [one["member"] for one in split.payments()] == [ANNA, ANNA]
    assert (split.statement(ANNA)["owed"], split.statement(TWICE)["owed"]) == (0, 0)
    assert sum(line["dames"] for line in split.statement(ANNA)["lines"]) == 5
    assert split.audit()["reconciles"]
    assert (split.state.fixed_tables, split.dispute(1)["member"]) == ({ANNA: 2}, ANNA)
    assert list(split.state.days[dt.date(2026, 9, 28)].present) == [ANNA]
    assert len(split.state.corrections) == 1


def test_undoing_a_merge_gives_everything_back(club, split):
    def everything():
        state = split.state
        return points(split), owed(split), state.days, state.rounds, state.results, state.entries, state.disputes

    before = everything()
    merge(club)
    unmerge(club)
    assert everything() == before
    assert (split.state.fixed_tables, club.state.members[TWICE].retired) == ({TWICE: 2}, False)
    assert split.audit()["reconciles"]


def test_what_came_after_a_merge_stays_when_it_is_undone(club, split):
    merge(club)
    play(split, [ANNA, 2, 3, 4])
    pay(split, ANNA, 500)
    split.when(reverse_entry, 2, reason="Never paid")
    unmerge(club)
    assert (points(split)[ANNA], points(split)[TWICE]) == (20, 7)
    assert owed(split) == {ANNA: -580, TWICE: 100}


@pytest.mark.parametrize("paid", [False, True])
def test_undoing_a_merge_warns_if_the_merged_balance_was_paid(club, season, paid):
    season.when(charge_members, members=[ANNA, TWICE], amount=1000, description="Lidgeld")
    merge(club)
    if paid:
        pay(season, ANNA, 2000)
    [change] = club.decide(undo_merge, TWICE, reason="Two after all")
    warnings = season.warned(merging_season.follow_merge, change, "Two after all", True)
    assert ("money_since_merge" in warnings) == paid


def test_a_transfer_that_was_imported_during_a_merge_is_not_booked_again_after_it(club, season):
    club.when(change_bank_account, iban=IBAN)
    file = bank_csv(("2026-10-01", 1500, "SPELER 9", reference("de-troef", TWICE)))
    merge(club)
    season.import_bank(file)
    unmerge(club)
    season.import_bank(file)
    assert [one["member"] for one in season.bank()["movements"]] == [ANNA]


def test_a_merge_is_one_correction_after_a_seal(club, split):
    sealed, position = split.state, split.position
    merge(club)
    [later] = later_corrections(sealed, split.records[position:], club.localizer)
    assert {row.member: row.after and row.after.points for row in later.standings if row.member in (ANNA, TWICE)} == {
        ANNA: 10 + 1 + 6,
        TWICE: None,
    }


def test_a_published_bulletin_stays_as_it_was(club, split):
    split.day().when(close_day)
    published = split.bulletin()["standings"]
    merge(club)
    assert split.bulletin()["standings"] == published


def test_balances_of_an_earlier_season_add_up(club, season):
    season.when(charge_members, members=[ANNA, TWICE], amount=1000, description="Lidgeld")
    following = club.open_season(2027)
    merge(club)
    assert owed(following) == {ANNA: 2000}
    unmerge(club)
    assert owed(following) == {ANNA: 1000, TWICE: 1000}


@pytest.mark.parametrize(
    ("tables", "drawn_out"),
    [([[ANNA, TWICE, 3, 4]], []), ([[ANNA, 2, 3, 4], [5, 6, 7, TWICE]], []), ([[ANNA, 2, 3, 4]], [TWICE])],
)
def test_two_who_are_in_one_round_are_not_merged(club, season, tables, drawn_out):
    season.seat(*tables, drawn_out=drawn_out)
    with pytest.raises(Refusal) as refused:
        merge(club)
    assert club.localizer.say(refused.value.message).startswith(
        "Speler 9 and Speler 1 are both in round 1 of 28 September 2026, in season 2026-2027."
    )


def test_a_draw_out_moves_and_goes_back(club, season):
    season.seat([2, 3, 4, 5], drawn_out=[TWICE])
    season.seat([2, 3, 4, 5], drawn_out=[ANNA])
    merge(club)
    assert [season.day().round(number)["drawn_out"] for number in (1, 2)] == [[ANNA], [ANNA]]
    unmerge(club)
    assert [season.day().round(number)["drawn_out"] for number in (1, 2)] == [[TWICE], [ANNA]]


def test_no_correction_brings_a_merged_number_back(club, season):
    play(season, [ANNA, TWICE, 3, 4])
    season.when(correct, action="void_boompje", boompje=1, reason="Listed twice")
    merge(club)
    assert season.refused(correct, action="undo", correction=1, reason="x") == (409, "member_merged")
    assert season.refused(correct, action="undo", correction=2, reason="x") == (409, "not_undoable")


@pytest.mark.parametrize(("running", "ranked"), [(True, True), (False, False)])
def test_a_guest_is_ranked_after_a_merge_only_in_a_running_season(club, season, running, ranked):
    season.given(GuestAdmitted(TWICE))
    play(season, [TWICE, 2, 3, 4])
    merge(club, running=running)
    assert (ANNA in points(season), ANNA in season.state.guests) == (ranked, not ranked)
    unmerge(club)
    assert season.state.guests == {TWICE}


def test_a_title_that_was_won_in_a_tiebreak_moves_along(club, season):
    for boompje in season.seat([TWICE, 2, 3, 4], [5, 6, 7, 8]):
        boompje.when(record_totals, scores=SCORES)
    season.after(finish_season).after(draw_tiebreak, volunteers=[2, 3]).when(forfeit, member=5)
    merge(club)
    assert season.championship()["champion"] == ANNA
    unmerge(club)
    assert season.championship()["champion"] == TWICE


def test_a_merge_that_changes_a_champion_warns(club, season):
    play(season, [2, ANNA, 3, 4])
    play(season, [5, TWICE, 6, 7], day=FIRST_DAY)
    play(season, [2, 10, 11, 12])
    play(season, [8, 10, 11, 12], day="2026-10-26")
    play(season, [TWICE, 3, 4, 6], day="2026-10-26")
    season.when(finish_season)
    (change,) = club.decide(merge_members, TWICE, into=ANNA, reason="Twice")
    assert list(season.warned(merging_season.follow_merge, change, "Twice", False)) == ["champion_changes"]


def test_a_game_follows_with_its_payments_and_corrections(club):
    game = club.start_boston([TWICE, 2, 3, 4])
    deal = {"contract": "demande_seule", "players": [TWICE], "tricks": 5, "couleur": "petite", "tour": "simple"}
    game.when(record_deal, deal)
    game.when(correct_game, action="replace_line", line=1, entry=deal | {"tricks": 6}, reason="Six")
    game.when(finish)
    transfer = game.ledger()["transfers"][0]
    game.when(mark_paid, transfer)
    before = game.ledger()["balances"]

    merge(club, games=[game])
    assert game.ledger()["balances"] == [before[0] | {"member": ANNA, "name": "Speler 1"}, *before[1:]]
    assert game.ledger()["paid"][0]["to"] == ANNA
    assert game.trial().after(correct_game, action="undo", correction=1, reason="Five").lines()[0]["entry"][
        "players"
    ] == [ANNA]
    unmerge(club, games=[game])
    assert game.ledger()["balances"] == before


def test_two_who_sat_in_one_game_are_not_merged_although_one_left(club):
    game = club.start_kratzen([ANNA, 2, 3, TWICE])
    game.after(record_deal, outcome="passed").given(PlayerLeft(TWICE))
    (change,) = club.decide(merge_members, TWICE, into=ANNA, reason="Twice")
    assert game.refused(follow_merge, change) == (409, "sat_together")


def test_merges_are_undone_from_the_last_to_the_first(club, split):
    merge(club)
    merge(club, ANNA, into=10)
    assert points(split)[10] == 17
    digits = ogm_vcs.compact(reference("de-troef", TWICE))
    assert member_with_reference("de-troef", digits, club.state.members) == 10
    assert club.refused(undo_merge, TWICE, reason="x") == (409, "merged_onward")
    unmerge(club, ANNA)
    unmerge(club)
    assert owed(split) == {ANNA: -80, TWICE: 80}


def test_what_cannot_be_merged(club):
    merge(club)
    club.when(erase_member, 5, club.localizer.club_text)
    assert club.refused(merge_members, 2, into=2, reason="x") == (422, "same_member")
    assert club.refused(merge_members, 2, into=99, reason="x") == (422, "unknown_member")
    assert club.refused(merge_members, 99, into=2, reason="x") == (404, "not_found")
    assert club.refused(merge_members, 2, into=3, reason=" ") == (422, "empty_text")
    assert club.refused(merge_members, 2, into=5, reason="x") == (409, "member_erased")
    assert club.refused(merge_members, 2, into=TWICE, reason="x") == (409, "member_merged")
    assert club.refused(merge_members, TWICE, into=2, reason="x") == (409, "member_merged")
    assert club.refused(change_member, TWICE, retired=False) == (409, "member_merged")
    assert club.refused(undo_merge, 2, reason="x") == (409, "not_merged")


def test_the_one_who_remains_may_take_the_other_name_and_is_erased_with_both(club):
    merge(club)
    assert club.warned(change_member, ANNA, name="Speler 9") == {}
    club.when(erase_member, ANNA, club.localizer.club_text)
    assert [club.localizer.name(member) for member in (ANNA, TWICE, 2)] == [None, None, "Speler 2"]


@pytest.mark.parametrize(
    ("paid", "how", "left", "cash"),
    [
        (0, "keep", 80, 0),
        (0, "paid", 0, 80),
        (0, "waived", 0, 0),
        (100, "keep", -20, 100),
        (100, "paid", 0, 80),
        (100, "waived", 0, 100),
    ],
)
def test_the_account_of_someone_who_leaves(season, paid, how, left, cash):
    play(season, [ANNA, 2, 3, 4], dames=[4, 0, 0, 0])
    if paid:
        pay(season, ANNA, paid)
    told = "Speler 1 has a credit of €0.20" if paid else "Speler 1 still owes €0.80"
    assert season.warned(settle_account, ANNA, None, "Left") == {"open_balance": f"{told}."}
    assert season.warned(settle_account, ANNA, how, "Left") == {}
    assert (owed(season).get(ANNA, 0), season.reader().book.purses()) == (left, (cash, 0))


def test_a_merged_number_takes_no_more_money_or_play(club, season):
    merge(club)
    assert season.refused(record_payments, payments=[{"member": TWICE, "amount": 80}]) == (409, "member_merged")
    assert season.day().refused(sign_in, TWICE) == (409, "member_merged")
