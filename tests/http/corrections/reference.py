"""The rulebook's sums, done the plain way over the facts in force. It shares no code with the product.

A line names seats (0 to 3), not members, so that it stays with the seat when someone else is put in it.
"""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

TARGETS = {"vragen": 8, "troel": 8, "sol6": 6, "sol5": 5}
FIXED = {"pico": 5, "abondance": 5, "miserie": 5, "miserie_op_tafel": 10, "solo_slim": 20}


@dataclass
class Sheet:
    date: str
    round: int | None
    players: list
    lines: dict = field(default_factory=dict)  # by number, in order of play; a void one is None
    paper: dict | None = None  # scores, dames, and the numbers of the lines that it covers
    noted: list | None = None
    finished: str | None = None  # "complete", "early" or "paper"
    void: bool = False
    contenders: list | None = None

    def in_force(self):
        covered = self.paper["covers"] if self.paper else ()
        return [line for number, line in self.lines.items() if line and number not in covered]

    def deals(self):
        return sum(map(ends_deal, self.in_force()))


def ends_deal(line):
    return line.get("kind") not in ("troel_unannounced", "trump_announced_early")


def add(*rows):
    return [sum(column) for column in zip([0, 0, 0, 0], *rows, strict=True)]


def side_wins(side, value):
    """A pair gets the value each; someone alone gets it from each of the three others."""
    return [value * (1 if len(side) == 2 else 3) if seat in side else -value for seat in range(4)]


def dames_of(line):
    if line.get("kind") == "dame_withheld":
        return [4 * (seat in line["players"]) for seat in range(4)]
    return line.get("caught", [0, 0, 0, 0])


def scores_of(line, rules):
    what, caught = line.get("contract") or line["kind"], dames_of(line)
    if any(caught):
        price, clean = rules["dame_points"], caught.count(0)
        return [-price * count if count else 4 * price // clean for count in caught] if clean else [0, 0, 0, 0]
    if what in TARGETS:
        over = line["tricks"] - TARGETS[what]
        value = (2 + abs(over)) * (2 if what == "troel" else 1) * (2 if line["tricks"] == 13 else 1)
        return side_wins(line["players"], value if over >= 0 else -value)
    if what in FIXED:
        won = [side_wins([seat], FIXED[what]) for seat in line["won"]]
        return add(*won, *(side_wins([seat], -FIXED[what]) for seat in line["lost"]))
    if what == "revoke":
        return side_wins(line["players"], -{"vragen": 5, "troel": 10, "solo_slim": 20}[line["during"]])
    return side_wins(line["players"], -5)


def play_out(sheet, rules):
    """A tiebreak: its scores, who is still in, and how far each of the others got."""
    scores, still_in, out, deals = [0, 0, 0, 0], list(sheet.contenders), {}, 0
    for line in sheet.in_force():
        if len(still_in) == 1:
            break
        scores = add(scores, scores_of(line, rules))
        deals += ends_deal(line)
        if ends_deal(line) and deals >= rules["tiebreak_deals"]:
            own = {member: scores[sheet.players.index(member)] for member in still_in}
            out |= {member: (deals, score) for member, score in own.items() if score < max(own.values())}
            still_in = [member for member in still_in if member not in out]
    return scores, still_in, out


def scores(sheet, rules):
    if sheet.contenders:
        return play_out(sheet, rules)[0]
    return add(*(scores_of(line, rules) for line in sheet.in_force()), sheet.paper["scores"] if sheet.paper else add())


def dames(sheet):
    return add(*map(dames_of, sheet.in_force()), sheet.paper["dames"] if sheet.paper else add())


def status(sheet, rules):
    finished = len(play_out(sheet, rules)[1]) == 1 if sheet.contenders else sheet.finished
    return "void" if sheet.void else "finished" if finished else "open"


def place_points(sheet, rules):
    totals = scores(sheet, rules)
    best_first = sorted(totals, reverse=True)
    shares = [
        [worth for worth, other in zip(rules["place_points"], best_first, strict=True) if other == own]
        for own in totals
    ]
    return [Fraction(sum(share), len(share)) if rules["ties"] == "share" else Fraction(share[0]) for share in shares]


def league(sheets):
    return sorted((s for s in sheets if not s.void and not s.contenders), key=lambda sheet: (sheet.date, sheet.round))


def caught(sheets):
    total = Counter()
    for sheet in league(sheets):
        total.update(dict(zip(sheet.players, dames(sheet), strict=True)))
    return total


def standings(sheets, rules, guests):
    """Rows of rank, member, points, played, counted and dames."""
    earned = {}
    for sheet in league(sheets):
        for member, worth in zip(sheet.players, place_points(sheet, rules), strict=True):
            if sheet.finished and member not in guests:
                earned.setdefault(member, []).append(worth)
    total, cap = {member: sum(worths[: rules["cap"]]) for member, worths in earned.items()}, rules["cap"]
    rank = {member: 1 + sum(other > own for other in total.values()) for member, own in total.items()}
    dames_caught = caught(sheets)
    return sorted(
        (rank[m], m, str(total[m]), len(earned[m]), min(cap, len(earned[m])), dames_caught[m]) for m in earned
    )


def owed(sheets, rules, paid):
    cents = Counter({member: -amount for member, amount in paid.items()})
    for sheet in (sheet for sheet in sheets if not sheet.void):
        for member, on_sheet, noted in zip(sheet.players, dames(sheet), sheet.noted or add(), strict=True):
            cents[member] += max(on_sheet, noted) * rules["dame_cents"]
    return {member: amount for member, amount in cents.items() if amount}


def prizes(sheets, rules, guests, season_finished):
    rank = {member: rank for rank, member, *_ in standings(sheets, rules, guests)}
    leaders = sorted(member for member in rank if rank[member] == 1)
    table = next((sheet for sheet in sheets if sheet.contenders == leaders and not sheet.void), None)
    _, still_in, out = play_out(table, rules) if table else (None, leaders, {})
    over = season_finished and rank and all(sheet.finished for sheet in league(sheets))
    state = "running" if not over else "tiebreak" if len(still_in) > 1 else "decided"
    if state == "decided":
        rank |= {member: 2 + sum(other > reach for other in out.values()) for member, reach in out.items()}
    first = [member for member in rank if rank[member] == 1]
    own = {member: count for member, count in caught(sheets).items() if count and member not in guests}
    return {
        "status": state,
        "contenders": still_in if state == "tiebreak" else [],
        "champion": first[0] if len(first) == 1 else None,
        "vice_champions": sorted(member for member in rank if rank[member] == 2),
        "top_ten": sorted((member for member in rank if rank[member] <= 10), key=lambda member: (rank[member], member)),
        "damesvangers": sorted(member for member in own if own[member] == max(own.values())),
        "superseded_boompjes": [
            number
            for number, sheet in enumerate(sheets, 1)
            if sheet.contenders and not sheet.void and sheet is not table
        ],
    }
