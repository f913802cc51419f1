import datetime as dt

import pytest

from domain.season.evolve import opened_by
from domain.season.opening import SeasonForm, open_season
from domain.season.rules import RulesForm
from domain.season.side import Span, is_side, span_of

day = dt.date.fromisoformat
LEAGUE = SeasonForm("league", 2026)
WINTER = SeasonForm("winter", days=(day("2026-11-05"), day("2027-02-04")))


def opened(form, like=None, others=()):
    return opened_by(open_season(form, like, others))


@pytest.mark.parametrize(
    ("longer", "date", "side"),
    [
        (LEAGUE, "2026-08-31", False),
        (LEAGUE, "2026-09-01", True),  # before its first Monday
        (LEAGUE, "2027-08-31", True),
        (LEAGUE, "2027-09-01", False),
        (WINTER, "2026-11-04", False),
        (WINTER, "2027-02-04", True),
        (WINTER, "2027-02-05", False),
    ],
)
def test_one_day_within_a_longer_season_is_a_side_event(longer, date, side):
    assert is_side(None, Span(day(date), day(date)), [span_of(opened(longer))]) is side


def test_what_was_said_holds_and_only_one_day_within_more_is_guessed():
    league, evening = span_of(opened(LEAGUE)), Span(day("2026-12-26"), day("2026-12-26"))
    assert not is_side(False, evening, [league])
    assert is_side(True, league, [])
    assert not is_side(None, span_of(opened(WINTER)), [league])
    assert not is_side(None, evening, [evening])


def test_a_side_event_takes_only_the_contracts_the_penalties_and_the_price_of_a_dame():
    own = RulesForm(preset="iwwa", dame_cents=50, minimum=15, cap=8, rounds=2, sign_in_by=dt.time(13))
    league = opened(SeasonForm("league", 2026, own))
    evening = opened(SeasonForm("evening", days=(day("2026-12-26"),)), league, [span_of(league)])
    assert (
        evening.rules
        == opened(SeasonForm("plain", 2026, RulesForm(preset="iwwa", dame_cents=50, sign_in_by=dt.time(23, 59)))).rules
    )


@pytest.mark.parametrize(("start", "deadline"), [(dt.time(19, 30), dt.time(19, 15)), (dt.time(0, 5), dt.time(0, 5))])
def test_a_side_events_deadline_follows_its_start(start, deadline):
    form = SeasonForm("evening", rules=RulesForm(starts_at=start), days=(day("2026-12-26"),), side=True)
    assert opened(form).rules.sign_in_by == deadline
