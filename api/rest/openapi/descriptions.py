"""What fields and parameters mean. A name that means the same everywhere is described once."""

from api.rest.openapi.answer_fields import OF_ANSWERS
from api.rest.openapi.form_fields import OF_FORMS
from api.rest.openapi.tables import by_name

_IN_PATH = {
    "club": "The club's id.",
    "season": "The season's id.",
    "game": "The game's id.",
    "token": "The token's `id`, not its secret.",
    "date": "The play day.",
    "event": "The event's position.",
    "seal": "A hash, or its first 16 characters or more.",
}
_PARAMETERS = {
    "as_of": "Read as of this position or RFC 3339 timestamp.",
    "dry_run": "Answer as the request would, with status 200, and store nothing.",
    "accept": "The codes of blocking warnings that are meant, with commas between them. Else: 409 needs_confirmation.",
    "read_at": "The position at which you read this. If what the write rests on has changed since: 409 changed_since.",
    "after": "The `next` of the page before.",
    "limit": "How many to give at most.",
    "through": "Count only play up to this day, with today's corrections.",
    "since": "Where to start.",
    "until": "The position or timestamp to end at. Left out: now.",
    "date": "The play day.",
    "columns": "What a file's columns mean, as in `Wie=name;C=ignore`.",
    "names": "Which member a name in the file means, as in `Jef Peeters=12`.",
    "date_order": "Whether the file's dates have the day or the month first.",
    "boompjes_a_day": "How many boompjes a day's total stands for.",
    "member": "Only those that concern this member.",
    "boompje": "Only those of this boompje.",
    "line": "Only those of this line.",
    "status": "Only those with this status.",
    "type": "Only events of this type, or of several with commas between them.",
    "locale": "The language and the way of writing numbers, such as `nl-BE`.",
    "sheet": "Which sheet of a workbook to read.",
    "dames": "Whether the dames in the file are still owed, or were paid.",
    "accept_reason": "Why sheets that do not add up are taken as they are.",
    **{
        f"{meaning}_column": f"The heading of the column with the {meaning}, for a bank whose headings are not known."
        for meaning in ("date", "amount", "debit", "credit", "counterparty", "message")
    },
    "pass": "A pass for this address, in place of a token. `calendar-link` and `events/live-link` give them.",
    "Idempotency-Key": "Sending the same request again with this key stores nothing and repeats the answer.",
}

_BY_NAME = by_name(
    {
        "position": "The number of an event in its log; in an answer, the last one. `read_at` and `as_of` take it.",
        "hash": "The SHA-256 that seals the log up to this position.",
        "name_then": "The name that the member had when this was published.",
        "next": "The `after` for the next page, or null on the last.",
        "warnings": "What is allowed, but probably a slip.",
        "blocks": "Whether a write that causes this warning is stored only with its code in `accept`.",
        "recorded_at": "When it was stored.",
        "actor recorded_by": "Who stored it.",
        "member": "A member's number.",
        "name": "Today's name, or null if it was erased.",
        "guest": "A guest plays along, but is not ranked.",
        "retired": "Whether the member has left the club.",
        "boompje": "A boompje's number in the season.",
        "line": "A line's number, which stays the same through corrections.",
        "deal": "Which deal this is, from 1.",
        "dealer": "The member who deals.",
        "round": "The round of the day, from 1.",
        "table": "The table's number in its round.",
        "correction": "A correction's number.",
        "result": "An imported result's number.",
        "reason": "Why. It is kept with the event, and can be erased.",
        "note": "A remark. It is kept with the event, and can be erased.",
        "action": "Which correction this is.",
        "date": "The day.",
        "amount": "In cents; in Kratzen Rappen, and in Boston fiches.",
        "method": "Cash goes through the box, and a transfer through the bank.",
        "points": "League points, rounded to two decimals.",
        "points_exact": "League points as a whole number or a fraction.",
        "rank": "Equals share a rank. In the standings it is null below the season's `minimum`.",
        "played": "How many boompjes were played.",
        "explanation": "How it was worked out, in the language asked for.",
        "scores": "In seat order.",
        "drawn_out": "The members who sit this round out.",
        "seed": "The same seed gives the same lot. Left out, one is picked.",
        "start_year": "The year in which the season starts.",
        "time_zone": "An IANA time zone, which decides what “today” is.",
        "language": "The club's own language.",
        "public": "Whether results can be read without a token.",
        "label": "What the token is for.",
        "late": "Whether the member signed in after `sign_in_by`, or after a round was drawn.",
        "fourth_round": "Whether the member asks for an extra round.",
        "accept_reason": "Why totals that do not add up are taken as they are. Only the board may.",
        "sat_out": "At a table of five, the member who sits this deal out: the dealer, unless another is named.",
        "namesake": "Needed if another member has the same name.",
        # The rules
        "preset": "The tariff to start from.",
        "deals_per_boompje": "After this many deals a boompje is finished.",
        "place_points": "League points for the first place to the last.",
        "ties": "Equal scores `share` their places' points, or each get the `higher` place's.",
        "cap": "How many of a player's boompjes count, or play days if the season counts by day.",
        "pico_losses": "After losing this many picos on a sheet, a player may bid no more there.",
        "dame_cents": "What a caught dame costs.",
        "tiebreak_deals": "The deals of a tiebreak before sudden death.",
        "seating": "`spread` seats people with those they have met least; `lot` shuffles; `standings` goes by rank.",
        "starts_at": "When a play day starts, on the club's clock.",
        "sign_in_by": "Whoever signs in after this is late.",
        "tariff": "What each contract and penalty is worth.",
        "vragen sol6 sol5 pico abondance miserie troel miserie_op_tafel solo_slim": "This contract's prices.",
        "demande_acceptee demande_seule independance": "This contract's prices.",
        "dame_points": "The score that a caught dame costs: a multiple of 3.",
        "enabled": "Whether this contract is played.",
        "target devoir": "The tricks needed.",
        "made_base": "The value when it is just made.",
        "made_step": "What each overtrick adds.",
        "lost_base": "The value when it is lost, before the tricks short are added.",
        "lost_step": "What each trick short adds.",
        "slam_factor": "Multiplies the value when all 13 tricks are taken.",
        # Games
        "ante": "What each player puts in the pot, in Rappen: a multiple of `rounding`.",
        "pfloisch_limit": "A Pfloisch needs a pot below this, in Rappen. 0 is a table without Pfloisch.",
        "rounding": "The unit of every payout, in Rappen.",
        "ante_when": "Before every deal, or only when the pot holds less than a round of antes.",
        "pot": "In Rappen.",
        "from": "The member who pays.",
    }
)

BY_SCHEMA = OF_FORMS | OF_ANSWERS


def description_of(schema: str, field: str) -> str | None:
    return BY_SCHEMA.get((schema, field)) or _BY_NAME.get(field)


def description_of_parameter(place: str, name: str) -> str | None:
    return _IN_PATH.get(name, f"The {name}'s number.") if place == "path" else _PARAMETERS.get(name)
