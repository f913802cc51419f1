import datetime as dt

from api.imports.bank.reading import read_bank_file
from domain.bank.imports import Surroundings, import_statement
from domain.bank.movements import match_new_entries
from domain.bank.rows import SeasonTexts, details_of
from domain.kas import book
from domain.kas.entries import PaymentRecorded
from domain.kas.ledger import ledger_of
from domain.season.draw.rounds import RoundDrawn, draw_round
from domain.season.evolve import evolve
from domain.season.standings.periods import season_until
from projections.bank.movements import Payers, bank_view
from projections.core.localizer import Localizer
from projections.corrections.differences import difference
from projections.corrections.history import dispute_view
from projections.kas.accounts import collection_list, dames_view
from projections.kas.audit import audit_view
from projections.kas.book import entry_receipt, kas_book, payment_views
from projections.kas.reader import BookReader, Source
from projections.kas.statements import statements
from projections.season.bulletins import bulletin_view
from projections.season.calendar import day_view, season_view
from projections.season.draw import round_view
from projections.season.sheets.boompje import boompje_views
from projections.season.standings.players import player_view
from projections.season.standings.table import standings_view
from projections.season.title import championship_view
from tests.support.rules.stream import Stream, Subject, as_date, plain

FIRST_DAY = "2026-09-28"


class Season(Stream):
    def __init__(self, club):
        super().__init__(club, evolve)

    def day(self, date=FIRST_DAY):
        return Day(self, as_date(date))

    def boompje(self, number):
        return Boompje(self, number)

    def seat(self, *tables, day=FIRST_DAY, **form):
        """Draws a round by hand, and gives its boompjes."""
        drawn = self.day(day).after(draw_round, tables=tables, **form).round()
        return [self.boompje(table["number"]) for table in drawn["boompjes"]]

    def ledger(self):
        return ledger_of(self.state, self.records[-1])

    def reader(self):
        """The club's book, as this season shows it."""
        seasons = {one.state.id: one for one in (*self.club.seasons, self)}
        return BookReader(
            book.Book(self.ledger(), self.club.ledgers()),
            lambda slug: Source(seasons[slug].state, self.localizer, lambda: seasons[slug].records),
        )

    def import_bank(self, content):
        """Gives the details of its warnings by code."""
        return self.warned(self.bank_import(content))

    def bank_import(self, content):
        def command(season: object, context: object):
            localizer, club = self.localizer, self.club.state
            books = {one.state.id: SeasonTexts(one.state, localizer.text) for one in (*self.club.seasons, self)}
            around = Surroundings(
                club, localizer.club_text(club.bank_account.iban), books.get, Payers(localizer).transfer
            )
            return import_statement(season, context, read_bank_file(content), around)

        return command

    def by_hand(self, command, *arguments, **fields):
        """Books entries with their matches, unless that asks whether they are in the book already. Says which."""

        def matched(season: object, context: object):
            def transfer_of(number, movement):
                return payers.transfer(number, details_of(season.treasury.movement(movement.number), read))

            context.warnings.extend(warnings)
            return [*entries, *(event for _, event in match_new_entries(season, context, entries, transfer_of))]

        payers, read = Payers(self.localizer), self.localizer.text
        entries, warnings = self.decide(command, *arguments, **fields), self.club.warnings
        events = self.decide(matched)
        asked = "booked_before" in (one.code for one in self.club.warnings)
        self.given(*([] if asked else events))
        return not asked

    def bank(self):
        return plain(bank_view(self.reader(), self.reader().period()))

    def read(self, view, *arguments):
        """Any projection that takes the season, its own arguments, the position and the localizer."""
        return plain(view(self.state, *arguments, self.position, self.localizer))

    def view(self):
        return plain(season_view(self.state, self.position, self.records[-1].hash, Localizer(), side=False))

    def boompjes(self):
        return self.read(boompje_views, [one for one in self.state.boompjes.values() if not one.withdrawn])

    def standings(self, through=None):
        return plain(standings_view(self.state, as_date(through), self.position, self.records[-1].hash, self.localizer))

    def player(self, member):
        standings = standings_view(self.state, None, self.position, self.records[-1].hash, self.localizer).standings
        return self.read(
            player_view, member, next((row for row in standings if row.member == member), None), dt.date.max
        )

    def bulletin(self, number=None):
        then = self.as_of(self.state.bulletins[number - 1 if number else -1].last)
        return plain(bulletin_view(then.state, self.localizer))

    def championship(self, through=None):
        season = season_until(self.state, as_date(through)) if through else self.state
        return plain(championship_view(season, self.position, self.localizer))

    def dispute(self, number):
        return self.read(dispute_view, number)

    def changes(self, since):
        changed, warnings = difference(self.as_of(since).state, self.state, self.localizer)
        return plain({"changes": changed, "warnings": warnings})

    def dames(self, since=None, through=None):
        reader = self.reader()
        return plain(dames_view(reader, reader.period(as_date(since), as_date(through))))

    def collection(self, date):
        return plain(collection_list(self.reader(), as_date(date)))

    def statement(self, member):
        reader = self.reader()
        return plain(statements(reader, reader.period(), member)[member])

    def entry(self, number=None):
        reader = self.reader()
        return plain(entry_receipt(reader, reader.book.entry_at(number or max(self.state.entries))))

    def payments(self):
        """Those that were filed under this season."""
        reader = self.reader()
        return plain(payment_views(reader, [reader.book.entry_at(one.entry) for one in self.events(PaymentRecorded)]))

    def kas(self, since=None, through=None):
        return plain(kas_book(self.reader(), as_date(since), as_date(through)))

    def audit(self, since=None, through=None):
        return plain(audit_view(self.reader(), as_date(since), as_date(through)))


class Part(Subject):
    """Fills in the first thing that a command asks for."""

    def __init__(self, season, key):
        self.season, self.key = season, key

    @property
    def state(self):
        return self.season.state

    @property
    def localizer(self):
        return self.season.localizer

    @property
    def club(self):
        return self.season.club

    def decide(self, command, /, *arguments, **fields):
        return self.season.decide(command, self.key, *arguments, **fields)

    def given(self, *events):
        self.season.given(*events)
        return self

    def by(self, role):
        return type(self)(self.season.by(role), self.key)

    def trial(self):
        return type(self)(self.season.trial(), self.key)


class Day(Part):
    def view(self):
        return self.season.read(day_view, self.state.day(self.key))

    def round(self, number=None):
        """Without a number, the round that was drawn last."""
        number = number or [one.round for one in self.season.events(RoundDrawn) if one.date == self.key][-1]
        return self.season.read(round_view, self.state.round(self.key, number))


class Boompje(Part):
    def view(self):
        return self.season.read(boompje_views, [self.state.boompje(self.key)])[0]
