"""A club's contracts and penalties, with what each is worth. Nearly every club has its own table, so it is data."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct

from domain.core.fields import about, within

TRICKS = 13
PLAYERS = 4  # in a deal, also at a table of five
DAMES = 4
DAMES_ID = "dames"  # the one contract whose catches also cost cash

MAX_PRICE = 1000
MAX_FACTOR = 10
MAX_LOSSES = 100
PRICE = within(0, MAX_PRICE)
FACTOR = within(1, MAX_FACTOR)


class Price(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What one bid is worth. Left out, `lost` is `made`. `all` takes the place of the value for all 13 tricks."""

    bid: Annotated[int | None, about("The tricks bid.")] = None
    made: Annotated[int, about("The value when it is made."), PRICE]
    lost: Annotated[int | None, about("The value when it is lost. Left out: as `made`."), PRICE] = None
    all: Annotated[int | None, about("The value for all 13 tricks.")] = None

    @property
    def when_lost(self) -> int:
        return self.made if self.lost is None else self.lost


class BaseContract(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, tag_field="kind"):
    id: Annotated[str, about("What a deal gives as its `contract`.", "samen")]
    name: Annotated[str, about("As the players call it.", "Samen")]
    enabled: Annotated[bool, about("Whether this contract is played.")] = True
    revoke: Annotated[
        int | None, about("What a revoke during it costs. Left out: the ordinary price of a fault."), PRICE
    ] = None


class TricksContract(BaseContract, frozen=True, kw_only=True, tag="tricks"):
    """A side of one or two bids a number of tricks. With `loser` as `bidder`, the first named pays for both.

    `slam_factor` multiplies the value for all 13 tricks, where a price has no `all`.
    """

    side: Annotated[int, about("How many declare together."), within(1, 2)]
    prices: Annotated[tuple[Price, ...], about("One for each bid.")]
    over: Annotated[int, about("What each overtrick adds."), PRICE] = 0
    under: Annotated[int, about("What each trick short adds."), PRICE] = 0
    loser: Annotated[Literal["side", "bidder"], about("With `bidder`, the first named pays for both partners.")] = (
        "side"
    )
    slam_factor: Annotated[int, about("Multiplies the value when all 13 tricks are taken."), FACTOR] = 1

    @property
    def needs_bidder(self) -> bool:
        return self.side == 2 and self.loser == "bidder"


class FlatContract(BaseContract, frozen=True, kw_only=True, tag="flat"):
    """Up to `most` declarers each win or lose a fixed price. Who has lost it `losses` times may not play it again."""

    prices: Annotated[tuple[Price, ...], about("One for each bid.")]
    most: Annotated[int, about("How many may declare it in one deal."), within(1, PLAYERS - 1)] = 1
    losses: Annotated[
        int | None,
        about("Whoever has lost it this often on a sheet may not play it again there."),
        within(1, MAX_LOSSES),
    ] = None


class CatchesContract(BaseContract, frozen=True, kw_only=True, tag="catches"):
    """`count` things to avoid, each costing `price`: paid to the three `others`, or to those who stayed `clean`."""

    count: Annotated[int, about("How many things there are to avoid."), within(1, TRICKS)]
    price: Annotated[int, about("What each costs."), PRICE]
    paid_to: Annotated[Literal["others", "clean"], about("The three `others`, or those who stayed `clean`.")]


class PassContract(BaseContract, frozen=True, kw_only=True, tag="pass"):
    """All passed, and the same dealer deals again. With `doubles`, the next deal counts double."""

    doubles: Annotated[bool, about("Whether the next deal counts double.")] = False


class FreeContract(BaseContract, frozen=True, kw_only=True, tag="free"):
    """Any scores that sum to zero."""


Contract = TricksContract | FlatContract | CatchesContract | PassContract | FreeContract
PricedContract = TricksContract | FlatContract


class Fines(Struct, frozen=True):
    """What an offender pays each player who is paid. A fault is a revoke or another fault."""

    fault: int = 5
    missing_card: int = 5
    miscount: int = 5
    troel_unannounced: int = 5
    trump_announced_early: int = 5


class Tariff(Struct, frozen=True, cache_hash=True, dict=True):
    contracts: tuple[Contract, ...]
    fines: Fines = Fines()

    @cached_property
    def by_id(self) -> dict[str, Contract]:
        return {contract.id: contract for contract in self.contracts}

    @property
    def played(self) -> list[Contract]:
        return [contract for contract in self.contracts if contract.enabled]

    @property
    def has_dames(self) -> bool:
        return DAMES_ID in self.by_id

    @property
    def plays_dames(self) -> bool:
        """With the contract switched off, earlier sheets may still hold some."""
        return self.has_dames and self.by_id[DAMES_ID].enabled

    def needs_bidder(self, id: str | None) -> bool:
        contract = self.by_id.get(id or "")
        return isinstance(contract, TricksContract) and contract.needs_bidder

    def revoke_during(self, contract: Contract) -> int:
        return self.fines.fault if contract.revoke is None else contract.revoke


def kind_of(contract: Contract) -> str:
    return str(contract.__struct_config__.tag)


def price_of(contract: PricedContract, bid: int | None) -> Price:
    """Without a bid, the lowest."""
    return next(price for price in contract.prices if bid in (None, price.bid))
