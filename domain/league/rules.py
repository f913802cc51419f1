"""A season's settings. Its log holds them in full, so a later change to a preset cannot reach it."""

from datetime import time
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.facts import Form
from domain.refusals import Impossible, check_length, check_range
from domain.wiezen.built_in import TariffForm, pico_losses, tariff_view, with_form, with_pico_losses
from domain.wiezen.presets import CLUB, PRESETS, Preset
from domain.wiezen.tariff import PLAYERS, Contract, Tariff
from domain.wiezen.tariff_checks import MAX_LOSSES, checked_contracts
from domain.wiezen.tariff_checks import MAX_PRICE as MAX_PRICE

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

    preset: Preset | None = None
    deals_per_boompje: int | None = None
    place_points: tuple[int, ...] | None = None
    ties: Ties | None = None
    cap: int | None = None
    pico_losses: int | None = None
    dame_cents: int | None = None
    tiebreak_deals: int | None = None
    seating: Seating | None = None
    starts_at: time | None = None
    sign_in_by: time | None = None
    tariff: TariffForm | None = None
    contracts: tuple[Contract, ...] | None = None
    leftover: Leftover | None = None
    deals_five: int | None = None
    place_points_five: tuple[int, ...] | None = None
    counting: Counting | None = None
    count_by: CountBy | None = None
    rank_by: RankBy | None = None
    minimum: int | None = None
    title: Title | None = None
    rounds: int | None = None
    extra_rounds: int | None = None
    zero_sum: bool | None = None


DEFAULT_RULES = Rulebook()


def amended(rules: Rulebook, form: RulesForm) -> Rulebook:
    given = {name: value for name, value in asdict(form).items() if value is not None and hasattr(rules, name)}
    rules = replace(rules, **given | {"tariff": _amended_tariff(rules.tariff, form)})
    _check(rules)
    return rules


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


def _check(rules: Rulebook) -> None:
    for name in ("deals_per_boompje", "deals_five", "tiebreak_deals"):
        check_range(name, getattr(rules, name), 1, MAX_DEALS)
    check_range("cap", rules.cap, 1, MAX_CAP)
    check_range("minimum", rules.minimum, 0, MAX_CAP)
    check_range("dame_cents", rules.dame_cents, 0, MAX_PRICE, "EUR")
    check_range("rounds", rules.rounds, 1, MAX_ROUNDS)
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


def _check_place_points(field: str, points: tuple[int, ...], places: int) -> None:
    check_length(field, points, places)
    for one in points:
        check_range(field, one, 0, MAX_PRICE)
    if list(points) != sorted(points, reverse=True):
        raise Impossible("invalid_rules", "A lower place cannot earn more than a higher one.", field=field)
