"""Tariffs to start from. All but `club` follow public score apps and clubs' published rules, not a federation's own."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from domain.core.messages import Message, say
from domain.wiezen.tariff import CatchesContract, Contract, FlatContract, PassContract, Price, Tariff, TricksContract

Preset = Literal["club", "iwwa", "kleurenwiezen", "rikken"]


def _by_bid(values: dict[int, int], all: int | None = None) -> tuple[Price, ...]:
    return tuple(Price(bid=bid, made=value, lost=value, all=all) for bid, value in values.items())


def _flat(id: str, name: str, value: int, most: int = 1, revoke: int | None = None) -> FlatContract:
    return FlatContract(id=id, name=name, prices=(Price(made=value, lost=value),), most=most, revoke=revoke)


def _club_tricks(id: str, name: str, side: int, bid: int, base: int, step: int) -> TricksContract:
    return TricksContract(
        id=id, name=name, side=side, prices=_by_bid({bid: base}), over=step, under=step, slam_factor=2
    )


_VRAGEN = _club_tricks("vragen", "Vragen en meegaan", side=2, bid=8, base=2, step=1)
_SOL6 = _club_tricks("sol6", "Sol 6", side=1, bid=6, base=2, step=1)
_SOL5 = _club_tricks("sol5", "Sol 5", side=1, bid=5, base=2, step=1)
_TROEL = replace(_club_tricks("troel", "Troel", side=2, bid=8, base=4, step=2), revoke=10)
_PICO = replace(_flat("pico", "Pico", 5, most=3, revoke=10), losses=2)
_ABONDANCE = FlatContract(id="abondance", name="Abondance", prices=_by_bid({9: 5, 10: 5, 11: 5, 12: 5}), revoke=10)
_DAMES = CatchesContract(id="dames", name="Voor de dames", count=4, price=3, paid_to="clean")

CLUB = Tariff(
    (
        _VRAGEN,
        _SOL6,
        _SOL5,
        _PICO,
        _ABONDANCE,
        _flat("miserie", "Miserie", 5, most=3, revoke=10),
        _TROEL,
        _flat("miserie_op_tafel", "Miserie op tafel", 10, most=3, revoke=10),
        _flat("solo_slim", "Solo-slim", 20, revoke=20),
        _DAMES,
    )
)

PICO = _PICO.id
DEARER_FAULTS = {
    "fault_high_contract": ("troel", "pico", "abondance", "miserie", "miserie_op_tafel"),
    "fault_solo_slim": ("solo_slim",),
}
"""The penalties that set `revoke` for these contracts."""

IWWA = Tariff(
    (
        replace(_VRAGEN, prices=(Price(bid=8, made=2, lost=4),), under=2),
        replace(_SOL6, enabled=False),
        replace(_SOL5, under=2),
        replace(_PICO, enabled=False),
        replace(_ABONDANCE, prices=_by_bid({9: 5, 10: 6, 11: 8, 12: 9})),
        _flat("miserie", "Miserie", 7, most=3, revoke=10),
        _TROEL,
        _flat("miserie_op_tafel", "Miserie op tafel", 14, most=3, revoke=10),
        _flat("solo_slim", "Solo-slim", 30, revoke=20),
        _DAMES,
    )
)

KLEURENWIEZEN = Tariff(
    (
        TricksContract(
            id="samen",
            name="Samen",
            side=2,
            prices=_by_bid({8: 8, 9: 11, 10: 14, 11: 17, 12: 20, 13: 30}, all=30),
            over=3,
            under=3,
        ),
        TricksContract(id="alleen", name="Alleen", side=1, prices=_by_bid({5: 3, 6: 4, 7: 5, 8: 7}), over=1, under=1),
        TricksContract(id="troel", name="Troel", side=2, prices=_by_bid({8: 16, 9: 16}, all=30)),
        FlatContract(id="abondance", name="Abondance", prices=_by_bid({9: 10, 10: 15, 11: 20, 12: 30})),
        _flat("kleine_miserie", "Kleine miserie", 6, most=3),
        _flat("piccolo", "Piccolo", 8, most=3),
        _flat("miserie", "Miserie", 12, most=3),
        _flat("open_miserie", "Open miserie", 24, most=3),
        _flat("solo_slim", "Solo-slim", 60),
        PassContract(id="pas", name="Rondpas", doubles=True),
    )
)

RIKKEN = Tariff(
    (
        TricksContract(id="rik", name="Rik", side=2, prices=_by_bid({8: 10}, all=70), over=5, under=5),
        TricksContract(id="troela", name="Troela", side=2, prices=_by_bid({8: 10}, all=70), over=5, under=5),
        TricksContract(
            id="alleen",
            name="Alleen",
            side=1,
            prices=_by_bid({8: 10, 9: 20, 10: 30, 11: 40, 12: 55, 13: 70}),
            over=5,
            under=5,
        ),
        _flat("piek", "Piek", 15),
        _flat("misere", "Misère", 30),
        _flat("open_piek", "Open piek", 40),
        _flat("open_misere", "Open misère", 50),
        _flat("open_misere_praatje", "Open misère met een praatje", 65),
        CatchesContract(id="schoppenmie", name="Schoppenmie", count=2, price=15, paid_to="others"),
    )
)

PRESETS: dict[Preset, Tariff] = {"club": CLUB, "iwwa": IWWA, "kleurenwiezen": KLEURENWIEZEN, "rikken": RIKKEN}

_TRANSLATED = {
    name.template: name
    for name in (
        say("Vragen en meegaan"),
        say("Sol 6"),
        say("Sol 5"),
        say("Pico"),
        say("Abondance"),
        say("Miserie"),
        say("Troel"),
        say("Miserie op tafel"),
        say("Solo-slim"),
        say("Voor de dames"),
    )
}


def name_of(contract: Contract) -> Message:
    """The names of the built-in contracts are translated. A club's own are shown as they were typed."""
    return _TRANSLATED.get(contract.name) or say("{value}", value=contract.name)


def usual_preset(plays: Sequence[str]) -> Preset:
    """The contracts of the first game that a club plays, for as long as it has no season to take them from."""
    return next((preset for preset in PRESETS if preset in plays[:1]), "club")
