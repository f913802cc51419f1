"""Every write of the API once, in an order in which each succeeds on the demo.

`do(method, path, body, **query)` sends a request and returns its JSON.
"""

from tests.contract.demo import BOSTON, CLUB, KRATZEN, SEASON, club_from_elsewhere

WHY = {"reason": "Verkeerd genoteerd."}
NEXT_SEASON = f"{CLUB}/seasons/2027-2028"
DATE = "2027-10-04"
DAY = f"{NEXT_SEASON}/days/{DATE}"
VRAGEN = {"contract": "vragen", "players": [1, 3], "tricks": 9}


def tour(do):
    for part in (_club, _draw, _sheets, _corrections, _kas, _bank, _title, _imports, _kratzen, _boston):
        part(do)


def mail_tour(do):
    """For a server that has a mail server."""
    do("PATCH", f"{CLUB}/members/2", {"email": "jef@example.org"})
    do("POST", f"{SEASON}/bulletins/1/send", {})
    do("POST", f"{SEASON}/reminders/send", {})


def _club(do):
    do("POST", "/v1/clubs", {"id": "de-aas", "name": "De Aas", "time_zone": "Europe/Zurich"})
    do("POST", "/v1/restores", club_from_elsewhere())
    for step in ("close", "reopen", "close"):
        do("POST", f"/v1/clubs/verhuisd/{step}", WHY)
    do("DELETE", "/v1/clubs/verhuisd")
    do("PATCH", CLUB, {"name": "De Troef", "time_zone": "Europe/Brussels"})
    do("POST", f"{CLUB}/members", {"name": "Nieuw Lid", "number": 40})
    do("PATCH", f"{CLUB}/members/40", {"name": "Oud Lid", "retired": True})
    do("POST", f"{CLUB}/members/40/erase")
    token = do("POST", f"{CLUB}/tokens", {"role": "reader", "label": "Prikbord"})
    do("DELETE", f"{CLUB}/tokens/{token['id']}")
    do("POST", f"{CLUB}/tokens/{token['id']}/erase")
    do("POST", f"{CLUB}/guests", {"name": "Urs"})
    do("POST", f"{CLUB}/play", {"players": ["Nieuwe Vriend", 11, 12, 13]})
    do("PUT", f"{CLUB}/current-season", {"season": "2026-2027"})
    do("POST", f"{CLUB}/put-away-seasons", {"season": "2025-2026"})
    do("DELETE", f"{CLUB}/put-away-seasons/2025-2026")
    do("POST", f"{CLUB}/past-champions", {"start_year": 1998, "name": "Staf"})
    do("DELETE", f"{CLUB}/past-champions/1")
    for stream in (CLUB, SEASON, KRATZEN, BOSTON):
        do("POST", f"{stream}/events/live-link")


def _draw(do):
    rules = {"cap": 30, "place_points": [10, 6, 3, 1], "starts_at": "14:00:00", "tariff": {"pico": {"made": 5}}}
    do("POST", f"{CLUB}/seasons", {"id": "2027-2028", "start_year": 2027, "rules": rules})
    do("PATCH", NEXT_SEASON, {"name": "Jubileum", "venue": "Parochiezaal", "side": False})
    do("POST", f"{NEXT_SEASON}/days", {"date": "2027-10-05"})
    do("PATCH", f"{NEXT_SEASON}/days/2027-10-05", {"date": DATE})
    do("DELETE", f"{NEXT_SEASON}/days/2027-09-27")
    do("PUT", f"{NEXT_SEASON}/fixed-tables/1", {"table": 1})
    do("DELETE", f"{NEXT_SEASON}/fixed-tables/1")
    do("POST", f"{NEXT_SEASON}/days/2027-11-22/rounds", {"tables": [[1, 2, 3, 4]]})
    do("DELETE", f"{NEXT_SEASON}/days/2027-11-22/rounds/1")
    do("POST", f"{NEXT_SEASON}/days/2027-11-22/cancel", WHY)
    do("PUT", f"{DAY}/attendance/1", {"late": False})
    do("DELETE", f"{DAY}/attendance/1")
    do("POST", f"{DAY}/rounds", {"players": [1, 2, 3, 4, 5], "volunteers": [5], "seed": 7, "round": 1})


def _sheets(do):
    drawn = do("POST", f"{DAY}/rounds/1/redraw", {"tables": [[1, 2, 3, 5]], "drawn_out": [4]})
    sheet = f"{NEXT_SEASON}/boompjes/{drawn['boompjes'][0]['number']}"
    do("POST", f"{DAY}/rounds/1/swaps", {"players": [5, 4]})
    added = do("POST", f"{DAY}/rounds/1/tables", {"players": [5, 6, 7, 8]})
    paper = f"{NEXT_SEASON}/boompjes/{added['boompjes'][-1]['number']}"
    do("POST", f"{sheet}/scorekeeper", {"member": 3})
    do("POST", f"{sheet}/deals", VRAGEN | {"deal": 1})
    do("POST", f"{sheet}/deals", {"contract": "abondance", "bid": 10, "lost": [4]})
    do("POST", f"{sheet}/deals", {"contract": "dames", "caught": [{"member": 2, "dames": 4}]})
    do("POST", f"{sheet}/deals", {"contract": "sol5", "players": [1], "tricks": 6})
    do("POST", f"{sheet}/penalties", {"kind": "other_fault", "players": [2], "during": "troel", "note": "Voorgezegd."})
    do("POST", f"{sheet}/lines", {"lines": [{"key": "a1", "entry": VRAGEN}]})
    do("POST", f"{sheet}/pass")
    do("POST", f"{sheet}/finish", WHY)
    do("POST", f"{paper}/dames", {"dames": [0, 3, 1, 0]})
    do("POST", f"{paper}/totals", {"scores": [12, -4, -8, 0], "dames": [0, 3, 1, 0]})
    do("POST", f"{DAY}/close")
    do("POST", f"{DAY}/reopen", WHY)
    do("POST", f"{NEXT_SEASON}/bulletins", {"through": DATE})


def _corrections(do):
    penalty = {"kind": "troel_unannounced", "players": [2]}
    sheet, paper = (one["number"] for one in do("GET", f"{NEXT_SEASON}/boompjes", status="finished")["boompjes"])
    for correction in (
        {"action": "replace_line", "boompje": sheet, "line": 1, "entry": VRAGEN | {"tricks": 10}},
        {"action": "insert_line", "boompje": sheet, "entry": penalty, "before": 2},
        {"action": "undo", "correction": 2},
        {"action": "void_line", "boompje": sheet, "line": 2},
        {"action": "replace_totals", "boompje": paper, "scores": [14, -6, -8, 0], "dames": [0, 4, 0, 0]},
        {"action": "replace_player", "boompje": paper, "member": 8, "by": 9},
        {"action": "void_boompje", "boompje": paper},
        {"action": "restore_boompje", "boompje": paper},
        {"action": "mend_draw_outs", "date": DATE, "round": 1, "drawn_out": [10]},
        {"action": "mend_guest", "member": 9, "guest": True},
        {"action": "amend_rules", "rules": {"dame_cents": 25, "deals_per_boompje": 12, "tiebreak_deals": 4}},
    ):
        do("POST", f"{NEXT_SEASON}/corrections", correction | WHY)
    do("POST", f"{NEXT_SEASON}/disputes", {"boompje": sheet, "line": 1, "member": 1} | WHY)
    do("POST", f"{NEXT_SEASON}/disputes/1/reject", WHY)
    raised = do("POST", f"{NEXT_SEASON}/disputes", {"boompje": sheet} | WHY)
    mend = {"action": "insert_line", "boompje": sheet, "entry": penalty} | WHY
    do("POST", f"{NEXT_SEASON}/disputes/2/uphold", {"corrections": [mend]} | WHY)
    do("POST", f"{NEXT_SEASON}/events/{raised['position']}/erase")


def _kas(do):
    dated = {"date": DATE}
    do("POST", f"{CLUB}/seasons", {"id": "2028-2029", "start_year": 2028})
    do("POST", f"{NEXT_SEASON}/kas/opening", {"cash": 5000, "bank": 20000} | dated)
    do("POST", f"{NEXT_SEASON}/payments", {"member": 2, "amount": 200, "note": "Rond bedrag."} | dated)
    do("POST", f"{NEXT_SEASON}/payments/batch", {"payments": [{"member": 6, "amount": 20}]} | dated)
    do("POST", f"{NEXT_SEASON}/refunds", {"member": 2, "amount": 100} | dated)
    do("POST", f"{NEXT_SEASON}/waivers", {"member": 6, "amount": 20} | WHY | dated)
    do("POST", f"{NEXT_SEASON}/kas/income", {"amount": 1500, "description": "Tombola"} | dated)
    do("POST", f"{NEXT_SEASON}/kas/expenses", {"amount": 900, "description": "Kaarten"} | dated)
    do("POST", f"{NEXT_SEASON}/kas/moves", {"amount": 1000, "to": "bank"} | dated)
    do("POST", f"{NEXT_SEASON}/kas/entries/2/reverse", WHY | dated)
    do("POST", f"{NEXT_SEASON}/kas/counts", {"counted": 4500} | dated)
    published = do("POST", f"{SEASON}/bulletins", {})
    do("GET", f"{SEASON}/seals/{published['hash']}")


def _bank(do):
    dated, bank = {"date": DATE}, f"{NEXT_SEASON}/bank"
    do("PUT", f"{CLUB}/bank-account", {"iban": "BE68 5390 0754 7034", "holder": "De Troef"})
    charged = do(
        "POST", f"{NEXT_SEASON}/charges", {"members": [1, 2], "amount": 1500, "description": "Lidgeld"} | dated
    )
    do("POST", f"{NEXT_SEASON}/charges/{charged['entries'][0]['entry']}/reverse", WHY)
    do("GET", f"{NEXT_SEASON}/members/2/transfer.svg")
    statement = b"Datum;Bedrag\n04/10/2027;10,00\n05/10/2027;-2,50\n"
    imported = do("POST", f"{NEXT_SEASON}/imports/bank", statement, accept="account_unchecked")
    entries = do("GET", f"{bank}/movements/{imported['movements'][0]['movement']}")["entries"]
    do("POST", f"{bank}/movements/1/reopen")
    do("POST", f"{bank}/movements/1/set-aside", WHY)
    do("POST", f"{bank}/movements/1/reopen")
    do("POST", f"{bank}/movements/1/match", {"entries": entries})
    do("POST", f"{bank}/movements/2/book", {"description": "Bankkosten", "category": "Bank"})
    do("POST", f"{bank}/balances", {"balance": 20750, "date": "2027-10-05"})
    do("DELETE", f"{bank}/balances/2027-10-05")
    do("POST", f"{NEXT_SEASON}/audit/sign-offs", {"auditors": "Jef en Maria", "remark": "Nagezien."})
    wrong = do("POST", f"{NEXT_SEASON}/imports/bank", b"Datum;Bedrag\n06/10/2027;-7,77\n", accept="account_unchecked")
    do("DELETE", f"{NEXT_SEASON}/imports/bank/{wrong['import']}")


def _title(do):
    """The winners of the two tables are level."""
    contender = do("POST", f"{NEXT_SEASON}/finish", {})["contenders"][0]
    do("POST", f"{NEXT_SEASON}/tiebreaks/postpone", {"date": "2028-08-28"})
    do("POST", f"{NEXT_SEASON}/tiebreaks/forfeits", {"member": contender} | WHY)
    do("DELETE", f"{NEXT_SEASON}/tiebreaks/forfeits/{contender}")
    do("POST", f"{NEXT_SEASON}/tiebreaks", {"volunteers": [11, 12], "seed": 1})
    do("POST", f"{NEXT_SEASON}/reopen", WHY)


def _imports(do):
    rows = "".join(f"25/09/2028;1;1;{member};{score};1\n" for member, score in ((1, 12), (2, -4), (3, -8), (4, 0)))
    sheets = f"datum;ronde;tafel;nummer;score;dames\n{rows}".encode()
    do("POST", f"{CLUB}/imports/members", "nummer;naam\n50;Noël Baert\n".encode())
    season = f"{CLUB}/seasons/2028-2029"
    imported = do("POST", f"{season}/imports/sheets", sheets, dames="paid")
    do("POST", f"{CLUB}/members/4/merge", {"into": 50, "reason": "Twee keer op de lijst."}, dry_run=True)
    do("POST", f"{CLUB}/members/50/merge", {"into": 4, "reason": "Twee keer op de lijst."})
    do("POST", f"{CLUB}/members/50/unmerge", {"reason": "Toch twee personen."})
    do("GET", f"{season}/imports")
    do("POST", f"{season}/corrections", {"action": "undo_import", "position": imported["position"], "reason": "Fout."})


def _kratzen(do):
    played = {"outcome": "played", "kratzer": 2, "won": [2, 4], "lost": [9]}
    do("POST", f"{CLUB}/kratzen", {"id": "montag", "players": [1, 2, 3], "rules": {"ante": 50, "rounding": 10}})
    do("POST", f"{KRATZEN}/stakes", {"ante": 200, "pfloisch_limit": 1000})
    do("POST", f"{KRATZEN}/players", {"member": 5, "seat": 2})
    do("POST", f"{KRATZEN}/deals", played | {"dealer": 4})
    do("DELETE", f"{KRATZEN}/players/5")
    do("POST", f"{KRATZEN}/corrections", {"action": "insert_line", "entry": played, "before": 2} | WHY)
    do("POST", f"{KRATZEN}/table-corrections", {"first_line": 1, "ante": 200} | WHY)
    _settle(do, KRATZEN, payment=1)
    do("POST", f"{KRATZEN}/reopen", WHY)


def _boston(do):
    deal = {"contract": "independance", "players": [14], "tricks": 13, "couleur": "belle"}
    do("POST", f"{CLUB}/boston", {"id": "lundi", "players": [1, 2, 3, 4], "rules": {"belle": 2}})
    do("POST", f"{BOSTON}/reopen", WHY)
    do("POST", f"{BOSTON}/deals", deal)
    do("POST", f"{BOSTON}/corrections", {"action": "replace_line", "line": 1, "entry": deal} | WHY)
    _settle(do, BOSTON, payment=2)


def _settle(do, game, payment):
    transfer = do("POST", f"{game}/finish", {})["transfers"][0]
    do("POST", f"{game}/payments", {name: transfer[name] for name in ("from", "to", "amount")})
    do("DELETE", f"{game}/payments/{payment}")
    do("PATCH", game, {"date": "2026-09-25"})
    totals = game.rpartition("/")[0].replace(CLUB, f"{CLUB}/totals")
    paid = do("POST", f"{totals}/payments", do("GET", totals)["transfers"][0])["paid"]
    do("DELETE", f"{totals}/payments/{paid[-1]['payment']}")
    do("POST", f"{game}/events/1/erase")
