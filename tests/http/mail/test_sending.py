import datetime as dt
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from html import unescape
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from aiosmtpd.smtp import AuthResult

from api.pages.core.browser import TOKEN
from api.pages.mail.sending import LONGEST_LINK, mail_link
from domain.club import mail
from service.core.settings import BadSetting, MailServer
from service.mail import sending, smtp
from tests.http.season.steps import DAYS, play, seat, vragen
from tests.support.client import Client
from tests.support.mail import SENDER, PostOffice
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN, free_port

SEND, REMIND = "/bulletins/1/send", "/reminders/send"
EVERYONE = [f"lid{member}@example.org" for member in range(1, 5)]


def club_of(season):
    return Client(season.http, "/v1/clubs/de-troef")


def outcome(answer):
    return answer["sent"], answer["already_sent"], answer["failed"]


def causes(answer):
    return {one["code"]: one["members"] for one in answer["failures"]}


def test_each_member_gets_their_own_message_once_in_the_clubs_language(league, post):
    answer = league.post(SEND, {}, headers={"Accept-Language": "fr"})
    assert (outcome(answer), answer["without_email"]) == (([1, 2, 3, 4], [], []), [5])
    assert outcome(league.post(SEND, {})) == ([], [1, 2, 3, 4], [])
    assert [message.to for message in post.received] == [[one] for one in EVERYONE]
    second = post.received[1]
    assert (second["From"], second["To"]) == (f"De Troef <{SENDER}>", "Speler 2 <lid2@example.org>")
    assert second["Subject"] == "De Troef: Klassement na 28 september 2026"
    for part in ("Beste Speler 2,", "U staat op plaats 2.", "4. Speler 4: 1", "26 oktober 2026", "geen e-mail meer"):
        assert part in second.get_content()
    assert "Antwoord niet op deze e-mail" in second.get_content()


def test_a_message_says_why_the_place_moved_and_a_dry_run_only_shows_it(league, post, clock):
    club_of(league).patch("", {"language": "en"})
    clock.now += dt.timedelta(days=28)
    for _ in range(2):
        play(league, [4, 3, 2, 1], day=DAYS[1])
    league.post(f"/days/{DAYS[1]}/close")
    before = club_of(league).get(), league.get()
    tried = league.post("/bulletins/2/send", {}, dry_run=True)
    assert (tried["sent"], post.received, (club_of(league).get(), league.get())) == ([1, 2, 3, 4], [], before)
    text = tried["letters"][3]["text"]
    assert text.split("\n\n")[1].splitlines() == [
        "You are in place 1.",
        "Last time, you were in place 4.",
        "Points: from 1 to 21.",
        "Played 2 boompjes on 26 October 2026: +20.",
        "You passed Speler 3, Speler 1 and Speler 2.",
    ]
    assert "The next play day is 23 November 2026." in text
    league.post("/bulletins/2/send", {})
    assert post.received[3].get_content().strip() == text
    assert [one["code"] for one in league.post(SEND, {}, dry_run=True)["warnings"]] == ["outdated_bulletin"]


def test_a_message_names_a_deadline_only_where_there_is_one(league, post):
    assert "13:45" in league.post(SEND, {}, dry_run=True)["letters"][0]["text"]
    league.post("/corrections", {"action": "amend_rules", "rules": {"sign_in_by": "23:59:00"}, "reason": "Vrij"})
    text = league.post(SEND, {}, dry_run=True)["letters"][0]["text"]
    assert ("26 oktober 2026" in text, "13:45" in text, "23:59" in text) == (True, False, False)


def test_after_a_merge_the_board_is_warned_and_the_member_reads_their_place_without_an_erased_name(league):
    club = club_of(league)
    club.post("/members/2/merge", {"into": 5, "reason": "Dubbel"})
    club.post("/members/3/erase")
    tried = league.post(SEND, {}, dry_run=True)
    assert (tried["sent"], [one["code"] for one in tried["warnings"]]) == ([1, 4, 5], ["outdated_bulletin"])
    assert tried["letters"][2]["text"].startswith("Beste Speler 5,\n\nU staat op plaats 2.")
    assert "Speler 3" not in str(tried)


def test_who_lost_the_title_on_a_tie_is_told_one_place(league):
    league.post("/corrections", {"action": "amend_rules", "rules": {"title": "score"}, "reason": "Geen barrage"})
    league.post(f"/days/{DAYS[1]}/rounds", {"tables": [[1, 2, 3, 4]]})
    league.post("/boompjes/2/totals", {"scores": [1, 90, -41, -50]})
    league.post("/finish", {"close_days": True})
    last = league.get("/bulletins")["bulletins"][-1]["bulletin"]
    text = league.post(f"/bulletins/{last}/send", {}, dry_run=True)["letters"][0]["text"]
    assert "U staat op plaats 2.\nVorige keer stond u op plaats 1.\nDe gelijke stand bovenaan is beslecht" in text
    assert league.get("/members/1/movement")["opening"][:2] == [
        "Speler 1 stays at rank 1.",
        "The tie at the top was settled: the final place is 2.",
    ]


def test_a_newcomer_gets_it_but_no_former_member_or_passing_guest(league):
    club = club_of(league)
    club.patch("/members/1", {"retired": True})
    club.post("/members/4/erase")
    club.post("/members", {"name": "Nieuw", "email": EVERYONE[1]})
    club.post("/members", {"name": "Gast", "guest": True, "email": "gast@example.org"})
    assert league.post(SEND, {})["sent"] == [2, 3, 6]


def test_a_refused_address_is_named_and_a_mended_one_gets_it(league, post):
    post.unknown = {EVERYONE[1]}
    answer = league.post(SEND, {})
    assert (outcome(answer), causes(answer)) == (([1, 3, 4], [], [2]), {"email_refused": [2]})
    assert EVERYONE[1] in answer["failures"][0]["detail"]
    for member in (2, 3):
        club_of(league).patch(f"/members/{member}", {"email": f"juist{member}@example.org"})
    assert outcome(league.post(SEND, {})) == ([2, 3], [1, 4], [])


def test_a_dead_server_is_named_and_leaves_nothing_in_the_log(league, worker, post):
    before = club_of(league).get()
    answer = worker(replace(post.settings, port=free_port())).post(SEND, {})
    assert causes(answer) == {"mail_server_down": [1, 2, 3, 4]}
    assert ("127.0.0.1" in answer["failures"][0]["detail"], club_of(league).get()) == (True, before)


def test_a_server_that_hangs_is_given_up_on_once(league, post, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 2)
    post.stalls_after = 1
    assert causes(league.post(SEND, {})) == {"mail_server_down": [2, 3, 4]}


@pytest.mark.storage
def test_whatever_fails_and_however_many_tap_at_once_each_member_has_it_once(league, worker, post):
    workers, lot = [league, worker(post.settings), league], Random(1)
    for bulletin in range(2, 6):
        league.post("/bulletins", {})
        post.received.clear()
        sent, path = [], f"/bulletins/{bulletin}/send"
        for fails in (True, True, False):
            post.breaks_after = lot.randrange(4) if fails else None
            post.unknown = set(lot.sample(EVERYONE, lot.randrange(2) * fails))
            with ThreadPoolExecutor() as taps:
                answers = list(taps.map(Client.post, workers, [path] * 3, [{}] * 3))
            sent += [member for answer in answers for member in answer["sent"]]
        assert (post.recipients, sorted(sent)) == (EVERYONE, [1, 2, 3, 4])
        assert [answer["failed"] for answer in answers] == [[]] * 3


def test_play_goes_on_while_the_mail_server_is_slow_and_many_taps_wait(league, post):
    post.stalls_after, club = 1, club_of(league)
    with ThreadPoolExecutor(5) as taps:
        waiting = [taps.submit(league.post, SEND, {}) for _ in range(5)]
        assert post.stalled.wait(30)
        (sheet,) = seat(league, [1, 2, 3, 4], day=DAYS[1])
        sheet.post("/deals", vragen(1, 2))
        club.post("/guests", {"name": "Urs"})
        club.post("/imports/members", b"naam\nAn")
        club.patch("/members/4", {"email": ""})
        assert not any(one.done() for one in waiting)
        post.stalls_after = None
    assert post.recipients == EVERYONE[:3]


def test_a_server_that_is_killed_goes_on_with_who_is_left(league, worker, post, clock, monkeypatch):
    send = smtp.Connection.send

    def killed_at_the_third(connection, letter, *rest):
        send(connection, letter, *rest) if letter.member < 3 else 1 / 0

    monkeypatch.setattr(sending, "WAIT_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(smtp.Connection, "send", killed_at_the_third)
        league.expect(500, "POST", SEND, {})
    restarted = worker(post.settings)
    answer = restarted.post(SEND, {})
    assert (outcome(answer), causes(answer)) == (([4], [1, 2], [3]), {"mail_under_way": [3]})
    clock.now += dt.timedelta(minutes=2)
    assert (restarted.post(SEND, {})["sent"], post.recipients) == ([3], EVERYONE)


def test_a_repeated_key_goes_on_too(league, post):
    post.breaks_after, key = 2, {"Idempotency-Key": "mail"}
    assert outcome(league.post(SEND, {}, headers=key)) == ([1, 2], [], [3, 4])
    post.breaks_after = None
    assert outcome(league.post(SEND, {}, headers=key)) == ([3, 4], [1, 2], [])


def test_the_kassier_reminds_those_who_owe_once_a_week_at_most(league, post, clock):
    club_of(league).patch("", {"language": "en"})
    kassier = league.as_role("kassier")
    assert outcome(kassier.post(REMIND, {})) == ([2, 3], [], [])
    assert post.received[0].get_content().startswith("Dear Speler 2, you still owe De Troef €0.60.")
    assert "Speler 3" not in post.received[0].get_content()
    clock.now += dt.timedelta(days=6)
    assert outcome(kassier.post(REMIND, {})) == ([], [2, 3], [])
    kassier.post("/payments", {"member": 3, "amount": 20})
    clock.now += dt.timedelta(days=2)
    assert outcome(kassier.post(REMIND, {})) == ([2], [], [])
    assert post.received[0]["Message-ID"] != post.received[2]["Message-ID"]


def test_bulletins_and_reminders_share_the_days_limit(league, clock, monkeypatch):
    monkeypatch.setattr(mail, "MOST_A_DAY", 3)
    league.post(REMIND, {})
    for answer in (league.post(SEND, {}, dry_run=True), league.post(SEND, {})):
        assert (answer["sent"], causes(answer)) == ([1], {"mail_limit": [2, 3, 4]})
    clock.now += dt.timedelta(hours=25)
    assert league.post(SEND, {})["sent"] == [2, 3, 4]


def test_names_stay_text_in_headers(league, post):
    names = [
        '"Jef" <x@example.org>, Bo',
        "=?utf-8?q?x=0D=0ABcc:_x@example.org?=",
        "Zoë, (de) Bcc: x@example.org",
        "é" * 99,
    ]
    club_of(league).patch("", {"name": names[1]})
    for member, name in enumerate(names, 1):
        club_of(league).patch(f"/members/{member}", {"name": name})
    league.post(SEND, {})
    for message, name, address in zip(post.received, names, EVERYONE, strict=True):
        assert [(one.display_name, one.addr_spec) for one in message["To"].addresses] == [(name, address)]
        assert (message.to, message["Bcc"], message["From"].addresses[0].display_name) == ([address], None, names[1])
        assert message["Subject"].startswith(names[1])


def test_off_loopback_nothing_is_sent_without_tls(league, worker, post):
    answer = worker(replace(post.settings, on_loopback=False)).post(SEND, {})
    assert (causes(answer), post.received) == ({"mail_server_unsafe": [1, 2, 3, 4]}, [])


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl was not found")
@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_the_password_and_the_mail_go_only_to_a_verified_server(league, worker, tmp_path, monkeypatch, scheme, option):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=post -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", "key", "-out", "cert"], cwd=tmp_path, check=True, capture_output=True)
    tls, passwords = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")

    def check(server, session, envelope, mechanism, login):
        passwords.append(login.password)
        return AuthResult(success=login.password == b"p@ss", handled=False)

    with PostOffice(authenticator=check, auth_require_tls=False, **{option: tls}) as post:
        right = MailServer.at(f"{scheme}://club:p%40ss@127.0.0.1:{post.port}", SENDER)
        season = worker(right)
        assert (causes(season.post(SEND, {})).keys(), passwords) == ({"mail_server_unsafe"}, [])
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert"))
        assert causes(worker(replace(right, password="fout")).post(SEND, {})).keys() == {"mail_server_refuses"}
        assert (season.post(SEND, {})["failed"], post.recipients) == ([], EVERYONE)


@pytest.mark.parametrize(
    ("url", "port", "on_loopback"),
    [
        ("smtp://localhost", 25, True),
        ("smtp://[::1]:26", 26, True),
        ("smtp://localhost.example.org", 587, False),
        ("smtps://example.org/", 465, False),
    ],
)
def test_the_setting_is_read(url, port, on_loopback):
    server = MailServer.at(url, f"De Troef <{SENDER}>")
    assert (server.port, server.on_loopback, server.sender) == (port, on_loopback, SENDER)


@pytest.mark.parametrize(
    ("url", "sender"),
    [
        ("example.org", SENDER),
        ("smtp://a:geheim/@example.org", SENDER),
        ("smtp://a:geheim@", SENDER),
        ("smtp://example.org", ""),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(url, sender):
    with pytest.raises(BadSetting, match="BOOMPJE_SMTP_URL") as refusal:
        MailServer.at(url, sender)
    assert "geheim" not in str(refusal.value)


def test_without_a_mail_server_the_pages_open_ones_own_mail_program(league, worker):
    season = worker(None)
    assert season.refused("POST", SEND, {}) == season.refused("POST", REMIND, {}) == (409, "no_mail_server")
    club_of(league).patch("/members/5", {"email": EVERYONE[0]})
    season.http.cookies.update({TOKEN: HOST_TOKEN, "boompje_language": "en"})
    visitor, pages = Visitor(season.http), season.path.removeprefix("/v1")

    def links():
        found = [
            urlsplit(one.attributes["href"]) for one in visitor.page.links if one.label == "Open in my mail program"
        ]
        return [(one.path, parse_qs(one.query)) for one in found]

    visitor.open(f"{pages}/bulletins/1").follow("Mail the standings")
    ((to, fields),) = links()
    assert (to, fields["bcc"]) == ("", [",".join(EVERYONE)])
    assert "1. Speler 1: 10\r\n" in fields["body"][0]
    assert ", ".join(EVERYONE) in unescape(visitor.text)
    visitor.open(f"{pages}/kas/reminders")
    assert [(to, fields["body"][0][:14]) for to, fields in links()] == [
        (EVERYONE[1], "Beste Speler 2"),
        (EVERYONE[2], "Beste Speler 3"),
    ]
    assert not any("Antwoord niet" in fields["body"][0] for _, fields in links())


@pytest.mark.parametrize(
    ("members", "letters", "fits"),
    [(20, 900, (True, True)), (20, 1900, (True, False)), (200, 900, (False, True)), (200, 9000, (False, False))],
)
def test_a_link_leaves_out_what_is_too_long_for_it(members, letters, fits):
    link = mail_link([f"a&b{number}@example.org" for number in range(members)], "A & B?", "x" * letters)
    fields = parse_qs(urlsplit(link.href).query)
    assert (link.has_addresses, link.has_text) == fits == ("bcc" in fields, "body" in fields)
    assert (fields["subject"], len(link.href) <= LONGEST_LINK) == (["A & B?"], True)


def test_the_clubs_log_page_is_not_buried_in_mail(league):
    league.post(SEND, {})
    assert len(club_of(league).get("/events", type="mail.sent")["events"]) == 4
    league.http.cookies.update({TOKEN: HOST_TOKEN, "boompje_language": "en"})
    text = league.http.get("/clubs/de-troef/log").text
    assert ("Speler 5 is added" in text, "A message to" in text) == (True, False)
