from domain.corrections import correcting
from domain.season.sheets.lines import record_deal, record_penalty, record_totals
from tests.http.corrections.steps import SEPTEMBER, correction


def draw(season, *tables, date=SEPTEMBER, drawn_out=()):
    return season.seat(*tables or [[1, 2, 3, 4]], day=date, drawn_out=drawn_out)


def play(season, *entries, players=(1, 2, 3, 4), date=SEPTEMBER):
    (sheet,) = draw(season, players, date=date)
    for entry in entries:
        sheet.when(record_penalty if "kind" in entry else record_deal, entry)
    return sheet


def on_paper(season, players=(1, 2, 3, 4), scores=(9, 3, -3, -9), dames=(0, 0, 0, 0), date=SEPTEMBER):
    (sheet,) = draw(season, players, date=date)
    sheet.when(record_totals, scores=scores, dames=dames)
    return sheet


def correct(season, action, **fields):
    """Gives what changed. The correction must do the same to a season that is folded anew from its events."""
    before, trial = season.position, season.trial()
    events = season.when(correcting.correct, correction(action, **fields))
    assert trial.when(correcting.correct, correction(action, **fields)) == events
    made = season.changes(since=before)
    assert made == trial.changes(since=before)
    return made | {"correction": max(season.state.corrections), "position": season.position}


def undo(season, made):
    return correct(season, "undo", correction=made["correction"])


def refusal(season, action, **fields):
    return season.refused(correcting.correct, correction(action, **fields))


def seats(sheet, field):
    return [seat[field] for seat in sheet.view()["seats"]]


def points(season, **query):
    return {row["member"]: row["points_exact"] for row in season.standings(**query)["standings"]}


def owed(season, **query):
    return {row["member"]: row["owed"] for row in season.dames(**query)["accounts"] if row["owed"]}


def books(season):
    """All that a season shows, apart from how long its log is."""
    return _timeless([season.view(), season.boompjes(), season.standings(), season.dames(), season.championship()])


def _timeless(value):
    if isinstance(value, dict):
        return {key: _timeless(item) for key, item in value.items() if key not in ("position", "hash")}
    return [_timeless(item) for item in value] if isinstance(value, list) else value
