"""Made-up examples of whole forms, where the examples of their fields would not go together."""

from typing import Any

_VRAGEN = {"contract": "vragen", "players": [1, 3], "tricks": 9}
_REVOKE = {"kind": "revoke", "players": [2], "during": "troel"}
_DRAWS = [{"players": [1, 2, 3, 4, 5], "volunteers": [5]}, {"tables": [[1, 2, 3, 4]], "drawn_out": [5]}]
_RULES = {"preset": "iwwa", "deals_per_boompje": 12, "tariff": {"miserie": {"made": 8}}}

FORMS: dict[str, list[Any]] = {
    "DealForm": [
        _VRAGEN,
        {"contract": "pico", "won": [1], "lost": [2]},
        {"contract": "abondance", "bid": 10, "lost": [4]},
        {"contract": "dames", "caught": [{"member": 1, "dames": 3}, {"member": 4, "dames": 1}]},
    ],
    "ClubForm": [{"id": "de-troef", "name": "De Troef"}],
    "MemberForm": [{"name": "An Peeters"}],
    "PenaltyForm": [_REVOKE],
    "EntryForm": [_VRAGEN, _REVOKE],
    "TotalsForm": [{"scores": [12, -4, -8, 0], "dames": [0, 3, 1, 0]}],
    "DrawForm": _DRAWS,
    "RoundForm": _DRAWS,
    "SeasonForm": [{"id": "2026-2027", "start_year": 2026}],
    "PlayForm": [{"players": ["An", "Bo", "Cis", "Do"]}],
    "RulesForm": [_RULES],
    "KratzenForm": [{"id": "freitag", "players": [1, 2, 3, 4], "rules": {"ante": 50}}],
    "KratzenPlayed": [{"outcome": "played", "kratzer": 1, "won": [1, 2], "lost": [3]}],
    "BostonForm": [{"id": "samedi", "players": [1, 2, 3, 4]}],
    "BostonDealForm": [{"contract": "independance", "players": [2], "tricks": 9, "couleur": "belle"}],
}
