"""How play changes a boompje."""

from typing import assert_never

from msgspec.structs import replace

from domain.league.boompje import Boompje, Finish
from domain.league.events import play as p
from domain.lines import Line, with_line
from domain.wiezen.entries import ends_deal


def played_on(boompje: Boompje, event: p.AnySheetEvent, position: int) -> Boompje:
    match event:
        case p.DealRecorded():
            return replace(boompje, lines=(*boompje.lines, Line(event.line, event.entry, position)))
        case p.BoompjeFinished():
            deals = sum(not line.void and ends_deal(line.entry) for line in boompje.lines)
            return replace(boompje, finish=Finish(deals, event.reason, position), noted_dames=None)
        case p.PenaltyRecorded():
            return replace(
                boompje, lines=with_line(boompje.lines, Line(event.line, event.entry, position), event.before)
            )
        case p.TotalsRecorded():
            return replace(boompje, totals=event.totals, totals_at=position)
        case p.ScorekeeperChanged():
            return replace(boompje, scorekeeper_seat=event.seat)
        case p.DamesNoted():
            return replace(boompje, noted_dames=event.dames if any(event.dames) else None)
        case p.PassRenewed():
            return replace(boompje, pass_number=boompje.pass_number + 1)
        case p.LinesHandedIn():
            return replace(boompje, keyed=(*boompje.keyed, *event.lines))
        case _:
            assert_never(event)
