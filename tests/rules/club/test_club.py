from datetime import date
from itertools import islice

import pytest

from domain.club.erasing import traces_of
from domain.club.honours import PastChampionAdded
from domain.club.members import MAX_NUMBER, MemberAdded, MemberRenamed, add_member, free_numbers
from domain.club.seasons import season_by_date
from domain.club.settings import ClubChanged, change_club
from domain.club.tokens import TokenIssued
from tests.support.rules.stream import text

SEASONS = {
    "2026-2027": [date(2026, 9, 28), date(2027, 6, 28)],
    "2027-2028": [date(2027, 9, 27), date(2028, 6, 26)],
    "kerst": [date(2026, 12, 20)],
    "2025-2026": [date(2025, 9, 22), date(2026, 6, 22)],
    "without-days": [],
}


@pytest.mark.parametrize(
    ("today", "current"),
    [
        (date(2020, 1, 1), "2025-2026"),
        (date(2026, 12, 19), "2026-2027"),
        (date(2026, 12, 20), "kerst"),
        (date(2026, 12, 21), "2026-2027"),
        (date(2027, 7, 15), "2026-2027"),
        (date(2027, 9, 1), "2027-2028"),
        (date(2040, 1, 1), "2027-2028"),
    ],
)
def test_by_date_the_current_season_is_the_nearest(today, current):
    assert season_by_date(SEASONS, today) == current


@pytest.mark.parametrize(
    "name", ["\u3164", "\uffa0\u115f\u1160", "\u2800", "\u200d", "\xad \ufe0f", "\u0301", "\U000e0041"]
)
def test_a_name_that_cannot_be_seen_is_empty(club, name):
    assert club.refused(add_member, name=name) == (422, "empty_text")


@pytest.mark.parametrize("name", ["Speler\u31641", "Spe\xadler 1", "Speler 1\u200d", "Speler 1\ufe0f"])
def test_what_cannot_be_seen_makes_no_other_name(club, name):
    assert club.refused(add_member, name=name) == (409, "name_taken")


@pytest.mark.parametrize("name", ["김민준", "علی\u200cرضا", "Zoë", "❤\ufe0f"])
def test_a_name_keeps_the_marks_that_its_script_needs(club, name):
    assert club.when(add_member, name=name) == [MemberAdded(13, text(name), False)]


@pytest.mark.parametrize("zone", ["localtime", "Factory", "posixrules", "right/UTC", "Europe", ""])
def test_only_a_real_time_zone_is_taken(club, zone):
    assert club.refused(change_club, time_zone=zone) == (422, "unknown_time_zone")


@pytest.mark.parametrize(("stored", "used"), [("Factory", "Factory"), ("only/on/that/machine", "UTC")])
def test_a_club_that_stored_an_odd_time_zone_opens_and_can_save_its_settings(club, stored, used):
    club.given(ClubChanged(text("De Troef"), stored, "nl", False))
    club.when(change_club, time_zone=used, public=True)
    assert (club.state.time_zone, club.state.public) == (used, True)


def test_a_members_name_is_found_in_labels_and_honours_but_another_members_is_not(club):
    club.given(MemberAdded(20, text("Jef Van Damme"), False), MemberRenamed(20, text("Jozef Van Damme")))
    club.given(MemberAdded(21, text("Jef Maes"), False))
    theirs = ["VAN DAMME, Jef", "Gsm van Jozef", "Kassier (Damme)"]
    labels = [*theirs, "Jef", "Jef Maes", "Tablet van de zaal"]
    club.given(*(TokenIssued(label, "reader", text(label), "") for label in labels))
    club.given(PastChampionAdded(1, 1990, text("Van Damme Jozef")), PastChampionAdded(2, 1991, text("Piet Van Damme")))
    traces = traces_of(club.state, 20, club.localizer.club_text)
    assert (traces.labels, traces.honours) == (list(map(text, theirs)), [text("Van Damme Jozef")])


def test_the_highest_number_blocks_nobody_after_it(club):
    club.when(add_member, name="Hoogste", number=MAX_NUMBER)
    assert club.when(add_member, name="Gast", guest=True) == [MemberAdded(13, text("Gast"), True)]
    assert list(islice(free_numbers({1, 3, MAX_NUMBER - 1}), 3)) == [MAX_NUMBER, 2, 4]
