"""The form for a season's rules: when it starts, and when the board amends them."""

from typing import Any

import msgspec

from api.pages.core.fields import Fields
from domain.core.messages import Message, say
from domain.season.rules import RulesForm
from domain.wiezen.presets import Preset
from projections.season.rules.sentences import CHOICES, FINES, LABELS, offered

# Templates get this module as `words`.
__all__ = ["CHOICES", "FINES", "LABELS", "PRESETS", "offered", "read_rules"]

_UNOFFICIAL = say("As public score apps count it, not checked against a federation's own table")

PRESETS: dict[Preset, tuple[Message, Message]] = {
    "club": (say("The club's table"), say("With pico and sol 6")),
    "iwwa": (say("The IWWA table"), say("No pico and no sol 6. {source}", source=_UNOFFICIAL)),
    "kleurenwiezen": (say("Kleurenwiezen"), _UNOFFICIAL),
    "rikken": (say("Rikken"), _UNOFFICIAL),
}
_COUNTS = ("deals_per_boompje", "deals_five", "tiebreak_deals", "cap", "minimum", "rounds", "extra_rounds")
_TYPES = {field.name: field.type for field in msgspec.structs.fields(RulesForm)}


def read_rules(form: Fields) -> RulesForm:
    """A setting that the form does not have stays as it is."""
    values: dict[str, Any] = {name: form.integer(name) for name in _COUNTS if name in form}
    values |= {name: form.choice(name, _TYPES[name]) for name in ("preset", *CHOICES)}
    for name in filter(form.__contains__, ("place_points", "place_points_five")):
        values[name] = tuple(place.integer(name) for place in form.each(name))
    values |= {name: form.time(name) for name in ("starts_at", "sign_in_by") if name in form}
    if "dame_cents" in form:
        values["dame_cents"] = form.money("dame_cents")
    if fines := {name: form.integer(field) for name in FINES if (field := f"tariff.penalties.{name}") in form}:
        values["tariff"] = {"penalties": fines}
    return RulesForm(**values)
