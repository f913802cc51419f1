from typing import Literal

from domain.boston import events as b
from domain.boston import game as boston
from domain.core.facts import EventPart
from domain.games import events as e
from domain.kratzen import events as k
from domain.kratzen import game as kratzen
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
    "game.named.v1": e.GameNamed,
    "line.voided.v1": e.LineVoided,
    "correction.undone.v1": e.CorrectionUndone,
    "game.finished.v1": e.GameFinished,
    "game.reopened.v1": e.GameReopened,
    "transfer.paid.v1": e.TransferPaid,
    "payment.withdrawn.v1": e.PaymentWithdrawn,
    "seat.merged.v1": e.SeatMerged,
    "seat.unmerged.v1": e.SeatUnmerged,
}

KRATZEN = StreamKind(
    "kratzen",
    TopicMapper(
        {
            "game.started.v1": Version(KratzenStartedV1, k.KratzenStarted),
            "stakes.announced.v1": k.StakesAnnounced,
            "player.joined.v1": k.PlayerJoined,
            "player.left.v1": k.PlayerLeft,
            "deal.recorded.v1": k.KratzenDealRecorded,
            "line.replaced.v1": k.KratzenLineReplaced,
            "line.inserted.v1": k.KratzenLineInserted,
            **_ANY_GAME,
        }
    ),
    kratzen.evolve,
)
BOSTON = StreamKind(
    "boston",
    TopicMapper(
        {
            "game.started.v1": Version(BostonStartedV1, b.BostonStarted),
            "deal.recorded.v1": b.BostonDealRecorded,
            "line.replaced.v1": b.BostonLineReplaced,
            "line.inserted.v1": b.BostonLineInserted,
            **_ANY_GAME,
        }
    ),
    boston.evolve,
)
