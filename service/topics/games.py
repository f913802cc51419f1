from domain.boston import events as b
from domain.boston import game as boston
from domain.games import events as e
from domain.kratzen import events as k
from domain.kratzen import game as kratzen
from journal.records import Topics
from journal.streams import StreamKind

_ANY_GAME = {
    "line.voided.v1": e.LineVoided,
    "correction.undone.v1": e.CorrectionUndone,
    "game.finished.v1": e.GameFinished,
    "game.reopened.v1": e.GameReopened,
    "transfer.paid.v1": e.TransferPaid,
    "payment.withdrawn.v1": e.PaymentWithdrawn,
}

KRATZEN = StreamKind(
    "kratzen",
    Topics(
        {
            "game.started.v1": k.KratzenStarted,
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
    Topics(
        {
            "game.started.v1": b.BostonStarted,
            "deal.recorded.v1": b.BostonDealRecorded,
            "line.replaced.v1": b.BostonLineReplaced,
            "line.inserted.v1": b.BostonLineInserted,
            **_ANY_GAME,
        }
    ),
    boston.evolve,
)
