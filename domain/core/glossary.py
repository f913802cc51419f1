"""The fields that mean the same in every form and answer."""

import datetime as dt
from typing import Annotated

from domain.core.facts import MAX_NAME, MAX_REMARK, SLUG, Form
from domain.core.fields import about, stated

A_NAME = stated(minLength=1, maxLength=MAX_NAME)
UP_TO_A_NAME = stated(maxLength=MAX_NAME)
A_REMARK = stated(maxLength=MAX_REMARK)

# The log
Position = Annotated[
    int, about("The number of an event in its log; in an answer, the last one. `read_at` and `as_of` take it.", 412)
]
Hash = Annotated[str, about("The SHA-256 that seals the log up to this position.")]
RecordedAt = Annotated[dt.datetime, about("When it was stored.")]
ACTOR = about("Who stored it.")
Next = Annotated[int, about("The `after` for the next page, or null on the last.")]
Correction = Annotated[int, about("A correction's number.")]
Reason = Annotated[str, about("Why. It is kept with the event, and can be erased.", "Verkeerd geteld."), A_REMARK]
Note = Annotated[str, about("A remark. It is kept with the event, and can be erased."), A_REMARK]
NEW_ENTRY = about("What the line is to say.")
OWN_RULES = about("Only the rules that are to differ.")

# A club and its members
NewId = Annotated[str, about("Its name in addresses, which you choose."), stated(pattern=f"^{SLUG.pattern}$")]
NewName = Annotated[str, about("It is stored in NFC, with single spaces."), A_NAME]
TimeZone = Annotated[str, about("An IANA time zone, which decides what “today” is.", "Europe/Brussels")]
LANGUAGE = about("The club's own language.")
Public = Annotated[bool, about("Whether results can be read without a token.")]
ROLE = about("Decides what the token may do.")
TokenLabel = Annotated[str, about("What the token is for.", "Prikbord"), stated(maxLength=MAX_NAME)]
Member = Annotated[int, about("A member's number.", 3)]
Name = Annotated[str, about("Today's name, or null if it was erased.", "An Peeters")]
ShortName = Annotated[str, about("For a narrow column. No other member of the club has it.")]
Email = Annotated[
    str | None, about("The e-mail address. Only the board, the kassier and that member read it.", "an@example.org")
]
Namesake = Annotated[bool, about("Needed if another member has the same name.")]
Guest = Annotated[bool, about("A guest plays along, but is not ranked.")]
Retired = Annotated[bool, about("Whether the member has left the club.")]

# Seasons and play days
SeasonName = Annotated[str, about("What people call the season. Without one, it goes by its id."), UP_TO_A_NAME]
Venue = Annotated[str, about("Where it is played.", "Café ’t Hoekske"), UP_TO_A_NAME]
Side = Annotated[bool, about("A side event leaves the league its place, and its winner is no champion.")]
StartYear = Annotated[int, about("The year in which the season starts.", 2026)]
Date = Annotated[dt.date, about("The day.", "2026-09-28")]
Late = Annotated[bool, about("Whether the member signed in after `sign_in_by`, or after a round was drawn.")]
Round = Annotated[int, about("The round of the day, from 1.", 1)]
Table = Annotated[int, about("The table's number in its round.", 1)]
Seated = Annotated[tuple[int, ...], about("Members, in seat order.")]
DRAWN_OUT = about("The members who sit this round out.")
Seed = Annotated[int, about("The same seed gives the same lot. Left out, one is picked.")]

# Sheets
Boompje = Annotated[int, about("A boompje's number in the season.", 7)]
Line = Annotated[int, about("A line's number, which stays the same through corrections.", 1)]
Deal = Annotated[int, about("Which deal this is, from 1.", 1)]
ExpectedDeal = Annotated[int, about("The number that you believe this deal has. If another is next: 409.", 1)]
Tricks = Annotated[int, about("The tricks that the declarers took together.")]
Dealer = Annotated[int, about("The member who deals.", 3)]
SatOut = Annotated[
    int, about("At a table of five, the member who sits this deal out: the dealer, unless another is named.")
]
Scores = Annotated[tuple[int, ...], about("In seat order.", [3, -3, 3, -3])]
Dames = Annotated[int, about("How many dames were caught.")]
DamesBySeat = Annotated[tuple[int, ...], about("The dames caught, in seat order.", [0, 3, 1, 0])]
Explanation = Annotated[
    str, about("How it was worked out, in the language asked for.", "8 tricks needed, 9 taken: 2 + 1 overtrick")
]

# Standings
Result = Annotated[int, about("An imported result's number.")]
Points = Annotated[float, about("League points, rounded to two decimals.", 6.33)]
PointsExact = Annotated[str, about("League points as a whole number or a fraction.", "19/3")]
Rank = Annotated[int, about("Equals share a rank. In the standings it is null below the season's `minimum`.", 1)]
Cap = Annotated[int, about("How many of a player's boompjes count, or play days if the season counts by day.")]
Played = Annotated[int, about("How many boompjes were played.")]

# Money
Amount = Annotated[int, about("In cents; in Kratzen Rappen, and in Boston fiches.", 80)]
Cents = Annotated[int, about("In cents.")]
Owed = Annotated[int, about("In cents. Below zero it is credit.")]
METHOD = about("Cash goes through the box, and a transfer through the bank.")
Description = Annotated[str, about("What it is for.", "Nieuwe kaarten"), A_REMARK]
Category = Annotated[str, about("The heading that it goes under in the yearly account.")]

# Kratzen and Boston
NewGameName = Annotated[str, about("What people call the game. Left out, it goes by its id."), A_NAME]
NewGameDate = Annotated[dt.date, about("The day on which it is played. Left out: today.", "2026-10-02")]
GameDate = Annotated[dt.date, about("The date that the game was given, or else the day it was started.", "2026-10-02")]
GameName = Annotated[str, about("The name that the game was given, or else its id.")]
Ante = Annotated[int, about("What each player puts in the pot, in Rappen: a multiple of `rounding`.")]
PfloischLimit = Annotated[int, about("A Pfloisch needs a pot below this, in Rappen. 0 is a table without Pfloisch.")]
Pot = Annotated[int, about("In Rappen.")]
Payer = Annotated[int, about("The member who pays.")]
Payee = Annotated[int, about("The member who is paid.")]

# Problems and warnings
Code = Annotated[str, about("Stable, for a program to act on.")]
Detail = Annotated[str, about("For a person, in the language asked for.")]


class ReasonForm(Form, frozen=True):
    reason: Reason
