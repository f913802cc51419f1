"""The form for one line of a sheet. The address says `what` it is: a contract, or a kind of penalty."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from api.pages.core.fields import Fields
from api.pages.core.routing import SeasonPage
from domain.core.messages import Message
from domain.core.refusals import check_side
from domain.wiezen.entries import PENALTY_NAMES, PenaltyKind
from domain.wiezen.forms import Catch, EntryForm
from domain.wiezen.presets import name_of
from domain.wiezen.tariff import PLAYERS, Contract, kind_of
from projections.season.entries import WrittenEntry
from projections.season.rules.sentences import offered
from projections.season.rules.view import rules_view
from projections.season.sheets.boompje import BoompjeView
from service.season.seasons import get_season_facts


class Option(NamedTuple):
    what: str
    name: Message
    address: str
    kind: str  # of its contract, or "penalty"
    contract: Contract | None = None


class Menu(NamedTuple):
    """What can be written on a line, and which of it was chosen. `entry` is what the form starts from."""

    contracts: list[Option]
    penalties: list[Option]
    chosen: Option | None
    entry: WrittenEntry
    sat_out: int | None  # at a table of five, if it is known who
    others_out: dict[int, str]  # by member, the address of this form with them sitting out
    bidder_unknown: bool  # the order of the entry's players says nothing


def menu(
    page: SeasonPage,
    path: str,
    query: dict[str, Any],
    sheet: BoompjeView,
    written: WrittenEntry | None = None,
    anyone: bool = False,
    bidder_unknown: bool = False,
) -> Menu:
    """The options lead to `path`. A line that is corrected starts from what is `written` on it.

    With `anyone`, the line's place on the sheet is not known yet, and so neither is who sat out.
    """

    def address(**changes: object) -> str:
        return f"{path}?{urlencode(query | changes)}"

    rules = get_season_facts(page.access).rules
    shown = rules_view(rules)
    contracts = [Option(one.id, name_of(one), address(what=one.id), kind_of(one), one) for one in rules.tariff.played]
    penalties = [
        Option(kind, name, address(what=kind), "penalty")
        for kind, name in PENALTY_NAMES.items()
        if offered(shown, kind)
    ]
    was = written and (written.contract or written.kind)
    what = page.query.optional_text("what") or was
    chosen = next((one for one in contracts + penalties if one.what == what), None)
    entry = written if written and what == was else WrittenEntry()
    seated = [seat.member for seat in sheet.seats]
    if len(seated) == PLAYERS:
        return Menu(contracts, penalties, chosen, entry, None, {}, bidder_unknown)
    dealer = written.sat_out if written else sheet.next_dealer or (sheet.lines[-1].sat_out if sheet.lines else None)
    sat_out = page.query.optional_integer("sat_out") or (None if anyone else dealer)
    others = {member: address(what=what, sat_out=member) for member in seated if member != sat_out}
    return Menu(contracts, penalties, chosen, entry, sat_out, others, bidder_unknown)


def read_entry(form: Fields, sheet: BoompjeView) -> EntryForm:
    what, players, sat_out = (
        form.text("what"),
        (*form.integers("bidder"), *form.integers("players")),
        form.optional_integer("sat_out"),
    )
    seated = [seat.member for seat in sheet.seats]
    entry, bid = EntryForm(what, sat_out=sat_out), form.optional_integer("bid")
    match form.text("kind"):
        case "penalty":
            during, ends_deal = form.optional_text("during"), form.choice("ends_deal", bool | None)
            kind, note = form.choice("what", PenaltyKind), form.optional_text("note")
            return EntryForm(kind=kind, players=players, during=during, ends_deal=ends_deal, note=note, sat_out=sat_out)
        case "tricks":
            if form.flag("pair"):  # asked for before the tricks, as the form does
                check_side(players, 2)
            return replace(entry, players=players, tricks=form.integer("tricks"), bid=bid)
        case "flat":
            # A lone declarer is ticked, and has one outcome. Where several can play, each has their own.
            outcomes = {one: form.optional_text("outcome" if one in players else f"outcome-{one}") for one in seated}
            won, lost = (tuple(member for member in seated if outcomes[member] == end) for end in ("won", "lost"))
            return replace(entry, won=won, lost=lost, bid=bid)
        case "catches":
            caught = (Catch(member, count=form.optional_integer(f"dames-{member}") or 0) for member in seated)
            return replace(entry, caught=tuple(caught))
        case "free":
            return replace(entry, scores=tuple(form.optional_integer(f"score-{member}") or 0 for member in seated))
    return entry
