"""A season's facts in force, kept beside the product. Each mend returns the mend that undoes it."""

from collections import Counter
from functools import partial

from tests.http.corrections.reference import FIXED, TARGETS, add

RULES = {
    "deals_per_boompje": 3, "cap": 2, "tiebreak_deals": 2, "place_points": [10, 6, 3, 1], "ties": "share",
    "dame_cents": 20, "dame_points": 3,
}  # fmt: skip


class Facts:
    def __init__(self):
        self.sheets, self.drawn_out, self.rules = [], {}, dict(RULES)
        self.guests, self.paid, self.finished = set(), Counter(), False

    def write(self, sheet, line, before=None):
        lines, number = list(sheet.lines.items()), len(sheet.lines) + 1
        lines.insert(list(sheet.lines).index(before) if before else len(lines), (number, None))
        sheet.lines = dict(lines)
        return self.set_line(sheet, number, line)

    def set_line(self, sheet, number, line, reopens=False, stays_open_at=None):
        """The last deal finishes a boompje, and only the undo of that very correction opens it again."""
        old, deals, was_open, length = sheet.lines[number], sheet.deals(), not sheet.finished, self.length
        sheet.lines[number] = line
        if was_open and not sheet.contenders and deals < sheet.deals() == length != stays_open_at:
            self.finish(sheet, "complete")
        elif reopens and sheet.finished == "complete" and sheet.deals() < length:
            sheet.finished = None
        supplied_last = was_open and deals < sheet.deals() == length
        return partial(self.set_line, sheet, number, old, supplied_last, deals if was_open else None)

    @property
    def length(self):
        return self.rules["deals_per_boompje"]

    def finish(self, sheet, how, paper=None):
        sheet.finished, sheet.paper, sheet.noted = how, paper, None
        return partial(self.reopen, sheet)

    def reopen(self, sheet):
        back = partial(self.finish, sheet, sheet.finished, sheet.paper)
        sheet.finished, sheet.paper, sheet.noted = None, None, sheet.paper and sheet.paper["dames"]
        return back

    def set(self, holder, name, value):
        back = partial(self.set, holder, name, getattr(holder, name))
        setattr(holder, name, value)
        return back

    def set_drawn_out(self, when, members):
        back = partial(self.set_drawn_out, when, self.drawn_out[when])
        self.drawn_out[when] = members
        return back

    def toggle_guest(self, member):
        self.guests ^= {member}
        return partial(self.toggle_guest, member)

    def swap(self, sheet, one, other):
        swap, when = {one: other, other: one}, (sheet.date, sheet.round)
        in_round = [table for table in self.sheets if (table.date, table.round) == when and not table.void]
        for table in [sheet] if sheet.contenders else in_round:
            table.players = [swap.get(member, member) for member in table.players]
        if not sheet.contenders:
            self.drawn_out[when] = [swap.get(member, member) for member in self.drawn_out[when]]
        return partial(self.swap, sheet, one, other)


def random_dames(lot):
    return add(*([int(seat == catcher) for seat in range(4)] for catcher in lot.choices(range(4), k=4)))


def random_paper(lot):
    scores = [lot.randint(-2, 2) for _ in range(3)]
    return {"scores": [*scores, -sum(scores)], "dames": lot.choice([add(), random_dames(lot)])}


def random_line(lot):
    penalties = ["revoke", "miscount", "missing_card", "dame_withheld", "troel_unannounced", "trump_announced_early"]
    what, seats = (
        lot.choice([*TARGETS, *FIXED, "vragen", "pico", "dames", "dames", *penalties]),
        lot.sample(range(4), 3),
    )
    players = seats[: 2 if what in ("vragen", "troel", "miscount") else 1]
    if what in TARGETS:
        return {"contract": what, "players": players, "tricks": lot.randint(3, 13)}
    if what in FIXED:
        declarers = seats[: 1 if what in ("abondance", "solo_slim") else lot.randint(1, 3)]
        winners = lot.randint(0, len(declarers))
        return {"contract": what, "won": declarers[:winners], "lost": declarers[winners:]}
    if what == "dames":
        return {"contract": what, "caught": random_dames(lot)}
    during = {"during": lot.choice(["vragen", "troel", "solo_slim"])} if what == "revoke" else {}
    return {"kind": what, "players": players, **during}


def as_entry(line, sheet):
    """A line as the API takes it, with members for seats."""
    entry = line | {
        key: [sheet.players[seat] for seat in line[key]] for key in ("players", "won", "lost") if key in line
    }
    if "caught" in line:
        entry["caught"] = [{"member": m, "dames": n} for m, n in zip(sheet.players, line["caught"], strict=True)]
    return entry


def as_form(rules):
    return {key: value for key, value in rules.items() if key != "dame_points"} | {
        "tariff": {"dame_points": rules["dame_points"]}
    }
