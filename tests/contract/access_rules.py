"""Who may go where, as the club was promised. Written apart from the code, which is held to it.

A rule is a method, a regular expression for the address, and who gets in; the first that fits counts.
C is a club, S a season, D a play day, B a boompje, G a game of Kratzen or Boston, and # a parameter.
"""

import re

HOST = {"host"}
BOARD = HOST | {"board"}
KASSIER = BOARD | {"kassier"}
SCORER = BOARD | {"scorer"}
TABLE = SCORER | {"table pass"}
READERS = BOARD | {"kassier", "scorer", "reader"}
BANK = KASSIER | {"reader"}
OWN = READERS | {"member"}  # the member whose account or dispute it is
CARDS = OWN | {"another member", "a player of the game"}
PLAYERS = READERS | {"a player of the game"}
RESULTS = CARDS | {"public"}  # "public" is anyone, once the board has made the club public
ANYONE = {"anyone"}
ANY_TOKEN = {"any token or pass that works"}

API = [
    ("GET", "/health|/openapi.json|/docs(/#)?|/static(/#)?", ANYONE),
    ("GET|POST", "/metrics|/v1/clubs|/v1/restores", HOST),
    ("GET", "C/backup(/status)?", BOARD),
    ("GET", "/v1/me", ANY_TOKEN),
    # The club
    ("POST", "C/(close|reopen)", BOARD),
    ("DELETE", "C", HOST),
    ("GET", "C/members/#/data", BOARD | {"member"}),
    ("GET", "C|C/(seasons|honours|current-season|past-champions)", RESULTS),
    ("GET", "C/(records|members/#/career)", RESULTS),
    ("GET|POST|PUT|PATCH|DELETE", "C/current(/#)?", RESULTS),  # only a redirect
    ("GET", "C/(members(/#|.csv|.xlsx)?|events(/live)?)", READERS),
    ("GET|POST|DELETE", "C/tokens(/#|/#/erase)?", BOARD),
    ("PUT|POST|DELETE", "C/(current-season|put-away-seasons(/#)?|past-champions(/#)?)", BOARD),
    ("POST", "C/(guests|play)", SCORER),
    ("POST|PATCH", "C|C/members(/#|/#/(erase|merge|unmerge))?|C/seasons|S", BOARD),
    # Results
    ("GET", "S/calendar.ics", RESULTS | {"calendar pass"}),
    ("GET", "B", RESULTS | {"table pass"}),
    ("GET", "S", RESULTS | {"table pass", "another table's pass"}),  # for the tariff
    ("GET", "D|D/rounds/#|S/(boompjes|results|standings|members/#|bulletins|bulletins/#|championship)", RESULTS),
    ("GET", "S/(live|seals/#|members/#/movement)", RESULTS),
    ("GET", "S/calendar-link", READERS),
    # A play day
    ("POST|PATCH|DELETE", "S/days|D|D/(cancel|reopen)|D/rounds/#(/redraw|/swaps)?", BOARD),
    ("PUT|DELETE", "S/fixed-tables/#", BOARD),
    ("PUT|DELETE|POST", "D/attendance/#|D/rounds|D/rounds/#/tables|D/close|S/tiebreaks", SCORER),
    ("GET|POST", "B/pass", SCORER),
    ("POST", "B/(deals|penalties|lines|totals|finish|scorekeeper)", TABLE),
    ("POST|DELETE", "S/(bulletins|finish|reopen|tiebreaks/postpone|tiebreaks/forfeits(/#)?)", BOARD),
    # History, which holds remarks and payments
    ("GET", "S/events(/live)?", READERS | {"table pass"}),  # with ?boompje=
    ("POST", "S/events/live-link", READERS | {"table pass", "another table's pass"}),
    ("GET", "(S|G)/(corrections|changes)|B/history|S/log", READERS),
    ("POST", "C/events/live-link", READERS),
    ("GET", "C/streams", READERS),
    ("GET|POST", "S/disputes", CARDS),
    ("GET", "S/disputes/#", OWN),
    ("POST", "(S|G)/corrections|G/table-corrections", SCORER),
    ("POST", "S/disputes/#/(uphold|reject)|(S|G)/events/#/erase", BOARD),
    # Money
    ("GET", "S/(dames|payments|audit|kas|kas/entries/#)|D/collection", READERS),
    ("GET", "S/members/#/(overview|statement(.csv|.xlsx)?|transfer(.svg)?)", OWN),
    ("POST", "S/(payments|payments/batch|refunds|waivers|kas/.+)|B/dames", KASSIER),
    ("GET", "C/bank-account|S/(charges|reminders|yearly-account)", READERS),
    ("GET", "S/bank(/movements/#)?", BANK),
    ("PUT|POST|DELETE", "C/bank-account|S/(charges.*|bank/.+|imports/bank(/#)?|audit/sign-offs)", KASSIER),
    # Games, which are played for money
    ("GET", "C/(totals/)?(kratzen|boston)", CARDS),  # which get only what is their own
    ("GET", "G|G/(lines|ledger.csv|ledger.xlsx|events(/live)?)", PLAYERS),
    ("POST", "G/events/live-link", PLAYERS),
    ("GET", "G/history", READERS),
    ("PATCH", "G", SCORER),
    ("POST|DELETE", "C/(kratzen|boston)|G/(deals|finish|stakes|players(/#)?)", SCORER),
    ("POST|DELETE", "(G|C/totals/(kratzen|boston))/payments(/#)?", SCORER | KASSIER),
    ("POST", "G/reopen", BOARD),
    ("GET", "S/bulletins/#/standings.(html|txt)", RESULTS),
    # Mail
    ("POST", "S/bulletins/#/send", BOARD),
    ("POST", "S/reminders/send", KASSIER),
    # Spreadsheets
    ("GET", "C/deals.csv", RESULTS),
    ("POST", "(C|S)/imports/.+", BOARD),
    ("GET", "S/imports", READERS),
    ("GET", "S/(standings|bulletins/#/standings|prizes|boompjes|lines).(csv|xlsx)", RESULTS),
    ("GET", "S/(dames|statements|kas|workbook).(csv|xlsx)", READERS),
]

PAGES = [
    ("POST", "C/(close|reopen)", BOARD),
    ("POST", "C/delete", HOST),
    ("GET", "C/members/#/data", BOARD | {"member"}),
    ("GET|POST", "S/bulletins/#/mail", BOARD),
    ("GET|POST", "S/kas/reminders/mail", KASSIER),
    ("GET", "C/current/embed|S/(embed|seals|seals/#|bulletins/#/file)", RESULTS),
    ("GET", "S/log", READERS),
    ("GET", "C/deals.csv", RESULTS),
    ("GET|POST", "/|/start/#|/welcome|/sign-in|/sign-out|/language/#|/t(/#)?|/worker.js|/form-token", ANYONE),
    ("GET|POST", "/clubs|/new-club|/backups(/folder)?|/restore", HOST),
    ("GET", "C/backups(/file)?", BOARD),
    ("GET", "C|C/honours|C/current(/#)?|S/(rules|certificates)", RESULTS),
    ("GET", "C/(records|members/#/career)", RESULTS),
    ("GET", "C/(log|members(.csv|.xlsx)?)", READERS),
    ("GET|POST", "C/(current-season|put-away-seasons.*|past-champions.*)", BOARD),
    ("GET|POST", "C/(guests|play)|D/guests|G/table/mend|B/pass", SCORER),
    ("GET|POST", "C/bank-account|S/kas/bank/import", KASSIER),
    ("GET", "S/kas/bank(/movements/#)?", BANK),
    ("POST", "S/kas/bank/movements/#/erase", BOARD),
    ("GET|POST", "C/(settings|new-season|members.*|tokens.*|cards.*)|S/(import|details)", BOARD),
    ("GET", "B", RESULTS | {"table pass"}),
    ("GET", "S|D|D/rounds/#|S/(days|calendar.ics|boompjes|members/#|bulletins/#|championship|files/#)", RESULTS),
    ("GET", "S/members/#/movement", RESULTS),
    ("GET", "C/me|S/(me|me/account|disputes|disputes/new)", CARDS),
    ("GET", "S/disputes/#", OWN),
    ("GET", "S/(kas.*|files|corrections)|B/history", READERS),
    ("POST", "S/kas/.+", KASSIER),
    ("POST", "S/disputes", CARDS),
    ("GET|POST", "S/(disputes|corrections)/.+|B/correct", BOARD),
    ("POST", "D/fives", BOARD),
    ("POST", "B/queue/board", CARDS | {"table pass"}),
    ("GET|POST", "B/(deal|lines/.+|queue|scorekeeper|finish)", TABLE),
    ("GET|POST", "S/(days|bulletins|fixed-tables.*)|D/(move|cancel|reopen)|D/rounds/#/(redraw|swaps|withdraw)", BOARD),
    ("GET|POST", "D/(attendance|close|rounds.*|totals.*)|S/championship/(draw|sheets)", SCORER),
    ("POST", "S/championship/.+", BOARD),
    ("GET", "C/games(/totals/(kratzen|boston))?", CARDS),
    ("GET", "G|G/(lines|rules|ledger.csv|ledger.xlsx)", PLAYERS),
    ("GET|POST", "C/games/(kratzen|boston)|G/(date|deals|finish|table|stakes|join|leave|corrections|lines/.+)", SCORER),
    ("POST", "(G|C/games/totals/(kratzen|boston))/(parts|payments(/#/withdraw)?)", SCORER | KASSIER),
    ("POST", "G/reopen", BOARD),
]

_SHORT = [
    (r"\{[^}]+\}", "#"),
    ("^(/v1)?/clubs/#", "C"),
    ("^C/seasons/#", "S"),
    ("^S/days/#", "D"),
    ("^S/boompjes/#", "B"),
    ("^C/(games/)?(kratzen|boston)/#", "G"),
]


def admitted(rules, method, path):
    """None if no rule is stated."""
    for long, short in _SHORT:
        path = re.sub(long, short, path)
    fitting = (who for methods, pattern, who in rules if method in methods.split("|") and re.fullmatch(pattern, path))
    return next(fitting, None)
