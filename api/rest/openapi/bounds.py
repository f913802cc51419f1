"""The bounds on what a client sends. The domain enforces them; this only writes them down."""

from typing import Any

from api.rest.openapi.tables import by_name, by_schema
from domain.club.members import MAX_NUMBER
from domain.facts import MAX_NAME, MAX_REMARK
from domain.kratzen import checks as kratzen
from domain.league.commands.days import FIRST_YEAR, LAST_YEAR
from domain.league.commands.disputes import MAX_CORRECTIONS
from domain.league.commands.money import MAX_AMOUNT, MAX_AT_ONCE, MAX_PAYMENT
from domain.league.rules import MAX_CAP, MAX_DEALS, MAX_ROUNDS
from domain.wiezen.forms import MAX_SCORE
from domain.wiezen.tariff import DAMES, MAX_FACTOR, MAX_LOSSES, MAX_PRICE, PLAYERS, TRICKS
from domain.wiezen.tariff_checks import MAX_CONTRACTS
from service.paging import LARGEST_PAGE

Bounds = dict[str, Any]


def _within(lowest: int, highest: int) -> Bounds:
    return {"minimum": lowest, "maximum": highest}


def _listing(fewest: int, most: int, each: Bounds | None = None) -> Bounds:
    return {"minItems": fewest, "maxItems": most} | ({"items": each} if each else {})


_MOST_SEATS = PLAYERS + 1
_PRICE = _within(0, MAX_PRICE)
_DAMES_BY_SEAT = _listing(PLAYERS, _MOST_SEATS, _within(0, DAMES * MAX_DEALS))

PARAMETER_BOUNDS: dict[str, Bounds] = {
    "limit": _within(1, LARGEST_PAGE),
    "Idempotency-Key": {"pattern": "^[ -~]{1,255}$"},
}
BY_NAME = by_name({"reason note description": {"maxLength": MAX_REMARK}, "label": {"maxLength": MAX_NAME}})
BY_SCHEMA: dict[tuple[str, str], Bounds] = by_schema(
    {
        "ClubForm SeasonForm KratzenForm BostonForm": {"id": {"pattern": "^[a-z0-9][a-z0-9_-]{0,59}$"}},
        "ClubForm ClubChangeForm MemberForm MemberChangeForm": {"name": {"minLength": 1, "maxLength": MAX_NAME}},
        "MemberForm": {"number": _within(1, MAX_NUMBER)},
        # A season and its rules
        "SeasonForm": {"start_year": _within(FIRST_YEAR, LAST_YEAR)},
        "RulesForm": {
            "deals_per_boompje deals_five tiebreak_deals": _within(1, MAX_DEALS),
            "pico_losses": {"maximum": MAX_LOSSES},
            "minimum": _within(0, MAX_CAP),
            "rounds": _within(1, MAX_ROUNDS),
            "contracts": _listing(1, MAX_CONTRACTS),
            "place_points_five": _listing(_MOST_SEATS, _MOST_SEATS, _PRICE),
            "cap": _within(1, MAX_CAP),
            "dame_cents": _PRICE,
            "place_points": _listing(PLAYERS, PLAYERS, _PRICE),
        },
        "TricksContract": {"side": _within(1, 2), "over under": _PRICE, "slam_factor": _within(1, MAX_FACTOR)},
        "FlatContract": {"most": _within(1, PLAYERS - 1), "losses": _within(1, MAX_LOSSES)},
        "CatchesContract": {"count": _within(1, TRICKS), "price": _PRICE},
        "TricksContract FlatContract CatchesContract": {"revoke": _PRICE},
        "Price": {"made lost": _PRICE},
        # Play
        "RoundForm": {"round": _within(1, MAX_ROUNDS)},
        "TableForm": {"players": {"maxItems": _MOST_SEATS}},
        "SwapForm": {"players": _listing(2, 2)},
        "DealForm EntryForm": {"tricks": _within(0, TRICKS)},
        "DealForm PenaltyForm EntryForm BostonDealForm": {"players": _listing(1, 2)},
        "Catch": {"dames": _within(0, DAMES)},
        "TotalsForm ReplaceTotals": {"scores": _listing(PLAYERS, _MOST_SEATS, _within(-MAX_SCORE, MAX_SCORE))},
        "TotalsForm ReplaceTotals DamesNoteForm": {"dames": _DAMES_BY_SEAT},
        "UpholdForm": {"corrections": {"maxItems": MAX_CORRECTIONS}},
        # Money
        "PaymentForm Share WaiverForm": {"amount": _within(1, MAX_PAYMENT)},
        "PaymentsForm": {"payments": _listing(1, MAX_AT_ONCE)},
        "KasEntryForm MoveForm": {"amount": _within(1, MAX_AMOUNT)},
        "OpeningForm": {"cash": _within(0, MAX_AMOUNT), "bank": _within(-MAX_AMOUNT, MAX_AMOUNT)},
        "CountForm": {"counted": _within(0, MAX_AMOUNT)},
        # Games
        "KratzenForm BostonForm": {"name": {"minLength": 1, "maxLength": MAX_NAME}},
        "KratzenForm KratzenTableForm": {"players": _listing(kratzen.FEWEST_PLAYERS, kratzen.MOST_PLAYERS)},
        "KratzenRulesForm KratzenStakesForm KratzenTableForm": {
            "ante": _within(1, kratzen.MAX_ANTE),
            "pfloisch_limit": _within(0, kratzen.MAX_PFLOISCH_LIMIT),
        },
        "KratzenRulesForm": {"rounding": _within(1, kratzen.MAX_ANTE)},
    }
)


def bounds_of(schema: str, field: str) -> Bounds:
    return BY_SCHEMA.get((schema, field)) or BY_NAME.get(field, {})
