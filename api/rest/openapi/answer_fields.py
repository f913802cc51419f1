"""What the fields of the main answers mean."""

from api.rest.openapi.tables import by_schema

OF_ANSWERS = by_schema(
    {
        "Problem": {
            "type title status": "As in RFC 9457. Go by `code`.",
            "field": "The field or parameter at fault.",
            "problems": "For a file: all that is wrong in it, with row and column.",
            "warnings": "For `needs_confirmation`: all of the write's warnings. Those that block need `accept`.",
        },
        "Problem WarningView FileProblem Finding": {
            "code": "Stable, for a program to act on.",
            "detail": "For a person, in the language asked for.",
        },
        "Me": {
            "club": "The club's id, or null for the host.",
            "member": "The member whose own token this is, or null.",
            "season": "The one season that a pass reaches.",
            "boompje": "The one boompje that a table pass reaches.",
        },
        "Link LiveLink": {"token": "The pass.", "path": "The address that it opens."},
        "LiveLink": {"expires_at": "When the feed ends, and a new address is needed."},
        "IssuedToken": {"token": "The secret. It is shown only once."},
        "MemberView": {
            "number": "Never reused or shifted.",
            "erased": "Whether the name was erased.",
            "merged_into": "The member whom this number was merged into, or null.",
            "display_name": "The name, with the number behind it if another member has the same.",
        },
        "KratzenLedger BostonLedger GameSummary": {"name": "The name that the game was given, or else its id."},
        "MemberView MergeEffect": {"short_name": "For a narrow column. No other member of the club has it."},
        "SeasonView": {"rules": "All rules, as they stand.", "days": "The play days, in order."},
        "DayView": {"attendance": "Those who signed in.", "bulletin": "The bulletin that closed the day."},
        "RoundView": {"boompjes": "One for each table.", "waiting": "Those who could start a new table."},
        "BoompjeView TableView": {
            "number": "The boompje's number in the season.",
            "status": "Only a finished boompje counts in the standings.",
            "scorekeeper": "The member who keeps the score.",
        },
        "BoompjeView": {
            "round": "The round of the day, or null for a tiebreak.",
            "seats": "The players in seat order, with their totals.",
            "lines": "The deals and penalties in force, in order.",
            "totals": "Totals from a paper sheet, which count in place of the lines.",
            "deals": "How many deals were played.",
            "deals_to_play": "How many deals the boompje has in all.",
            "next_deal": "The next deal's number, or null if the boompje takes none.",
            "next_dealer": "Who deals next, or null if the boompje takes no deal.",
            "barred_from_pico": "The members who have lost too many picos on this sheet.",
            "barred": "By contract, the members who have lost it too often on this sheet.",
            "next_counts_double": "Whether a pass has doubled the next deal.",
            "noted_dames": "The dames that the kassier noted before the sheet came in, in seat order.",
            "finish_reason": "Why it was finished early.",
            "day_closed": "Whether its day is closed.",
            "tiebreak": "Null for a league boompje.",
        },
        "SeatView": {
            "score": "The total so far.",
            "place": "Null until the boompje is finished, as the points are.",
            "counted": "Whether this boompje counts in the player's standing.",
        },
        "LineView": {"entry": "As a client would send it, so that it can be edited and sent back as a correction."},
        "StandingsView": {
            "standings": "Best first.",
            "guests": "They are not ranked.",
            "days": "The play days that it covers.",
            "through": "The last day that counts, if one was asked for.",
            "since": "The first day of a period's ranking, if one was asked for.",
            "counting": "What the rows are ranked by, and which boompjes count.",
            "status": "Whether the title is decided. A period's ranking is always `running`.",
            "champions": "Empty until the title is decided. Several where it is shared.",
        },
        "RankedRow StandingRow": {
            "counted": "How many of the boompjes count.",
            "value": "What the row is ranked by, to two decimals: points, card score or average.",
            "value_exact": "The same as a whole number or a fraction. Ranking uses this.",
            "movement": "The places gained since the last bulletin of an earlier day, or null for who was not on it.",
            "final_place": "The place after the title was settled. Null until then.",
        },
        "StandingRow": {
            "per_day": "The points that count, by play day.",
            "places": "How often first, second and so on, in the boompjes that count.",
            "score": "The scores of the boompjes that count, added up.",
            "left": "The boompjes or days that the cap has room for. Without a cap, the rounds still to come.",
            "dropped_per_day": "What does not count, by play day.",
            "draw_outs": "How often the player was drawn out.",
        },
        "ChampionshipView Prizes": {
            "contenders": "Those who share the lead and must play a tiebreak.",
            "champion": "Null while the lead is shared.",
            "damesvangers": "Those who caught the most dames.",
        },
        "AccountView DamesView": {
            "charged": "What the dames cost, in cents.",
            "paid refunded waived": "In cents.",
            "carried_in": "From the season before, in cents.",
            "carried_out": "To the next season, in cents.",
        },
        "AccountView": {"fees": "All charges other than dames, in cents."},
        "AccountView DamesView Statement QueueRow": {"owed": "In cents. Below zero it is credit."},
        "GameBalance": {
            "balance": "Won or lost so far.",
            "outstanding": "The balance less what has been settled.",
            "seat": "Null for someone who has left.",
        },
    }
)
