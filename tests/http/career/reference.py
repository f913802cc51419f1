"""Careers and records, counted the slow and obvious way from a list of sheets."""

from collections import Counter
from dataclasses import dataclass, field

from tests.rules.season import reference as season_reference

LOWEST_BID = {"pair": 8, "alone": 5}


@dataclass
class Sheet:
    season: str
    number: int
    date: str
    round: int
    players: list
    deals: dict = field(default_factory=dict)  # by line; none on paper
    paper: bool = False
    finished: bool = False
    void: bool = False
    scores: list = ()
    dames: list = ()

    def score(self, member):
        return self.scores[self.players.index(member)]


def declared(sheet):
    """Contract, member, partners, and whether it was made."""
    for deal in sheet.deals.values():
        for member in deal.get("players", ()):
            made = deal["tricks"] >= deal.get("bid", LOWEST_BID[deal["contract"]])
            yield deal["contract"], member, set(deal["players"]) - {member}, made
        for member in (*deal.get("won", ()), *deal.get("lost", ())):
            yield deal["contract"], member, set(), member in deal.get("won", ())


def standings(rules, sheets, guests, through="9999"):
    listed = [season_reference.Sheet(s.date, s.round, s.players, s.scores) for s in sheets if s.date <= through]
    return season_reference.reference_standings(rules, listed, guests)


def career(member, sheets, rules, guests):
    """`sheets` are those that are finished and not void. `rules` and `guests` go by season."""
    own = [sheet for sheet in sheets if member in sheet.players]
    contracts, club, partners, opponents, seasons = Counter(), Counter(), Counter(), Counter(), []
    for sheet in sheets:
        for contract, declarer, others, made in declared(sheet):
            outcome = "made" if made else "lost"
            club[contract, f"club_{outcome}"] += 1
            if declarer == member:
                contracts[contract, outcome] += 1
                partners.update((other, outcome) for other in others)
    contracts.update({key: count for key, count in club.items() if any(key[0] == id for id, _ in contracts)})
    for sheet in own:
        for other in set(sheet.players) - {member}:
            gap = sheet.score(member) - sheet.score(other)
            opponents[other, "ahead" if gap > 0 else "behind" if gap < 0 else "level"] += 1
    for season in sorted({sheet.season for sheet in own}):
        played = [sheet for sheet in sheets if sheet.season == season]
        tables = {
            day: standings(rules[season], played, guests[season], day) for day in sorted({s.date for s in played})
        }
        days = [(day, rows[member][0]) for day, rows in tables.items() if member in rows]
        seasons.append((season, days[-1][1] if days else None, days))
    return {
        "boompjes": len(own),
        "on_paper": sum(sheet.paper for sheet in own),
        "places": Counter(1 + sum(score > sheet.score(member) for score in sheet.scores) for sheet in own),
        "score": sum(sheet.score(member) for sheet in own),
        "dames": sum(sheet.dames[sheet.players.index(member)] for sheet in own),
        "seasons": seasons,
        "contracts": contracts,
        "partners": partners,
        "opponents": opponents,
    }


def podium(scores):
    """Of (score, …) tuples: those above zero that fewer than three others beat."""
    return sorted(one for one in scores if one[0] > 0 and sum(other[0] > one[0] for other in scores) < 3)


def records(sheets):
    boompjes = [(s.score(member), s.season, s.number, member) for s in sheets for member in s.players]
    days = Counter()
    for sheet in sheets:
        days.update({(sheet.season, sheet.date, member): sheet.score(member) for member in sheet.players})
    return {
        "best_boompjes": podium(boompjes),
        "best_days": podium([(score, *key) for key, score in days.items()]),
        "solo_slims": sorted(
            (sheet.season, sheet.number, member, made)
            for sheet in sheets
            for contract, member, _, made in declared(sheet)
            if contract == "solo_slim"
        ),
    }
