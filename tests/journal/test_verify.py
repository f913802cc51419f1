import json

from domain.club.members import MemberChangeForm, MemberRenamed
from journal.records import NO_HASH, Envelope
from service.club import members
from service.core.access import club_access
from service.topics.club import club_address
from tests.journal.filling import CLUB, fill
from tests.support.storage import alter_event, command, delete_event, sql, stored_events


def damage(url):
    result = command(url, "verify")
    assert result.exit_code == 1, result.output
    return [line.removeprefix("Damaged: ") for line in result.stdout.splitlines()]


def test_whole_books_pass_with_their_last_hashes(request_context, filled):
    members.erase_member(club_access(request_context, "de-troef"), 2)
    last = json.loads(stored_events(filled, CLUB)[-1][2])["hash"]
    result = command(filled, "verify", "--hashes")
    assert result.exit_code == 0
    assert result.output.splitlines()[1:] == [f"{CLUB} 6 {last}", "All is whole: 7 events in 2 streams."]


def test_the_first_changed_event_of_each_stream_is_named(request_context, filled):
    fill(request_context, "de-pico")
    fill(request_context, "de-miserie")
    alter_event(filled, CLUB, 5, b'"guest":false', b'"guest":true')
    alter_event(filled, CLUB, 3, b'"guest":false', b'"guest":true')
    alter_event(filled, "clubs/de-miserie", 1, b'"data"', b"\xff")
    assert damage(filled) == [
        f"{CLUB}, event 3: it does not match its hash",
        "clubs/de-miserie, event 1: it does not match its hash",
    ]


def test_a_gap_is_named(filled):
    delete_event(filled, CLUB, 2)
    assert damage(filled) == [f"{CLUB}, event 2: it is missing"]


def test_a_tail_that_was_cut_off_shows_by_the_text_it_left(filled):
    delete_event(filled, CLUB, 5)
    assert damage(filled) == [f"{CLUB}, event 5: it is missing, though a text of event 5 is stored"]


def test_half_a_command_is_damage(request_context, filled):
    members.change_member(club_access(request_context, "de-troef"), 1, MemberChangeForm("Zoë Maes", retired=True))
    delete_event(filled, CLUB, 7)
    assert damage(filled) == [f"{CLUB}, event 7: it is missing, though its command wrote up to event 7"]


def test_a_text_that_was_altered_or_removed_without_an_erasure_is_named(filled):
    [(jef,), (maria,)] = sql(filled, "SELECT id FROM texts WHERE position IN (3, 4) ORDER BY position")
    sql(filled, "UPDATE texts SET body = 'Maria Maes' WHERE id = ?", maria)
    assert damage(filled) == [f"{CLUB}, event 4: its text {maria} was altered"]
    sql(filled, "DELETE FROM texts WHERE id = ?", jef)
    assert damage(filled) == [f"{CLUB}, event 3: its text {jef} is missing, and was never erased"]


def test_an_erased_name_that_came_back_is_named(request_context, filled):
    [row] = sql(filled, "SELECT * FROM texts WHERE position = 3")
    members.erase_member(club_access(request_context, "de-troef"), 2)
    sql(filled, "INSERT INTO texts VALUES (?, ?, ?, ?, ?)", *row)
    assert damage(filled) == [f"{CLUB}, event 3: its text {row[0]} was erased, but is still stored"]


def test_a_stream_that_nothing_names_is_reported(request_context, filled):
    fill(request_context, "de-pico")
    delete_event(filled, "host", 2)
    assert damage(filled) == [f"{club_address('de-pico').id}, event 1: neither the host nor a club names this stream"]


def test_a_well_sealed_event_that_cannot_be_replayed_is_named(request_context, filled):
    journal = request_context.runtime.journal
    club = journal.load_one(club_address("de-troef"))
    last = club.record(5)
    of_nobody = Envelope(NO_HASH, 6, 6, last.recorded_at, "host", MemberRenamed(99, last.data.name))
    journal.database.insert_events([club.address.kind.mapper.seal(club.address.id, club.hash, of_nobody)])
    [line] = damage(filled)
    assert line.startswith(f"{CLUB}, event 6: it cannot be replayed")


def test_a_mistyped_url_does_not_pass_for_a_whole_database(database_url, tmp_path):
    for arguments in (["verify"], ["backup", tmp_path / "club.backup"]):
        result = command(database_url, *arguments)
        assert (result.exit_code, "check BOOMPJE_DATABASE_URL" in result.output) == (1, True)
