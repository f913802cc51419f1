"""The form for one contract. The address names the `contract` to change, or the `kind` of a new one."""

from itertools import count, zip_longest
from typing import Any, Literal

from msgspec.structs import replace

from api.pages.core.fields import Fields
from api.pages.core.routing import SeasonPage
from api.pages.core.slugs import slug_of
from domain.core.messages import say
from domain.core.refusals import Refusal, nothing_here
from domain.season.rules import RulesForm
from domain.wiezen.entries import PENALTY_NAMES
from domain.wiezen.tariff import (
    DAMES_ID,
    CatchesContract,
    Contract,
    FlatContract,
    FreeContract,
    PassContract,
    Price,
    TricksContract,
    kind_of,
)
from domain.wiezen.tariff_checks import check_not_misleading, checked_contract
from projections.season.rules.examples import PLAYERS, examples
from projections.season.rules.sentences import price_in_words
from service.season.seasons import get_season_facts

KINDS = {
    "tricks": (say("A bid of tricks"), say("Alone or as a pair, with tricks over and short.")),
    "flat": (say("A fixed price"), say("Won or lost, such as a miserie.")),
    "catches": (say("Cards to avoid"), say("Whoever catches them pays.")),
    "pass": (say("All pass"), say("The cards are dealt again.")),
    "free": (say("A free line"), say("Any scores that add up to zero")),
}
_NEW: list[Contract] = [
    TricksContract(id="", name="", side=2, prices=(Price(bid=8, made=2),), over=1, under=1),
    FlatContract(id="", name="", prices=(Price(made=5),)),
    CatchesContract(id="", name="", count=1, price=15, paid_to="others"),
    PassContract(id="", name=""),
    FreeContract(id="", name=""),
]
_SPARE_ROWS = 2


def contract_facts(page: SeasonPage) -> dict[str, object]:
    """The examples are of what was typed, if that can be read, and otherwise say why not."""
    contract = _subject(page)
    typed = len([made for made in page.form.texts("made") if made])
    rows = max(typed, len(getattr(contract, "prices", ()))) + _SPARE_ROWS
    facts = {
        "contract": contract,
        "kind": kind_of(contract),
        "price_rows": rows,
        "players": PLAYERS,
        "in_words": price_in_words,
    }
    try:
        shown = _read(page.form, contract) if "name" in page.form else replace(contract, name=contract.name or "…")
        check_not_misleading([shown], [contract])
    except Refusal as refusal:
        return facts | {"examples": [], "problem": refusal}
    return facts | {"examples": examples(shown), "problem": None}


def read_contracts(page: SeasonPage) -> RulesForm:
    subject, contracts = _subject(page), dict(get_season_facts(page.access).rules.tariff.by_id)
    if page.form.flag("remove"):
        contracts.pop(subject.id, None)
    else:
        id = subject.id or _free_id(page.form.text("name"), [*contracts, *PENALTY_NAMES, DAMES_ID])
        contracts[id] = _read(page.form, replace(subject, id=id), page.form.text("name"))
    return RulesForm(contracts=tuple(contracts.values()))


def _subject(page: SeasonPage) -> Contract:
    id, kind = page.query.optional_text("contract"), page.query.optional_text("kind")
    found = get_season_facts(page.access).rules.tariff.by_id.get(id or "") or next(
        (one for one in _NEW if kind_of(one) == kind), None
    )
    if found is None:
        raise nothing_here()
    return found


def _free_id(name: str, taken: list[str]) -> str:
    stem = slug_of(name, "contract")[:36].replace("-", "_")
    return next(id for nth in count(1) if (id := stem if nth == 1 else f"{stem}_{nth}") not in taken)


def _read(form: Fields, contract: Contract, name: str | None = None) -> Contract:
    values: dict[str, Any] = {
        "id": contract.id or "new",
        "name": name or form.optional_text("name") or "…",
        "enabled": form.flag("enabled"),
        "revoke": form.optional_integer("revoke"),
    }
    match contract:
        case TricksContract():
            values |= {name: form.optional_integer(name) or 0 for name in ("over", "under")}
            values |= {"side": form.integer("side"), "slam_factor": form.optional_integer("slam_factor") or 1}
            values |= {"loser": "bidder" if form.flag("loser") else "side", "prices": _prices(form)}
        case FlatContract():
            values |= {"most": form.integer("most"), "losses": form.optional_integer("losses"), "prices": _prices(form)}
        case CatchesContract():
            values |= {name: form.integer(name) for name in ("count", "price")}
            values["paid_to"] = form.choice("paid_to", Literal["others", "clean"])
        case PassContract():
            values["doubles"] = form.flag("doubles")
    return checked_contract(replace(contract, **values))


def _prices(form: Fields) -> tuple[Price, ...]:
    columns = ("bid", "made", "lost", "all")
    rows = (
        Fields(list(zip(columns, row, strict=True))) for row in zip_longest(*map(form.texts, columns), fillvalue="")
    )
    return tuple(
        Price(
            bid=row.optional_integer("bid"),
            made=row.integer("made"),
            lost=row.optional_integer("lost"),
            all=row.optional_integer("all"),
        )
        for row in rows
        if any(value for _, value in row.pairs)
    )
