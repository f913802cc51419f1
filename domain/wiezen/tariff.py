"""A club's contracts and penalties, with what each is worth. Nearly every club has its own table, so it is data."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

TRICKS = 13
PLAYERS = 4  # in a deal, also at a table of five
DAMES = 4
DAMES_ID = "dames"  # the one contract whose catches also cost cash


class Price(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What one bid is worth. Left out, `lost` is `made`. `all` takes the place of the value for all 13 tricks."""

    bid: int | None = None
    made: int
    lost: int | None = None
    all: int | None = None

    @property
    def when_lost(self) -> int:
        return self.made if self.lost is None else self.lost


class BaseContract(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, tag_field="kind"):
    id: str
    name: str
    enabled: bool = True
    revoke: int | None = None  # what a revoke during it costs, if not the ordinary price of a fault


class TricksContract(BaseContract, frozen=True, kw_only=True, tag="tricks"):
    """A side of one or two bids a number of tricks. With `loser` as `bidder`, the first named pays for both.

    `slam_factor` multiplies the value for all 13 tricks, where a price has no `all`.
    """

    side: int
    prices: tuple[Price, ...]
    over: int = 0
    under: int = 0
    loser: Literal["side", "bidder"] = "side"
    slam_factor: int = 1


class FlatContract(BaseContract, frozen=True, kw_only=True, tag="flat"):
    """Up to `most` declarers each win or lose a fixed price. Who has lost it `losses` times may not play it again."""

    prices: tuple[Price, ...]
    most: int = 1
    losses: int | None = None


class CatchesContract(BaseContract, frozen=True, kw_only=True, tag="catches"):
    """`count` things to avoid, each costing `price`: paid to the three `others`, or to those who stayed `clean`."""

    count: int
    price: int
    paid_to: Literal["others", "clean"]


class PassContract(BaseContract, frozen=True, kw_only=True, tag="pass"):
    """All passed, and the same dealer deals again. With `doubles`, the next deal counts double."""

    doubles: bool = False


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

    def revoke_during(self, contract: Contract) -> int:
        return self.fines.fault if contract.revoke is None else contract.revoke


def kind_of(contract: Contract) -> str:
    return str(contract.__struct_config__.tag)


def price_of(contract: PricedContract, bid: int | None) -> Price:
    """Without a bid, the lowest."""
    return next(price for price in contract.prices if bid in (None, price.bid))
