"""From what a scorekeeper sends to a line that could be right."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple, TypeVar, assert_never

from domain.club.context import Context, check_seated
from domain.core import glossary
from domain.core.facts import Form
from domain.core.fields import about, check_within, listing, within
from domain.core.glossary import Dames, ExpectedDeal, Member, Note, SatOut, Tricks
from domain.core.messages import Message, Who, say
from domain.core.refusals import Impossible, Malformed, check_length, check_range, check_side
from domain.wiezen.entries import (
    PENALTY_NAMES,
    CatchDeal,
    Caught,
    Deal,
    Entry,
    FixedDeal,
    FreeDeal,
    PassedDeal,
    Penalty,
    PenaltyKind,
    TrickDeal,
)
from domain.wiezen.presets import CLUB, name_of
from domain.wiezen.scoring import Players
from domain.wiezen.tariff import (
    DAMES,
    DAMES_ID,
    PLAYERS,
    TRICKS,
    CatchesContract,
    Contract,
    FlatContract,
    FreeContract,
    PassContract,
    PricedContract,
    Tariff,
    TricksContract,
)

T = TypeVar("T")

MAX_SCORE = 100_000
SCORE = within(-MAX_SCORE, MAX_SCORE)
BY_SEAT = listing(PLAYERS, PLAYERS + 1)
_SIDE = listing(1, 2)
_TAKEN = within(0, TRICKS)


class Catch(Form, frozen=True):
    """`count` is how many they caught. For dames it may be called `dames`."""

    member: Member
    dames: Annotated[Dames | None, within(0, DAMES)] = None
    count: Annotated[int | None, about("How many were caught.")] = None


class DealForm(Form, frozen=True):
    """By the contract's kind: `players` and `tricks`; `won` and `lost`; `caught`; `scores`; or nothing for a pass.

    `bid` is the lowest unless given. At a table of five, the dealer sits out unless `sat_out` names another.
    """

    contract: Annotated[str, about("What was played: in a season, the `id` of one of its `rules.contracts`.")]
    players: Annotated[tuple[int, ...] | None, about("The members who declared."), _SIDE] = None
    tricks: Annotated[Tricks | None, _TAKEN] = None
    bid: Annotated[int | None, about("The tricks bid, where the contract has several bids. Left out: the lowest.")] = (
        None
    )
    won: Annotated[tuple[int, ...] | None, about("The declarers who made it.")] = None
    lost: Annotated[tuple[int, ...] | None, about("The declarers who did not.")] = None
    caught: Annotated[
        tuple[Catch, ...] | None, about("Who caught how many. All must be accounted for: four, for the dames.")
    ] = None
    deal: ExpectedDeal | None = None
    scores: Annotated[
        tuple[int, ...] | None, about("For a free contract: in seat order, adding up to zero.", [3, -3, 3, -3])
    ] = None
    sat_out: SatOut | None = None


class PenaltyForm(Form, frozen=True):
    """A revoke and another fault need `during`, and another fault a `note`."""

    kind: Annotated[PenaltyKind, about("Which penalty.")]
    players: Annotated[tuple[int, ...], about("The offender, or both for a miscount."), _SIDE]
    during: Annotated[str | None, about("The contract that was being played.")] = None
    ends_deal: Annotated[
        bool | None, about("Whether it takes the place of the deal. Left out: as is usual for its kind.")
    ] = None
    note: Note | None = None
    deal: ExpectedDeal | None = None
    sat_out: SatOut | None = None


class EntryForm(Form, frozen=True):
    """A deal, which has a `contract`, or a penalty, which has a `kind`."""

    contract: str | None = None
    kind: PenaltyKind | None = None
    players: Annotated[tuple[int, ...] | None, about("The members who declared, or who offended."), _SIDE] = None
    tricks: Annotated[Tricks | None, _TAKEN] = None
    bid: int | None = None
    won: tuple[int, ...] | None = None
    lost: tuple[int, ...] | None = None
    caught: tuple[Catch, ...] | None = None
    during: str | None = None
    ends_deal: bool | None = None
    note: Note | None = None
    deal: glossary.Deal | None = None
    scores: tuple[int, ...] | None = None
    sat_out: SatOut | None = None


class Table(NamedTuple):
    """Who is at the table, and who sits this deal out if they are five."""

    players: Players
    sat_out: int | None = None

    def as_named(self, sat_out: int | None) -> "Table":
        if sat_out is not None and len(self.players) == PLAYERS:
            raise Malformed("invalid_field", "Nobody sits out at a table of four.", field="sat_out")
        check_seated(self.players, [sat_out], "sat_out")
        return self if sat_out is None else Table(self.players, sat_out)

    def check_playing(self, members: Iterable[int], field: str) -> None:
        check_seated(self.players, members := list(members), field)
        if self.sat_out is not None and self.sat_out in members:
            raise Impossible(
                "sits_out",
                "{member} deals, and so sits this deal out. If someone else sat out, say who.",
                field=field,
                member=Who(self.sat_out),
            )


def read_entry(tariff: Tariff, table: Table, context: Context, form: EntryForm) -> Entry:
    return read_deal(tariff, table, form) if form.kind is None else read_penalty(tariff, table, context, form)


def read_deal(tariff: Tariff, table: Table, form: DealForm | EntryForm) -> Deal:
    contract, table = _played(tariff, "contract", _needed("contract", form.contract)), table.as_named(form.sat_out)
    match contract:
        case TricksContract():
            return _read_tricks(contract, table, form)
        case FlatContract():
            return _read_flat(contract, table, form)
        case CatchesContract():
            return _read_catches(contract, table, form)
        case PassContract():
            _check_only(form, "contract", name_of(contract))
            return PassedDeal(contract.id, sat_out=table.sat_out)
        case FreeContract():
            return _read_free(contract, table, form)
        case _:
            assert_never(contract)


def read_penalty(tariff: Tariff, table: Table, context: Context, form: PenaltyForm | EntryForm) -> Penalty:
    kind = _needed("kind", form.kind)
    _check_only(form, "kind", PENALTY_NAMES[kind], "players", "during", "ends_deal", "note")
    players, table = _needed("players", form.players), table.as_named(form.sat_out)
    table.check_playing(players, "players")
    check_side(players, 2 if kind == "miscount" else 1)
    if kind == "dame_withheld":
        _played(tariff, "kind", DAMES_ID)
    if form.during is not None:
        _played(tariff, "during", form.during)
    elif kind in ("revoke", "other_fault"):
        raise Impossible(
            "contract_needed", "Say which contract was being played: the price depends on it.", field="during"
        )
    note = context.optional_remark(form.note)
    if kind == "other_fault" and note is None:
        raise Impossible("note_needed", "Say in a note what the fault was.", field="note")
    if kind == "dame_withheld" and form.ends_deal is False:
        raise Impossible("always_ends_deal", "A withheld dame always ends the deal.", field="ends_deal")
    ends_deal = ends_deal_by_rule(kind) if form.ends_deal is None else form.ends_deal
    return Penalty(kind, players, form.during, ends_deal, note, sat_out=table.sat_out)


def ends_deal_by_rule(kind: PenaltyKind) -> bool:
    return kind not in ("troel_unannounced", "trump_announced_early")


def _read_tricks(contract: TricksContract, table: Table, form: DealForm | EntryForm) -> TrickDeal:
    _check_only(form, "contract", name_of(contract), "players", "tricks", "bid")
    players, tricks = _needed("players", form.players), _needed("tricks", form.tricks)
    table.check_playing(players, "players")
    check_side(players, contract.side)
    check_within("tricks", tricks, _TAKEN)
    return TrickDeal(contract.id, players, tricks, _read_bid(contract, form.bid), sat_out=table.sat_out)


def _read_flat(contract: FlatContract, table: Table, form: DealForm | EntryForm) -> FixedDeal:
    _check_only(form, "contract", name_of(contract), "won", "lost", "bid")
    won, lost = form.won or (), form.lost or ()
    table.check_playing(won, "won")
    table.check_playing(won + lost, "lost")
    if not 1 <= len(won + lost) <= contract.most:
        raise Impossible(
            "wrong_declarers",
            "Say who won or lost {contract}: at least one player, and at most {most}.",
            field="won",
            contract=name_of(contract),
            most=contract.most,
        )
    return FixedDeal(contract.id, won, lost, _read_bid(contract, form.bid), sat_out=table.sat_out)


def _read_bid(contract: PricedContract, bid: int | None) -> int | None:
    bids = tuple(price.bid for price in contract.prices)
    if len(bids) == 1:
        if bid not in (None, bids[0]):
            raise _not_wanted("bid")
        return None
    if bid is not None and bid not in bids:
        raise Impossible(
            "out_of_range",
            "{contract} has no bid of {bid}. Its bids are {bids}.",
            field="bid",
            contract=name_of(contract),
            bid=bid,
            bids=bids,
        )
    return bids[0] if bid is None else bid


def _read_catches(contract: CatchesContract, table: Table, form: DealForm | EntryForm) -> CatchDeal:
    _check_only(form, "contract", name_of(contract), "caught")
    are_dames = contract.id == DAMES_ID
    field = "dames" if are_dames else "count"
    caught = [Caught(one.member, _count_of(one, are_dames)) for one in _needed("caught", form.caught)]
    check_seated(table.players, [one.member for one in caught], "caught")
    table.check_playing([one.member for one in caught if one.count], "caught")
    for one in caught:
        check_range(field, one.count, 0, contract.count)
    if (count := sum(one.count for one in caught)) != contract.count:
        if are_dames:
            raise Impossible(
                "dames_not_four", "The dames caught must add up to four, not {dames}.", field="caught", dames=count
            )
        raise Impossible(
            "wrong_count",
            "What was caught must add up to {all}, not {given}.",
            field="caught",
            all=contract.count,
            given=count,
        )
    return CatchDeal(contract.id, tuple(one for one in caught if one.count), sat_out=table.sat_out)


def _count_of(catch: Catch, are_dames: bool) -> int:
    given = {catch.count, catch.dames if are_dames else None} - {None}
    if len(given) != 1:
        raise Malformed("invalid_field", "Say for each player how many they caught, once.", field="caught")
    return given.pop() or 0


def _read_free(contract: FreeContract, table: Table, form: DealForm | EntryForm) -> FreeDeal:
    _check_only(form, "contract", name_of(contract), "scores")
    scores = _needed("scores", form.scores)
    check_length("scores", scores, len(table.players))
    check_within("scores", scores, SCORE)
    table.check_playing([member for member, points in zip(table.players, scores, strict=True) if points], "scores")
    if sum(scores):
        raise Impossible("scores_not_zero", "The scores add up to {sum}, not to zero.", field="scores", sum=sum(scores))
    return FreeDeal(contract.id, scores, sat_out=table.sat_out)


def _played(tariff: Tariff, field: str, id: str) -> Contract:
    contract = tariff.by_id.get(id)
    if contract and contract.enabled:
        return contract
    if known := contract or CLUB.by_id.get(id):
        raise Impossible(
            "contract_not_played",
            "{contract} is not played under this season's rules.",
            field=field,
            contract=name_of(known),
        )
    raise Malformed(
        "invalid_field",
        "This season has no contract “{id}”. It has: {ids}.",
        field=field,
        id=id[:40],
        ids=tuple(one.id for one in tariff.played),
    ).plainly(_contract_changed())


def _needed(field: str, value: T | None) -> T:
    if value is None:
        raise Malformed("missing_field", "“{field}” is needed here.", field=field).plainly(_contract_changed())
    return value


def _check_only(form: Form, named_by: str, name: Message, *fields: str) -> None:
    for field in form.__struct_fields__:
        if field not in (named_by, *fields, "deal", "sat_out") and getattr(form, field) is not None:
            if not fields:
                raise _not_wanted(field)
            raise Malformed(
                "invalid_field",
                "“{field}” does not go with {what}, which takes: {fields}.",
                field=field,
                what=name,
                fields=fields,
            ).plainly(_contract_changed())


def _not_wanted(field: str) -> Malformed:
    """A page sends only what its contract asked for when it was opened."""
    refusal = Malformed("invalid_field", "“{field}” does not belong here. Leave it out.", field=field)
    return refusal.plainly(_contract_changed())


def _contract_changed() -> Message:
    return say("The rules have changed. Choose again what was played.")
