from typing import Literal

from domain.core.facts import EventPart
from domain.games.boston.game import BostonDealRecorded, BostonLineInserted, BostonLineReplaced, BostonStarted, evolve
from domain.games.kratzen import game
from domain.games.kratzen.deals import (
    KratzenDealRecorded,
    KratzenLineInserted,
    KratzenLineReplaced,
    KratzenStarted,
    PlayerJoined,
    PlayerLeft,
    StakesAnnounced,
)
from domain.games.play import CorrectionUndone, GameDated, GameFinished, GameNamed, GameReopened, LineVoided
from domain.games.running_balance import BalancesCarried
from domain.games.settling import PaymentWithdrawn, TransferPaid
from domain.merging.games import SeatMerged, SeatUnmerged
from journal.mapper import TopicMapper, Topics, Version
from journal.streams import StreamKind


class KratzenRulesV1(EventPart, frozen=True):
    ante: int
    pfloisch_limit: int
    rounding: int
    ante_when: Literal["every_deal", "empty_pot"]


class KratzenStartedV1(EventPart, frozen=True):
    game: str
    players: tuple[int, ...]
    rules: KratzenRulesV1


class BostonPriceV1(EventPart, frozen=True):
    devoir: int
    base: int
    step: int
    steps_without_trick: int


class BostonTariffV1(EventPart, frozen=True):
    demande_acceptee: BostonPriceV1
    demande_seule: BostonPriceV1
    independance: BostonPriceV1
    belle: int
    double: int
    chelem: int


class BostonStartedV1(EventPart, frozen=True):
    game: str
    players: tuple[int, ...]
    rules: BostonTariffV1


_ANY_GAME: Topics = {
    "game.named.v1": GameNamed,
    "game.dated.v1": GameDated,
    "line.voided.v1": LineVoided,
    "correction.undone.v1": CorrectionUndone,
    "game.finished.v1": GameFinished,
    "game.reopened.v1": GameReopened,
    "transfer.paid.v1": TransferPaid,
    "payment.withdrawn.v1": PaymentWithdrawn,
    "balances.carried.v1": BalancesCarried,
    "seat.merged.v1": SeatMerged,
    "seat.unmerged.v1": SeatUnmerged,
}

KRATZEN = StreamKind(
    "kratzen",
    TopicMapper(
        {
            "game.started.v1": Version(KratzenStartedV1, KratzenStarted),
            "stakes.announced.v1": StakesAnnounced,
            "player.joined.v1": PlayerJoined,
            "player.left.v1": PlayerLeft,
            "deal.recorded.v1": KratzenDealRecorded,
            "line.replaced.v1": KratzenLineReplaced,
            "line.inserted.v1": KratzenLineInserted,
            **_ANY_GAME,
        }
    ),
    game.evolve,
)
BOSTON = StreamKind(
    "boston",
    TopicMapper(
        {
            "game.started.v1": Version(BostonStartedV1, BostonStarted),
            "deal.recorded.v1": BostonDealRecorded,
            "line.replaced.v1": BostonLineReplaced,
            "line.inserted.v1": BostonLineInserted,
            **_ANY_GAME,
        }
    ),
    evolve,
)
