"""The topics that hold a season's rules: its opening, and an amendment."""

import datetime as dt
from typing import Literal

import msgspec

from domain.core.corrections import CorrectionInfo
from domain.core.facts import EventPart
from domain.corrections.events import RulesAmended
from domain.season.opening import SeasonOpened
from domain.wiezen.presets import CLUB
from domain.wiezen.tariff import DAMES_ID, Tariff
from domain.wiezen.tariff_by_id import repriced, with_penalties, with_pico_losses
from journal.mapper import Fields, Topics, Version


class TrickPriceV1(EventPart, frozen=True):
    target: int
    made_base: int
    made_step: int
    lost_base: int
    lost_step: int
    slam_factor: int
    enabled: bool


class FixedPriceV1(EventPart, frozen=True):
    made: int
    lost: int
    enabled: bool


class AbondancePriceV1(EventPart, frozen=True):
    made: tuple[int, ...]
    lost: tuple[int, ...]
    enabled: bool


class PenaltyPricesV1(EventPart, frozen=True):
    fault: int
    fault_high_contract: int
    fault_solo_slim: int
    missing_card: int
    miscount: int
    troel_unannounced: int
    trump_announced_early: int


class TariffV1(EventPart, frozen=True):
    vragen: TrickPriceV1
    sol6: TrickPriceV1
    sol5: TrickPriceV1
    pico: FixedPriceV1
    abondance: AbondancePriceV1
    miserie: FixedPriceV1
    troel: TrickPriceV1
    miserie_op_tafel: FixedPriceV1
    solo_slim: FixedPriceV1
    dame_points: int
    penalties: PenaltyPricesV1


class RulesV1(EventPart, frozen=True):
    deals_per_boompje: int
    place_points: tuple[int, ...]
    ties: Literal["share", "higher"]
    cap: int
    pico_losses: int
    dame_cents: int
    tiebreak_deals: int
    seating: Literal["spread", "lot"]
    starts_at: dt.time
    sign_in_by: dt.time
    tariff: TariffV1


class PriceV2(EventPart, frozen=True):
    bid: int | None
    made: int
    lost: int
    all: int | None


class ContractV2(EventPart, frozen=True, tag_field="kind"):
    id: str
    name: str
    enabled: bool
    revoke: int | None


class TricksV2(ContractV2, frozen=True, tag="tricks"):
    side: int
    prices: tuple[PriceV2, ...]
    over: int
    under: int
    loser: Literal["side", "bidder"]
    slam_factor: int


class FlatV2(ContractV2, frozen=True, tag="flat"):
    prices: tuple[PriceV2, ...]
    most: int
    losses: int | None


class CatchesV2(ContractV2, frozen=True, tag="catches"):
    count: int
    price: int
    paid_to: Literal["others", "clean"]


class PassV2(ContractV2, frozen=True, tag="pass"):
    doubles: bool


class FreeV2(ContractV2, frozen=True, tag="free"):
    pass


class FinesV2(EventPart, frozen=True):
    fault: int
    missing_card: int
    miscount: int
    troel_unannounced: int
    trump_announced_early: int


class TariffV2(EventPart, frozen=True):
    contracts: tuple[TricksV2 | FlatV2 | CatchesV2 | PassV2 | FreeV2, ...]
    fines: FinesV2


class RulesV2(EventPart, frozen=True):
    deals_per_boompje: int
    place_points: tuple[int, ...]
    ties: Literal["share", "higher"]
    cap: int
    dame_cents: int
    tiebreak_deals: int
    seating: Literal["spread", "lot", "standings"]
    starts_at: dt.time
    sign_in_by: dt.time
    tariff: TariffV2
    leftover: Literal["draw_out", "five"]
    deals_five: int
    place_points_five: tuple[int, ...]
    counting: Literal["first", "best", "all"]
    count_by: Literal["boompje", "day"]
    rank_by: Literal["points", "score", "average"]
    minimum: int
    title: Literal["tiebreak", "score", "shared"]
    rounds: int
    extra_rounds: int
    zero_sum: bool


class SeasonOpenedV1(EventPart, frozen=True):
    season: str
    start_year: int
    rules: RulesV1
    days: tuple[dt.date, ...]


class SeasonOpenedV2(EventPart, frozen=True):
    season: str
    start_year: int | None
    rules: RulesV2
    days: tuple[dt.date, ...]


class RulesAmendedV1(EventPart, frozen=True):
    correction: CorrectionInfo
    rules: RulesV1


class RulesAmendedV2(EventPart, frozen=True):
    correction: CorrectionInfo
    rules: RulesV2


def _with_listed_contracts(event: Fields) -> Fields:
    """The first version priced the contracts of the preset `club`, and knew no others."""
    rules = event["rules"]
    parts = rules["tariff"] | {DAMES_ID: {"price": rules["tariff"]["dame_points"]}}
    tariff = Tariff(tuple(repriced(one, parts[one.id]) for one in CLUB.contracts))
    tariff = with_pico_losses(with_penalties(tariff, parts["penalties"]), rules.pop("pico_losses"))
    return event | {"rules": rules | {"tariff": msgspec.to_builtins(tariff)}}


TOPICS: Topics = {
    "season.opened.v1": Version(SeasonOpenedV1, SeasonOpened, _with_listed_contracts),
    "season.opened.v2": Version(SeasonOpenedV2, SeasonOpened),
    "rules.amended.v1": Version(RulesAmendedV1, RulesAmended, _with_listed_contracts),
    "rules.amended.v2": Version(RulesAmendedV2, RulesAmended),
}
