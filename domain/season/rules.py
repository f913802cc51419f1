"""A season's settings. Its log holds them in full, so a later change to a preset cannot reach it."""

from datetime import time
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.core.facts import Form
from domain.core.fields import about, check_bounds, listing, stated, within
from domain.core.glossary import Cap
from domain.core.refusals import Impossible, check_length, check_range
from domain.wiezen.presets import CLUB, PRESETS, Preset
from domain.wiezen.tariff import MAX_LOSSES, MAX_PRICE, PLAYERS, PRICE, Contract, Tariff
from domain.wiezen.tariff_by_id import TariffForm, pico_losses, tariff_view, with_form, with_pico_losses
from domain.wiezen.tariff_checks import MAX_CONTRACTS, check_not_misleading, checked_contracts

Ties = Literal["share", "higher"]
Seating = Literal["spread", "lot", "standings"]
Leftover = Literal["draw_out", "five"]
Counting = Literal["first", "best", "all"]
CountBy = Literal["boompje", "day"]
RankBy = Literal["points", "score", "average"]
Title = Literal["tiebreak", "score", "shared"]

MAX_DEALS = 100
MAX_CAP = 5000
MAX_ROUNDS = 12
NO_DEADLINE = time(23, 59)
_DEALS = within(1, MAX_DEALS)


class Rulebook(Struct, frozen=True, kw_only=True):
    deals_per_boompje: int = 16
    place_points: tuple[int, ...] = (10, 6, 3, 1)
    ties: Ties = "share"
    cap: int = 30
    dame_cents: int = 20
    tiebreak_deals: int = 4
    seating: Seating = "spread"
    starts_at: time = time(14)
    sign_in_by: time = time(13, 45)
    tariff: Tariff = CLUB
    leftover: Leftover = "draw_out"
    deals_five: int = 20
    place_points_five: tuple[int, ...] = (10, 7, 5, 2, 1)
    counting: Counting = "first"
    count_by: CountBy = "boompje"
    rank_by: RankBy = "points"
    minimum: int = 0
    title: Title = "tiebreak"
    rounds: int = 3
    extra_rounds: int = 1
    zero_sum: bool = True

    @property
    def has_deadline(self) -> bool:
        return self.sign_in_by < NO_DEADLINE

    def deals_at(self, players: int) -> int:
        return self.deals_per_boompje if players == PLAYERS else self.deals_five

    @property
    def table_sizes(self) -> tuple[int, ...]:
        return (4, 5) if self.leftover == "five" else (4,)

    def points_of_places(self, players: int) -> tuple[int, ...]:
        return self.place_points if players == PLAYERS else self.place_points_five


class RulesForm(Form, frozen=True):
    """`preset` picks the contracts to start from, `contracts` replaces the list, and `tariff` changes a part of it.

    Whatever is left out, at any depth of `tariff`, stays as it is.
    """

    preset: Annotated[Preset | None, about("The tariff to start from.")] = None
    deals_per_boompje: Annotated[int | None, about("After this many deals a boompje is finished."), _DEALS] = None
    place_points: Annotated[
        tuple[int, ...] | None,
        about("League points for the first place to the last."),
        listing(PLAYERS, PLAYERS),
        PRICE,
    ] = None
    ties: Annotated[
        Ties | None, about("Equal scores `share` their places' points, or each get the `higher` place's.")
    ] = None
    cap: Annotated[Cap | None, within(1, MAX_CAP)] = None
    pico_losses: Annotated[
        int | None,
        about("After losing this many picos on a sheet, a player may bid no more there."),
        stated(maximum=MAX_LOSSES),
    ] = None
    dame_cents: Annotated[int | None, about("What a caught dame costs."), within(0, MAX_PRICE, "EUR")] = None
    tiebreak_deals: Annotated[int | None, about("The deals of a tiebreak before sudden death."), _DEALS] = None
    seating: Annotated[
        Seating | None,
        about("`spread` seats people with those they have met least; `lot` shuffles; `standings` goes by rank."),
    ] = None
    starts_at: Annotated[time | None, about("When a play day starts, on the club's clock.")] = None
    sign_in_by: Annotated[time | None, about("Whoever signs in after this is late.")] = None
    tariff: TariffForm | None = None
    contracts: Annotated[
        tuple[Contract, ...] | None, about("The whole list of the season's contracts."), listing(1, MAX_CONTRACTS)
    ] = None
    leftover: Annotated[Leftover | None, about("Those left over are drawn out, or join tables as a fifth.")] = None
    deals_five: Annotated[int | None, about("The deals of a boompje at a table of five."), _DEALS] = None
    place_points_five: Annotated[
        tuple[int, ...] | None, about("League points at a table of five."), listing(PLAYERS + 1, PLAYERS + 1), PRICE
    ] = None
    counting: Annotated[Counting | None, about("Which of a player's boompjes count, up to `cap`.")] = None
    count_by: Annotated[CountBy | None, about("Whether single boompjes or whole play days are taken or dropped.")] = (
        None
    )
    rank_by: Annotated[RankBy | None, about("League points, card scores, or points per counted boompje.")] = None
    minimum: Annotated[int | None, about("Whoever played fewer boompjes is not ranked."), within(0, MAX_CAP)] = None
    title: Annotated[Title | None, about("How a shared lead is settled.")] = None
    rounds: Annotated[int | None, about("The ordinary rounds of a day."), within(1, MAX_ROUNDS)] = None
    extra_rounds: Annotated[int | None, about("The rounds that can follow those, for whoever asks.")] = None
    zero_sum: Annotated[bool | None, about("Whether paper totals must add up to zero.")] = None


DEFAULT_RULES = Rulebook()


def amended(rules: Rulebook, form: RulesForm) -> Rulebook:
    check_bounds(form)
    given = {name: value for name, value in asdict(form).items() if value is not None and hasattr(rules, name)}
    return checked_rules(replace(rules, **given | {"tariff": _amended_tariff(rules.tariff, form)}), rules)


def _amended_tariff(tariff: Tariff, form: RulesForm) -> Tariff:
    parts = form.tariff or {}
    if form.contracts is not None and not form.preset:
        # Rules that were read and are sent back hold each contract twice. The copy that was left alone gives way.
        as_read = tariff_view(tariff)
        parts = {id: part for id, part in parts.items() if part != as_read.get(id)}
    if form.preset:
        losses = pico_losses(tariff)
        tariff = with_pico_losses(PRESETS[form.preset], losses) if losses else PRESETS[form.preset]
    if form.contracts is not None:
        tariff = Tariff(checked_contracts(form.contracts), tariff.fines)
    if parts:
        tariff = with_form(tariff, parts)
    # An answer says 0 where there is no limit, and may be sent back as it is.
    if form.pico_losses is not None and form.pico_losses != pico_losses(tariff):
        check_range("pico_losses", form.pico_losses, 1, MAX_LOSSES)
        tariff = with_pico_losses(tariff, form.pico_losses)
    return tariff


def checked_rules(rules: Rulebook, *stored: Rulebook) -> Rulebook:
    check_not_misleading(rules.tariff.contracts, *(one.tariff.contracts for one in stored))
    check_range("extra_rounds", rules.extra_rounds, 0, MAX_ROUNDS)
    if rules.rounds + rules.extra_rounds > MAX_ROUNDS:
        raise Impossible(
            "invalid_rules",
            "A day has {most} rounds at most, the extra ones included.",
            field="extra_rounds",
            most=MAX_ROUNDS,
        )
    _check_place_points("place_points", rules.place_points, PLAYERS)
    _check_place_points("place_points_five", rules.place_points_five, PLAYERS + 1)
    for name in ("starts_at", "sign_in_by"):
        if getattr(rules, name).tzinfo:
            raise Impossible("invalid_rules", "Give the time on the club's clock, without a zone.", field=name)
    return rules


def _check_place_points(field: str, points: tuple[int, ...], places: int) -> None:
    check_length(field, points, places)
    if list(points) != sorted(points, reverse=True):
        raise Impossible("invalid_rules", "A lower place cannot earn more than a higher one.", field=field)
