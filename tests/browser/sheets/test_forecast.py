"""What a phone foresees without a connection is what the server makes of the same lines."""

import datetime as dt
from pathlib import Path
from random import Random

from msgspec import json
from msgspec.structs import replace

from api import pages
from domain.core.lines import Line
from domain.season.boompje import Boompje
from domain.season.rules import Rulebook
from domain.season.tiebreak_table import TiebreakTerms
from domain.wiezen.entries import FixedDeal, Penalty, TrickDeal
from domain.wiezen.sheet import barred
from projections.season.sheets.outcomes import outcomes, prospect

TABLE, RULES = (12, 3, 7, 1), Rulebook()
FORESEE = """([outcomes, prospect, sheets]) => sheets.map((lines) => {
    const table = forecast.table(JSON.parse(outcomes), JSON.parse(prospect), lines.map((fields) => ({ fields })));
    return [table.scores, table.deal, table.contenders, forecast.barred(table, "pico"), forecast.isOver(table)];
})"""


def random_line(lot, boompje):
    """An entry, and the fields of its form. Few different scores make for many ties."""
    one, other = lot.sample(TABLE, 2)
    if lot.random() < 0.15:
        return Penalty("troel_unannounced", (one,), None, False, None), f"what=troel_unannounced&players={one}"
    if lot.random() < 0.5 and one not in barred(RULES.tariff, boompje.rows).get("pico", ()):
        end = lot.choice(["won", "lost", "lost"])
        return FixedDeal(
            "pico", (one,) * (end == "won"), (one,) * (end == "lost"), None
        ), f"what=pico&outcome-{one}={end}"
    return TrickDeal("vragen", (one, other), 8), f"what=vragen&players={one}&players={other}&tricks=8"


def test_bars_and_tiebreaks_are_foreseen_after_every_line(window):
    page, met = window("phone", None), set()
    page.add_script_tag(path=Path(pages.__file__).with_name("static") / "forecast.js")
    for seed in range(60):
        lot, fields, expected = Random(seed), [], []
        terms = TiebreakTerms(tuple(lot.sample(TABLE, lot.randint(2, 4))), lot.randint(1, 8))
        boompje = Boompje(1, dt.date(2027, 6, 28), 1, 1, TABLE, RULES, 0, tiebreak=terms)
        known = [json.encode(one).decode() for one in (outcomes(RULES.tariff), prospect(boompje))]
        while boompje.status == "open":
            entry, typed = random_line(lot, boompje)
            fields.append(typed)
            boompje = replace(boompje, lines=(*boompje.lines, Line(len(fields), entry, 0)))
            out = [member for member in TABLE if member in barred(RULES.tariff, boompje.rows).get("pico", ())]
            still_in = list(boompje.outcome.still_in)
            expected.append([list(boompje.scores), boompje.deals + 1, still_in, out, boompje.status == "finished"])
            met |= {"a bar"} if out else {"one out, and on"} if 1 < len(still_in) < len(terms.contenders) else set()
        sheets = [fields[:count] for count in range(1, len(fields) + 1)]
        assert page.evaluate(FORESEE, [*known, sheets]) == expected, seed
    assert met == {"a bar", "one out, and on"}
