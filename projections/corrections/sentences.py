"""What a correction changed, in words, with before and after."""

from collections.abc import Iterable
from typing import cast

from domain.core.corrections import AppliedCorrection
from domain.core.glossary import Next, Position
from domain.core.messages import Message, Who, say, say_count
from domain.corrections.events import GuestCorrected, LineCorrected, SeatCorrected, TotalsReplaced
from domain.season.boompje import Boompje
from domain.season.rules import Rulebook
from domain.season.state import CorrectedPart, Result, Round, SeasonEvent
from projections.core.changes import CorrectionView
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.entries import explained_headline, written_entry
from projections.season.points import shown
from projections.season.rules.sentences import changed_rules
from projections.season.rules.view import rules_view

_NOTHING = say("nothing")


class SeasonCorrectionView(CorrectionView, frozen=True):
    summary: str


class SeasonCorrectionList(View, frozen=True):
    corrections: list[SeasonCorrectionView]
    next: Next | None
    position: Position


def correction_summary(applied: AppliedCorrection[CorrectedPart], localizer: Localizer) -> str:
    return localizer.say_all(correction_in_words(applied))


def sentence_of(applied: AppliedCorrection[CorrectedPart]) -> Message:
    return cast(SeasonEvent, applied.event).in_words()


def correction_in_words(applied: AppliedCorrection[CorrectedPart]) -> list[Message]:
    match applied.before, applied.after, applied.event:
        case Boompje() as before, Boompje() as after, LineCorrected(line=line):
            deal = next((row.deal for sheet in (after, before) for row in sheet.rows if row.line.number == line), line)
            what = say("Boompje {boompje}, deal {deal}", boompje=after.number, deal=deal)
            return [_changed(what, _line(before, line), _line(after, line))]
        case Boompje() as before, Boompje() as after, TotalsReplaced():
            return [_changed(say("Totals of boompje {boompje}", boompje=after.number), _totals(before), _totals(after))]
        case Boompje() as before, Boompje() as after, SeatCorrected(boompjes=tables):
            seats = enumerate(zip(before.players, after.players, strict=True), 1)
            changes = [
                _changed(say("Boompje {boompje}, seat {seat}", boompje=after.number, seat=seat), Who(old), Who(new))
                for seat, (old, new) in seats
                if old != new
            ]
            return [*changes, *([sentence_of(applied)] if tables[1:] else [])]
        case Boompje() as before, Boompje() as after, _:
            what = say("Boompje {boompje} of {members}", boompje=after.number, members=tuple(map(Who, after.players)))
            return [_changed(what, _status(before), _status(after))]
        case Round() as before, Round() as after, _:
            what = say("Who sat out round {round} of {date}", round=after.number, date=after.date)
            return [_changed(what, _members(before.drawn_out), _members(after.drawn_out))]
        case Result() as before, Result() as after, _:
            what = say(
                "{member}, round {round} of {date}", member=Who(after.member), round=after.round, date=after.date
            )
            return [_changed(what, _result(before), _result(after))]
        case Rulebook() as before, Rulebook() as after, _:
            changes = [_changed(*change) for change in changed_rules(rules_view(before), rules_view(after))]
            return changes or [sentence_of(applied)]
        case bool(before), bool(after), GuestCorrected(member=member):
            return [
                _changed(
                    Who(member), *(say("A guest") if guest else say("A ranked player") for guest in (before, after))
                )
            ]
    return [sentence_of(applied)]


def _changed(what: object, before: object, after: object) -> Message:
    return say("{what}: was “{before}”, is now “{after}”.", what=what, before=before, after=after)


def _line(boompje: Boompje, number: int) -> Message:
    for row in boompje.rows:
        if row.line.number == number:
            told = explained_headline(boompje.rules.tariff, written_entry(row.line.entry), {})
            return say("{headline} ({explanation})", headline=told, explanation=row.score.explanation)
    return _NOTHING


def _totals(boompje: Boompje) -> object:
    seats = zip(boompje.players, boompje.scores, boompje.dames, strict=True)
    return tuple(
        say("{name} {marks}", name=Who(one), marks=f"{score} {'D' * dames}".strip()) for one, score, dames in seats
    )


def _status(boompje: Boompje) -> Message:
    return {"open": say("Being played"), "finished": say("Finished"), "void": say("Void")}[boompje.status]


def _members(members: Iterable[int]) -> object:
    return tuple(map(Who, members)) or say("nobody")


def _result(result: Result) -> object:
    if result.void:
        return say("Void")
    return say("{points} points", points=shown(result.points)[1]), say_count(
        "{count} dame", "{count} dames", result.dames
    )
