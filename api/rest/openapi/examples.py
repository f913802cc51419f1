"""Examples, all made up: of single fields, and of whole forms whose fields do not all go together."""

from typing import Any

from api.rest.openapi.tables import by_name, by_schema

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
    "PenaltyForm": [_REVOKE],
    "EntryForm": [_VRAGEN, _REVOKE],
    "TotalsForm": [{"scores": [12, -4, -8, 0], "dames": [0, 3, 1, 0]}],
    "DrawForm": _DRAWS,
    "RoundForm": _DRAWS,
    "SeasonForm": [{"id": "2026-2027", "start_year": 2026}],
    "RulesForm": [_RULES],
    "KratzenForm": [{"id": "freitag", "players": [1, 2, 3, 4], "rules": {"ante": 50}}],
    "KratzenPlayed": [{"outcome": "played", "kratzer": 1, "won": [1, 2], "lost": [3]}],
    "BostonForm": [{"id": "samedi", "players": [1, 2, 3, 4]}],
    "BostonDealForm": [{"contract": "independance", "players": [2], "tricks": 9, "couleur": "belle"}],
}
_BY_NAME: dict[str, Any] = by_name(
    {
        "position": 412,
        "member dealer next_dealer scorekeeper champion": 3,
        "boompje": 7,
        "line deal round table rank place": 1,
        "name": "An Peeters",
        "label": "Prikbord",
        "reason": "Verkeerd geteld.",
        "description": "Nieuwe kaarten",
        "date through": "2026-09-28",
        "season": "2026-2027",
        "start_year": 2026,
        "time_zone": "Europe/Brussels",
        "amount": 80,
        "points": 6.33,
        "points_exact": "19/3",
        "score": 12,
        "scores": [3, -3, 3, -3],
        "explanation": "8 tricks needed, 9 taken: 2 + 1 overtrick",
    }
)
BY_SCHEMA: dict[tuple[str, str], Any] = by_schema(
    {
        "ClubForm ClubView": {"id": "de-troef"},
        "ClubForm ClubChangeForm ClubView": {"name": "De Troef"},
        "TricksContract": {"id": "samen", "name": "Samen"},
        "FlatContract": {"id": "piccolo", "name": "Piccolo"},
        "CatchesContract": {"id": "schoppenmie", "name": "Schoppenmie"},
        "PassContract": {"id": "pas", "name": "Rondpas"},
        "FreeContract": {"id": "vrij", "name": "Vrije lijn"},
        "Me": {"club": "de-troef"},
        "SwapForm": {"players": [4, 5]},
        "TableForm": {"players": [5, 6, 7, 8]},
        "DamesNoteForm ReplaceTotals": {"dames": [0, 3, 1, 0]},
        "CarryOverForm": {"season": "2025-2026"},
        "Problem": {"status": 422, "code": "out_of_range", "field": "tricks"},
    }
)
_JSON_TYPES = {int: "integer", float: "number", str: "string", list: "array"}


def example_of(schema: str, field: str, value: dict[str, Any]) -> object:
    """`value` is the field's own schema: a name can mean a number in one place and a list in another."""
    example = BY_SCHEMA.get((schema, field), _BY_NAME.get(field))
    return example if example is not None and value.get("type") == _JSON_TYPES[type(example)] else None
