"""A game of Kratzen: its table and stakes, and its deals reckoned one after the other."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from domain.club.context import Context, check_distinct, check_seated
from domain.core.facts import Recorded, first_event
from domain.core.lines import Line
from domain.core.messages import Caution, say
from domain.games.kratzen.checks import (
    check_pfloisch_limit,
    check_play,
    check_stakes,
    check_table_size,
    left_out_of_pfloisch,
)
from domain.games.kratzen.deals import (
    Deal,
    KratzenDealRecorded,
    KratzenLineInserted,
    KratzenLineReplaced,
    KratzenStarted,
    Play,
)
from domain.games.kratzen.forms import KratzenDealForm, KratzenPlayed, KratzenStakesForm, KratzenTableForm
from domain.games.kratzen.pot import Flow, flow, francs, pfloisch_can_fall, split
from domain.games.play import ReplaceGameLine
from domain.games.state import Amounts, Game, GameEvent, Row, dealer_in_turn, facts, next_row

KratzenRow = Row[Deal]


class Kratzen(Game[Deal]):
    recorded, replaced, inserted = KratzenDealRecorded, KratzenLineReplaced, KratzenLineInserted

    def __init__(self, started: KratzenStarted, at: dt.datetime) -> None:
        super().__init__(started.game, started.players, at)
        self.rules = started.rules

    @property
    def next_deal(self) -> Deal:
        """The table and stakes of the next deal, before anyone has spoken."""
        return Deal(self.seats, self.rules.ante, self.rules.pfloisch_limit, dealer=None, play=None)

    def entry(self, form: KratzenDealForm, previous: KratzenRow | None) -> Deal:
        deal = _deal(self.next_deal, form, dealer_in_turn(self.seats, previous))
        check_pfloisch_limit(deal, flow(self.rules, deal, previous.pot if previous else 0).stake)
        return deal

    def corrected_entry(self, context: Context, form: Any, previous: KratzenRow | None, at: Deal | None) -> Deal:
        """Takes what the ledger takes: a Pfloisch past the limit, and the dealer that the old line was sure of."""
        table = self._table(context, at or self.next_deal, form.table)
        known = _known_dealer(at) if at and isinstance(form, ReplaceGameLine) else None
        still_kratzer = known is not None and isinstance(form.entry, KratzenPlayed) and form.entry.kratzer == known
        return _deal(
            table, form.entry, form.entry.kratzer if still_kratzer else dealer_in_turn(table.players, previous)
        )

    def reckon(self, line: Line[Deal], previous: KratzenRow | None) -> KratzenRow:
        deal = line.entry
        money = flow(self.rules, deal, previous.pot if previous else 0)
        dealer = _known_dealer(deal) or deal.dealer
        scores = {member: money.score(member) for member in deal.players}
        return next_row(line, previous, deal.players, dealer or dealer_in_turn(deal.players, previous), scores)

    def stakes(self, form: KratzenStakesForm, like: Deal) -> tuple[int, int]:
        """The ante and the Pfloisch limit. What the form leaves out is as in `like`."""
        ante = like.ante if form.ante is None else form.ante
        limit = like.pfloisch_limit if form.pfloisch_limit is None else form.pfloisch_limit
        check_stakes(ante, limit, self.rules.rounding)
        return ante, limit

    def flow(self, row: KratzenRow) -> Flow:
        return flow(self.rules, row.entry, row.pot_before)

    def cautions(self, row: KratzenRow) -> list[Caution]:
        deal, found = row.entry, []
        if not (deal.play and deal.play.pfloisch):
            return []
        if not pfloisch_can_fall(deal, stake := self.flow(row).stake):
            message = say(
                "Deal {deal} was a Pfloisch, but its pot is now {pot}, not below the limit of {limit}. "
                "It still counts.",
                deal=row.deal,
                pot=francs(stake),
                limit=francs(deal.pfloisch_limit),
            )
            found.append(Caution("pfloisch_limit", message, row.line))
        if absent := left_out_of_pfloisch(deal, deal.play):
            message = say(
                "Deal {deal} was a Pfloisch. Mend it to say how it went for {members}.", deal=row.deal, members=absent
            )
            found.append(Caution("pfloisch_left_out", message, row.line))
        return found

    def pot_shares(self) -> Amounts:
        return split(self.rows[-1].pot if self.rows else 0, self.seats, self.rules.rounding)

    def _table(self, context: Context, like: Deal, form: KratzenTableForm) -> Deal:
        players = like.players if form.players is None else form.players
        check_table_size(players)
        for member in check_distinct(players, "players"):
            context.member(member, "players")  # who has left the club since may still have sat there
        return Deal(players, *self.stakes(form, like), dealer=None, play=None)


def _known_dealer(deal: Deal) -> int | None:
    """Who dealt a blind deal or a Pfloisch is known, however a correction further up moves the turn."""
    return deal.play.kratzer if deal.play and (deal.play.blind or deal.play.pfloisch) else None


def _deal(table: Deal, form: KratzenDealForm, in_turn: int) -> Deal:
    check_seated(table.players, [form.dealer], "dealer")
    if not isinstance(form, KratzenPlayed):
        return replace(table, dealer=form.dealer, play=None)
    play = Play(form.kratzer, form.won, form.lost, form.pfloisch, form.blind)
    check_play(table, play, form.dealer or in_turn)
    return replace(table, dealer=form.dealer, play=play)


def evolve(game: Kratzen | None, records: Sequence[Recorded[GameEvent]]) -> Kratzen:
    return (game or Kratzen(first_event(records, KratzenStarted), records[0].recorded_at)).evolved(facts(records))
