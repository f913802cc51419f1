"""A summer evening with its slips: a file under the wrong date, a member who is listed twice, a wrong bank file."""

import datetime as dt

from domain.bank.file import BankFile, BankRow
from domain.club.members import MemberForm
from domain.core.uploads import Choices, Origin, Upload
from domain.corrections.imports import UndoImport
from domain.imports.rows import ResultRow
from domain.merging.club import MergeForm
from domain.season.opening import SeasonForm
from service import imports, merging
from service.bank import movements
from service.club import members
from service.core.access import club_access
from service.core.request_context import RequestContext
from service.corrections import correcting
from service.demo.kas import IBAN
from service.season import seasons

_SEASON = "zomeravond-2026"
_EVENING = dt.date(2026, 7, 3)
_JEF = 2


def make_and_mend_slips(request: RequestContext, club: str) -> None:
    seasons.create_season(club_access(request, club), SeasonForm(_SEASON, days=(_EVENING,), name="Zomeravond"))
    twice = members.add_member(club_access(request, club), MemberForm("Peeters Jef")).number
    scores = {twice: 14, 3: 2, 4: -6, 5: -10}

    def take_file(date: dt.date) -> int:
        rows = [
            ResultRow(Origin(row, {}), date, 1, member, "", 0, "1", score)
            for row, (member, score) in enumerate(scores.items(), 2)
        ]
        return imports.take_results(seasons.season_access(request, club, _SEASON), Upload(rows), Choices()).position

    wrong = UndoImport(take_file(_EVENING + dt.timedelta(weeks=1)), reason="Verkeerde datum in het bestand.")
    correcting.correct_season(seasons.season_access(request, club, _SEASON), wrong)
    take_file(_EVENING)
    merging.merge_member(club_access(request, club), twice, MergeForm(_JEF, "Jef stond twee keer op de lijst."))
    misread = BankFile([BankRow(Origin(2, {}), _EVENING, 2350, "Bakker (verzonnen)")], accounts={IBAN})
    movements.take_statement(seasons.season_access(request, club, _SEASON), misread)
    movements.undo_bank_import(seasons.season_access(request, club, _SEASON), 1)
