"""A sheet says of each seat whether it is among that player's boompjes that count."""

from datetime import date
from fractions import Fraction

from domain.club.members import add_member
from domain.imports.stored import ResultImported
from domain.season.sheets.lines import record_totals

OCTOBER = "2026-10-26"


def counted_at(season, players):
    (boompje,) = season.seat(players, day=OCTOBER)
    return [seat["counted"] for seat in boompje.after(record_totals, scores=[9, 3, -4, -8]).view()["seats"]]


def test_a_guests_seat_never_counts(club, season):
    guest = club.when(add_member, name="Gast", guest=True)[0].member
    assert counted_at(season, [1, guest, 3, 4]) == [True, False, True, True]


def test_imported_results_use_up_the_cap_too(club):
    september = date(2026, 9, 28)
    season = club.open_season(cap=2).given(
        ResultImported(1, september, round=1, member=1, points=Fraction(10), dames=0),
        ResultImported(2, september, round=2, member=1, points=Fraction(6), dames=0),
        ResultImported(3, september, round=1, member=2, points=Fraction(3), dames=0),
    )
    assert counted_at(season, [1, 2, 3, 4]) == [False, True, True, True]


def test_a_better_boompje_takes_the_place_of_an_earlier_one(club):
    season = club.open_season(counting="best", cap=1)
    earlier = season.seat([4, 3, 2, 1])[0].after(record_totals, scores=[9, 3, -4, -8])
    assert counted_at(season, [1, 2, 3, 4]) == [True, True, False, False]
    assert [seat["counted"] for seat in earlier.view()["seats"]] == [True, True, False, False]
