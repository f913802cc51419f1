"""What the parameters in addresses and headers mean. A name means the same on every route."""

from service.core.paging import LARGEST_PAGE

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
    "bulletin": "The bulletin to count from. Left out: the last one of an earlier day, as the arrows do.",
    "until_bulletin": "The bulletin to end at. Left out: the standings as they count today.",
    "date": "The play day.",
    "columns": "What a file's columns mean, as in `Wie=name;C=ignore`.",
    "names": "Which member a name in the file means, as in `Jef Peeters=12`.",
    "date_order": "Whether the file's dates have the day or the month first.",
    "boompjes_a_day": "How many boompjes a day's total stands for.",
    "member": "Only those that concern this member.",
    "boompje": "Only those of this boompje.",
    "season": "Only those of the season with this id.",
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

PARAMETER_BOUNDS: dict[str, dict[str, int | str]] = {
    "limit": {"minimum": 1, "maximum": LARGEST_PAGE},
    "Idempotency-Key": {"pattern": "^[ -~]{1,255}$"},
}


def description_of_parameter(place: str, name: str) -> str | None:
    return _IN_PATH.get(name, f"The {name}'s number.") if place == "path" else _PARAMETERS.get(name)
