"""The form for one line of a sheet. The address says `what` it is: a contract, or a kind of penalty."""

from typing import Any, NamedTuple, get_args
from urllib.parse import urlencode

from api.pages.fields import Fields
from api.pages.play.scope import SeasonPage
from domain.messages import Message
from domain.wiezen.entries import CONTRACT_NAMES, PENALTY_NAMES, Catch, PenaltyKind
from domain.wiezen.forms import EntryForm
from domain.wiezen.tariff import Contract, Tariff, TrickContract
from projections.league.boompje import BoompjeView

What = Contract | PenaltyKind


class Option(NamedTuple):
    what: What
    name: Message
    address: str


class Menu(NamedTuple):
    """What can be written on a line, and which of it was chosen. `entry` is what the form starts from."""

    contracts: list[Option]
    penalties: list[Option]
    chosen: Option | None
    entry: EntryForm
    tariff: Tariff


def menu(page: SeasonPage, path: str, query: dict[str, Any], written: EntryForm | None = None) -> Menu:
    """The options lead to `path`. A line that is corrected starts from what is `written` on it."""

    def option(what: What, name: Message) -> Option:
        return Option(what, name, f"{path}?{urlencode(query | {'what': what})}")

    tariff = page.access.state.rules.tariff
    contracts = [option(contract, name) for contract, name in CONTRACT_NAMES.items() if tariff.allows(contract)]
    penalties = [option(kind, name) for kind, name in PENALTY_NAMES.items()]
    was = written and (written.contract or written.kind)
    what = page.query.optional_text("what") or was
    chosen = next((one for one in contracts + penalties if one.what == what), None)
    return Menu(contracts, penalties, chosen, written if written and what == was else EntryForm(), tariff)


def read_entry(form: Fields, sheet: BoompjeView) -> EntryForm:
    what, players = form.choice("what", What), tuple(form.integers("players"))
    seated = [seat.member for seat in sheet.seats]
    if what in PENALTY_NAMES:
        during, ends_deal = form.choice("during", Contract | None), form.choice("ends_deal", bool | None)
        note = form.optional_text("note")
        return EntryForm(kind=what, players=players, during=during, ends_deal=ends_deal, note=note)
    if what in get_args(TrickContract):
        return EntryForm(what, players=players, tricks=form.integer("tricks"))
    if what == "dames":
        return EntryForm(what, caught=tuple(Catch(member, form.integer(f"dames-{member}")) for member in seated))
    # A lone declarer is ticked, and has one outcome. Where several can play, each has their own.
    outcomes = {
        member: form.optional_text("outcome" if member in players else f"outcome-{member}") for member in seated
    }
    won, lost = (tuple(member for member in seated if outcomes[member] == end) for end in ("won", "lost"))
    return EntryForm(what, won=won, lost=lost, bid=form.optional_integer("bid"))
