"""A clock that is wrong for a while."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from api.imports.operations import import_sheets
from domain.corrections.imports import UndoImport
from domain.season.opening import SeasonForm
from journal.clock import count_until
from service.core.access import club_access
from service.corrections.correcting import correct_season
from service.roster import directory_of
from service.season.seasons import create_season, season_access
from tests.journal.filling import CLUB, add_member, fill
from tests.support.storage import command, running_app

YEAR = timedelta(days=365)


def at(request, moment):
    return replace(request, runtime=replace(request.runtime, clock=lambda: moment))


def times(request):
    return [record.recorded_at for record in club_access(request, "de-troef").stream.records()]


def test_one_write_a_year_ahead_leaves_later_events_their_true_time(request_context, filled):
    now = datetime.now(UTC)
    add_member(at(request_context, now + YEAR), "Rita Willems")
    add_member(at(request_context, now + timedelta(seconds=10)), "Frans Claes")
    add_member(at(request_context, now + timedelta(seconds=20)), "Staf Dubois")

    assert times(request_context)[5:] == [now + YEAR, now + timedelta(seconds=10), now + timedelta(seconds=20)]
    club = club_access(request_context, "de-troef")
    assert [club.as_of(now + timedelta(seconds=later)).position for later in (5, 15, 25)] == [5, 7, 8]
    verified = command(filled, "verify")
    assert verified.exit_code == 0
    assert f"Note, not damage: {CLUB}: a clock was wrong: event 6 is dated {now + YEAR:%Y-%m-%d}" in verified.output


def test_the_drift_between_two_nodes_does_not_turn_time_back(request_context, filled):
    last = times(request_context)[-1]
    add_member(at(request_context, last - timedelta(seconds=40)), "Rita Willems")
    assert times(request_context)[-1] == last


@pytest.mark.parametrize("club_ahead", [0, 40])
def test_an_undone_import_takes_its_own_choices_along_whatever_their_times(request_context, filled, club_ahead):
    request = at(request_context, now := datetime.now(UTC))
    create_season(club_access(request, "de-troef"), SeasonForm("now", 2026))
    add_member(at(request, now + timedelta(seconds=club_ahead)), "Rita Willems")

    def season():
        return season_access(request, "de-troef", "now")

    for member, name in enumerate(("Zoeke", "Jefke"), 1):
        file = f"datum;ronde;naam;punten\n28/09/2026;1;{name};10".encode()
        made = import_sheets(season(), file, names=f"{name}={member}")
    correct_season(season(), UndoImport(position=made.position, reason="Wrong name"))
    assert [directory_of(season()).remembered(name) for name in ("Zoeke", "Jefke")] == [1, None]


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([1, 2, 3], {0: 0, 2: 2, 9: 3}),
        ([1, 400, 401, 402, 5], {3: 1, 5: 5}),  # a whole evening ahead
        ([400, 401, 5, 6], {4: 0, 5: 3, 9: 4}),  # begun under the wrong clock
        ([1, 2, 3, -900, -899, 7], {0: 0, 2: 2, 7: 6}),  # a flat battery
        ([1, 2, 3, -900], {2: 2, 9: 4}),
    ],
)
def test_looking_back_by_time_goes_by_the_times_that_can_be_right(days, expected):
    def day(number):
        return datetime(2026, 9, 1, tzinfo=UTC) + timedelta(days=number)

    assert {moment: count_until(list(map(day, days)), day(moment), now=day(10)) for moment in expected} == expected


@pytest.mark.parametrize(("log_is_ahead", "warned"), [(YEAR, True), (-YEAR, True), (-YEAR / 3, False)])
def test_a_start_warns_if_the_clock_and_the_log_disagree(request_context, database_url, log_is_ahead, warned):
    fill(at(request_context, datetime.now(UTC) + log_is_ahead))
    assert ("Warning: this computer's clock says" in command(database_url, "host-token").stderr) == warned


def test_the_board_is_warned_while_the_last_event_is_still_to_come(request_context, filled):
    def warned(client):
        hidden = dict(re.findall(r'name="(_\w+)" value="([^"]*)"', client.http.get("/sign-in").text))
        client.http.post("/sign-in", data=hidden | {"token": client.token})
        page = client.http.get("/clubs/de-troef/members", headers={"Accept-Language": "en"})
        assert page.status_code == 200
        return "Boompje. If they are right now" in page.text

    with running_app(filled) as host:
        club = host.at("/v1/clubs/de-troef")
        club.patch("", {"language": "en"})
        board, reader = club.as_role("board"), club.as_role("reader")
        add_member(at(request_context, datetime.now(UTC) + YEAR), "Rita Willems")
        assert "event 9 is dated" in command(filled, "verify").output
        assert [warned(one) for one in (reader, board)] == [False, True]
        club.post("/members", {"name": "Frans Claes"})
        assert not warned(board)
