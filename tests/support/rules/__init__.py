"""The rules on their own: given events, when a command, then events or a refusal. No HTTP and no database.

    season = Club().open_season(cap=25)
    season.given(DayAdded(date(2027, 8, 31)))
    (boompje,) = season.seat([1, 2, 3, 4])

    assert boompje.when(hand_on_sheet) == [ScorekeeperChanged(boompje=1, seat=2)]
    assert boompje.refused(record_totals, scores=[1, 0, 0, 0]) == (422, "totals_unbalanced")
    assert boompje.after(record_totals, scores=[3, 1, -1, -3]).view()["status"] == "finished"

A command is a function of `domain`. It is handed its state and its context, and the test gives the rest: first what
the command is about, such as a date or a number, then its form, as keywords or as one dict. Views come as plain JSON.
"""

from tests.support.rules.club import Club
from tests.support.rules.stream import text

__all__ = ["Club", "text"]
