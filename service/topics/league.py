from domain.league.events import corrections as c
from domain.league.events import days as d
from domain.league.events import money as m
from domain.league.events import play as p
from domain.league.events import title as t
from domain.league.evolve import evolve
from journal.records import Topics
from journal.streams import StreamKind

SEASON = StreamKind(
    "seasons",
    Topics(
        {
            "season.opened.v1": d.SeasonOpened,
            "day.added.v1": d.DayAdded,
            "day.moved.v1": d.DayMoved,
            "day.cancelled.v1": d.DayCancelled,
            "day.closed.v1": d.DayClosed,
            "day.reopened.v1": d.DayReopened,
            "player.signed_in.v1": d.PlayerSignedIn,
            "player.signed_out.v1": d.PlayerSignedOut,
            "guest.admitted.v1": d.GuestAdmitted,
            "round.drawn.v1": d.RoundDrawn,
            "player.drawn_out.v1": d.PlayerDrawnOut,
            "round.withdrawn.v1": d.RoundWithdrawn,
            "table.added.v1": d.TableAdded,
            "players.swapped.v1": d.PlayersSwapped,
            "bulletin.published.v1": d.BulletinPublished,
            "deal.recorded.v1": p.DealRecorded,
            "tiebreak_deal.recorded.v1": p.TiebreakDealRecorded,
            "penalty.recorded.v1": p.PenaltyRecorded,
            "totals.recorded.v1": p.TotalsRecorded,
            "boompje.finished.v1": p.BoompjeFinished,
            "scorekeeper.changed.v1": p.ScorekeeperChanged,
            "dames.noted.v1": p.DamesNoted,
            "result.imported.v1": p.ResultImported,
            "season.finished.v1": t.SeasonFinished,
            "season.reopened.v1": t.SeasonReopened,
            "tiebreak.drawn.v1": t.TiebreakDrawn,
            "tiebreak.postponed.v1": t.TiebreakPostponed,
            "contender.forfeited.v1": t.ContenderForfeited,
            "forfeit.withdrawn.v1": t.ForfeitWithdrawn,
            "line.replaced.v1": c.LineReplaced,
            "line.voided.v1": c.LineVoided,
            "line.inserted.v1": c.LineInserted,
            "totals.replaced.v1": c.TotalsReplaced,
            "boompje.voided.v1": c.BoompjeVoided,
            "boompje.restored.v1": c.BoompjeRestored,
            "boompje.reopened.v1": c.BoompjeReopened,
            "boompje.refinished.v1": c.BoompjeRefinished,
            "seat.corrected.v1": c.SeatCorrected,
            "draw_outs.corrected.v1": c.DrawOutsCorrected,
            "rules.amended.v1": c.RulesAmended,
            "guest.corrected.v1": c.GuestCorrected,
            "result.corrected.v1": c.ResultCorrected,
            "dispute.raised.v1": c.DisputeRaised,
            "dispute.settled.v1": c.DisputeSettled,
            "payment.recorded.v1": m.PaymentRecorded,
            "refund.recorded.v1": m.RefundRecorded,
            "debt.waived.v1": m.DebtWaived,
            "kas.opened.v1": m.KasOpened,
            "income.recorded.v1": m.IncomeRecorded,
            "expense.recorded.v1": m.ExpenseRecorded,
            "money.moved.v1": m.MoneyMoved,
            "cash.counted.v1": m.CashCounted,
            "entry.reversed.v1": m.EntryReversed,
            "balances.carried_out.v1": m.CarriedOut,
            "balances.carried_in.v1": m.CarriedIn,
        }
    ),
    evolve,
)
