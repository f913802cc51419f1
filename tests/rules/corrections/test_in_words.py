import pytest

from domain.corrections.disputes import raise_dispute, uphold_dispute
from projections.corrections.history import dispute_view
from projections.corrections.sentences import correction_summary
from tests.http.corrections.steps import SEPTEMBER, sol
from tests.rules.corrections.steps import correct, on_paper, play, undo


def summary(club, season):
    return correction_summary(list(season.state.corrections.values())[-1], club.localizer)


@pytest.mark.parametrize(
    ("action", "fields", "what", "before", "after"),
    [
        ("replace_line", {"boompje": 1, "line": 1, "entry": sol(2, 7)}, "Boompje 1, deal 1", "{one}", "{two}"),
        ("void_line", {"boompje": 1, "line": 1}, "Boompje 1, deal 1", "{one}", "nothing"),
        ("replace_player", {"boompje": 1, "member": 1, "by": 9}, "Boompje 1, seat 1", "{one}", "{nine}"),
        ("replace_totals", {"boompje": 2, "scores": [0, 0, 77, -77]}, "Totals of boompje 2", "9", "77"),
        ("void_boompje", {"boompje": 2}, "Boompje 2", "Finished", "Void"),
        ("mend_draw_outs", {"date": SEPTEMBER, "round": 2, "drawn_out": [9]}, "round 2", "nobody", "{nine}"),
        ("amend_rules", {"rules": {"dame_cents": 35}}, "ame", "0.20", "0.35"),
        ("mend_guest", {"member": 1, "guest": True}, "{one}", "A ranked player", "A guest"),
    ],
)
def test_a_correction_says_what_it_changed_from_what_to_what(club, season, action, fields, what, before, after):
    play(season, sol(1, 5))
    on_paper(season, scores=(9, 3, -3, -9))
    names = {"one": club.localizer.name(1), "two": club.localizer.name(2), "nine": club.localizer.name(9)}

    def says(*expected):
        about, change = summary(club, season).split(": was ")
        parts = [about, *change.split(", is now ")]
        return all(one.format(**names) in part for one, part in zip(expected, parts, strict=True))

    made = correct(season, action, **fields)
    assert says(what, before, after), summary(club, season)
    undo(season, made)
    assert says(what, after, before), summary(club, season)


def test_an_upheld_dispute_says_when_its_correction_was_undone(club, season):
    play(season, sol(1, 5))
    season.when(raise_dispute, boompje=1, reason="Het waren er zes")
    mend = {"action": "replace_line", "boompje": 1, "line": 1, "entry": sol(1, 6), "reason": "Nageteld"}
    season.when(uphold_dispute, 1, reason="Nageteld", corrections=[mend])

    def undone():
        return dispute_view(season.state, 1, season.position, club.localizer).corrections_undone

    assert undone() == []
    taken_back = correct(season, "undo", correction=1)
    assert undone() == [1]
    undo(season, taken_back)
    assert undone() == []
