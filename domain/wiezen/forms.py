"""From what a scorekeeper sends to a line that could be right, and back."""

from typing import TypeVar

from domain.context import Context, check_seated
from domain.facts import Form
from domain.refusals import Impossible, Malformed, check_length, check_range
from domain.wiezen.entries import (
    CONTRACT_NAMES,
    DAMES,
    Catch,
    DamesDeal,
    Deal,
    Entry,
    FixedDeal,
    Penalty,
    PenaltyKind,
    TrickDeal,
)
from domain.wiezen.scoring import Players
from domain.wiezen.tariff import ABONDANCE_BIDS, TRICKS, Contract, Tariff

T = TypeVar("T")

_PLAY_GOES_ON = ("troel_unannounced", "trump_announced_early")


class DealForm(Form, frozen=True):
    """Vragen, troel, sol5 and sol6 take `players` and `tricks`; dames takes `caught`; the rest `won` and `lost`."""

    contract: Contract
    players: tuple[int, ...] | None = None
    tricks: int | None = None
    bid: int | None = None
    won: tuple[int, ...] | None = None
    lost: tuple[int, ...] | None = None
    caught: tuple[Catch, ...] | None = None
    deal: int | None = None


class PenaltyForm(Form, frozen=True):
    """A revoke and another fault need `during`, and another fault a `note`."""

    kind: PenaltyKind
    players: tuple[int, ...]
    during: Contract | None = None
    ends_deal: bool | None = None
    note: str | None = None
    deal: int | None = None


class EntryForm(Form, frozen=True):
    """A deal, which has a `contract`, or a penalty, which has a `kind`."""

    contract: Contract | None = None
    kind: PenaltyKind | None = None
    players: tuple[int, ...] | None = None
    tricks: int | None = None
    bid: int | None = None
    won: tuple[int, ...] | None = None
    lost: tuple[int, ...] | None = None
    caught: tuple[Catch, ...] | None = None
    during: Contract | None = None
    ends_deal: bool | None = None
    note: str | None = None
    deal: int | None = None


def read_entry(tariff: Tariff, table: Players, context: Context, form: EntryForm) -> Entry:
    return read_deal(tariff, table, form) if form.kind is None else read_penalty(tariff, table, context, form)


def read_deal(tariff: Tariff, table: Players, form: DealForm | EntryForm) -> Deal:
    contract = _needed("contract", form.contract)
    _check_allowed(tariff, "contract", contract)
    match contract:
        case "vragen" | "troel" | "sol5" | "sol6":
            _check_only(form, "contract", "players", "tricks")
            players, tricks = _needed("players", form.players), _needed("tricks", form.tricks)
            check_seated(table, players, "players")
            check_length("players", players, 2 if contract in ("vragen", "troel") else 1)
            check_range("tricks", tricks, 0, TRICKS)
            return TrickDeal(contract, players, tricks)
        case "dames":
            _check_only(form, "contract", "caught")
            return DamesDeal(contract, _read_catches(table, _needed("caught", form.caught)))
    _check_only(form, "contract", "won", "lost", *(["bid"] if contract == "abondance" else []))
    won, lost, bid = form.won or (), form.lost or (), None
    check_seated(table, won, "won")
    check_seated(table, won + lost, "lost")
    most = 1 if contract in ("abondance", "solo_slim") else 3
    if not 1 <= len(won + lost) <= most:
        raise Impossible(
            "wrong_declarers",
            "Say who won or lost {contract}: at least one player, and at most {most}.",
            field="won",
            contract=CONTRACT_NAMES[contract],
            most=most,
        )
    if contract == "abondance":
        bid = ABONDANCE_BIDS[0] if form.bid is None else form.bid
        check_range("bid", bid, ABONDANCE_BIDS[0], ABONDANCE_BIDS[-1])
    return FixedDeal(contract, won, lost, bid)


def read_penalty(tariff: Tariff, table: Players, context: Context, form: PenaltyForm | EntryForm) -> Penalty:
    _check_only(form, "kind", "players", "during", "ends_deal", "note")
    kind, players = _needed("kind", form.kind), _needed("players", form.players)
    check_seated(table, players, "players")
    check_length("players", players, 2 if kind == "miscount" else 1)
    if form.during is not None:
        _check_allowed(tariff, "during", form.during)
    elif kind in ("revoke", "other_fault"):
        raise Impossible(
            "contract_needed", "Say which contract was being played: the price depends on it.", field="during"
        )
    note = context.optional_remark(form.note)
    if kind == "other_fault" and note is None:
        raise Impossible("note_needed", "Say in a note what the fault was.", field="note")
    if kind == "dame_withheld" and form.ends_deal is False:
        raise Impossible("always_ends_deal", "A withheld dame always ends the deal.", field="ends_deal")
    ends_deal = kind not in _PLAY_GOES_ON if form.ends_deal is None else form.ends_deal
    return Penalty(kind, players, form.during, ends_deal, note)


def as_form(entry: Entry, note: str | None) -> EntryForm:
    """A line as a client would send it, so that it can be edited and sent back as a correction."""
    match entry:
        case TrickDeal(contract, players, tricks):
            return EntryForm(contract, players=players, tricks=tricks)
        case FixedDeal():
            return EntryForm(entry.contract, bid=entry.bid, won=entry.won or None, lost=entry.lost or None)
        case DamesDeal():
            return EntryForm("dames", caught=entry.caught)
    return EntryForm(kind=entry.kind, players=entry.players, during=entry.during, ends_deal=entry.ends_deal, note=note)


def _read_catches(table: Players, caught: tuple[Catch, ...]) -> tuple[Catch, ...]:
    check_seated(table, [catch.member for catch in caught], "caught")
    for catch in caught:
        check_range("dames", catch.dames, 0, DAMES)
    if (dames := sum(catch.dames for catch in caught)) != DAMES:
        raise Impossible(
            "dames_not_four", "The dames caught must add up to four, not {dames}.", field="caught", dames=dames
        )
    return tuple(catch for catch in caught if catch.dames)


def _check_allowed(tariff: Tariff, field: str, contract: Contract) -> None:
    if not tariff.allows(contract):
        raise Impossible(
            "contract_not_played",
            "{contract} is not played under this season's rules.",
            field=field,
            contract=CONTRACT_NAMES[contract],
        )


def _needed(field: str, value: T | None) -> T:
    if value is None:
        raise Malformed("missing_field", "“{field}” is needed here.", field=field)
    return value


def _check_only(form: Form, *fields: str) -> None:
    for field in form.__struct_fields__:
        if field not in (*fields, "deal") and getattr(form, field) is not None:
            raise Malformed("invalid_field", "“{field}” does not belong here. Leave it out.", field=field)
