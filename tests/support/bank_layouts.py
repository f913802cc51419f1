"""One account's movements, written as any bank might: in a format and a layout that a seeded `Random` picks."""

import datetime as dt
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from tests.http.imports.files import as_csv, as_xlsx
from tests.support.bank_files import IBAN, Move, coda, euros

FORMATS = ("csv", "xlsx", "coda", "camt", "mt940")
PAYERS = {
    "René Peeters": "BE71096123456769",
    "Anna Claes": "BE40999000445563",
    "Zaal De Kring": "NL45TEST0000445566",
    "Verbruggen-Tielemans": "DE69999999990000445566",
}

_HEADINGS = {
    "date": ["Boekingsdatum", "Boekdatum", "Datum", "Buchungstag", "Buchung", "Date comptable", "Booking date"],
    "value_date": ["Valutadatum", "Valuta", "Wertstellung", "Date valeur"],
    "amount": ["Bedrag", "Bedrag (EUR)", "Betrag in EUR", "Umsatz", "Montant", "Amount"],
    "debit": ["Debet", "Soll", "Lastschrift in EUR", "Débit"],
    "credit": ["Credit", "Haben", "Gutschrift in EUR", "Crédit"],
    "direction": ["Af Bij", "Soll/Haben", "", "Code"],
    "balance": ["Saldo", "Saldo na mutatie", "Solde", "Balance"],
    "name": ["Naam tegenpartij", "Naam / Omschrijving", "Auftraggeber/Empfänger", "Nom contrepartie"],
    "account": ["Tegenrekening", "Rekening tegenpartij", "Kontonummer", "IBAN"],
    "message": ["Mededeling", "Verwendungszweck", "Communication", "Omschrijving", "Avisierungstext"],
    "own": ["Rekeningnummer", "Auftragskonto", "IBAN/BBAN"],
    "status": ["Status", "Info"],
}


class Written(NamedTuple):
    content: bytes
    format: str
    has_balances: bool


def sample(name):
    """The files in samples/ are made up, in layouts that are ascribed to the banks."""
    return (Path(__file__).parent / "samples" / name).read_bytes()


def random_moves(rng, count, first=dt.date(2026, 9, 14)):
    """Oldest first, with equal ones among them."""
    moves, day = [], first
    for number in range(1, count + 1):
        day += dt.timedelta(rng.choice([0, 0, 1, 3, 9]))
        amount = rng.choice([1500, 1500, 60, -4000, -125_000, rng.randint(1, 300_000), -rng.randint(1, 9999)])
        name, base = rng.choice(list(PAYERS)), rng.randrange(10**9, 10**10)
        said = rng.choice(["", "lidgeld", "saldo", "Huur; zaal, okt", "dames & <koffie>", None])
        reference = f"{base}{base % 97 or 97:02}" if said is None else ""
        moves.append(Move(day, amount, name, said or "", reference, PAYERS[name], number))
    return moves


def write(rng, moves, opening=0, iban=IBAN, format=None):
    """`moves` are oldest first, and at least one. The file names its account, and needs no choice of columns."""
    format = format or rng.choice(FORMATS)
    if format in ("csv", "xlsx"):
        return _list(rng, moves, opening, iban, format)
    cut = rng.randint(0, len(moves) - 1)
    parts = [(moves[:cut], opening), (moves[cut:], opening + sum(move.amount for move in moves[:cut]))]
    statements = [(some, balance) for some, balance in parts if some]
    if format == "coda":
        return Written(b"".join(coda(*one, iban) for one in statements), format, True)
    return Written((camt if format == "camt" else mt940)(rng, statements, iban), format, True)


def _list(rng, moves, opening, iban, format):
    money = rng.choice([["amount"], ["amount", "direction"], ["debit", "credit"]])
    balances = rng.choice(["column", "daily", "rows", None])
    columns = ["date", "name", "account", "message", *money, *["balance"] * (balances in ("column", "daily"))]
    columns += [one for one in ("value_date", "own", "status") if rng.random() < 0.5]
    rng.shuffle(columns)
    out, into = rng.choice([("S", "H"), ("D", "K"), ("Af", "Bij"), ("D", "C"), ("Debit", "Credit")])
    date_format = rng.choice(["%d/%m/%Y", "%d.%m.%y", "%Y-%m-%d", "%Y%m%d", "%d-%m-%Y"])
    # With commas between its cells, such a file is asked whether it has the month first.
    separator, debit_sign = rng.choice(";\t" if "/" in date_format else ";\t,"), rng.choice([1, -1])
    figure = rng.choice([euros, _with_point, lambda cents: f"{euros(cents)} €", _grouped])
    if format == "xlsx":
        figure = lambda cents: cents / 100  # noqa: E731

    def line(day, cents, **cells):
        if cents is not None:
            cells["amount"] = figure(abs(cents) if "direction" in money else cents)
            cells["direction"] = out if cents < 0 else into
            cells["debit" if cents < 0 else "credit"] = figure(cents * debit_sign if cents < 0 else cents)
        for column, date in (("date", day), ("value_date", day - dt.timedelta(rng.randint(0, 2)))):
            cells[column] = date if format == "xlsx" else date.strftime(date_format)
        return [{"own": iban, **cells}.get(column, "") for column in columns]

    rows, after = [], list(accumulate((move.amount for move in moves), initial=opening))
    for index, move in enumerate(moves, 1):
        ends_day = index == len(moves) or moves[index].date != move.date
        balance = figure(after[index]) if balances == "column" or ends_day else ""
        said = {"name": move.name, "account": move.account, "message": move.structured() or move.message}
        rows.append(line(move.date, move.amount, balance=balance, status="Umsatz gebucht", **said))
    last = moves[-1].date
    if "status" in columns:
        rows.append(line(last, -777, status="Umsatz vorgemerkt"))
    if rng.random() < 0.3:
        rows.insert(rng.randint(0, len(rows)), line(last, None, message="Onze tarieven wijzigen"))
    rows = rows[:: rng.choice([1, -1])]
    if balances == "rows":
        rows += [line(moves[0].date, opening, message="Anfangssaldo"), line(last, after[-1], message="Endsaldo")]
    above = [["Umsatzanzeige"], ["IBAN", iban], []] if "own" not in columns or rng.random() < 0.3 else []
    rows = [*above, [rng.choice(_HEADINGS[column]) for column in columns], *rows]
    content = as_xlsx(rows) if format == "xlsx" else as_csv(rows, separator)
    return Written(content, format, balances is not None)


def _with_point(cents):
    return euros(cents).replace(",", ".")


def _grouped(cents):
    return f"{'-' if cents < 0 else '+'}{abs(cents) // 100:_},{abs(cents) % 100:02}".replace("_", ".")


def camt(rng, statements, iban=IBAN):
    """`statements` are pairs of movements and the balance before them."""
    version = rng.choice([2, 8])

    def nested(path, inner):
        return "".join([*(f"<{tag}>" for tag in path.split()), inner, *(f"</{tag}>" for tag in path.split()[::-1])])

    def signed(cents):
        return f'<Amt Ccy="EUR">{_with_point(abs(cents))}</Amt>' + nested("CdtDbtInd", "DBIT" if cents < 0 else "CRDT")

    def balance(code, cents, day):
        return nested("Bal", nested("Tp CdOrPrtry Cd", code) + signed(cents) + nested("Dt Dt", str(day)))

    def entry(move, status="BOOK"):
        role = "Dbtr" if move.amount > 0 else "Cdtr"
        party = nested(f"{role} {'Pty' * (version > 2)} Nm", escape(move.name)) + nested(
            f"{role}Acct Id IBAN", move.account
        )
        said = nested("Strd CdtrRefInf Ref", move.digits) if move.digits else nested("Ustrd", escape(move.message))
        head = (
            signed(move.amount)
            + nested("Sts Cd" if version > 2 else "Sts", status)
            + nested("BookgDt Dt", str(move.date))
        )
        number = nested("AcctSvcrRef", f"REF{move.number}") if move.number else ""
        return nested(
            "Ntry", head + number + nested("NtryDtls TxDtls", nested("RltdPties", party) + nested("RmtInf", said))
        )

    def statement(moves, opening):
        closing = opening + sum(move.amount for move in moves)
        balances = balance(rng.choice(["OPBD", "PRCD"]), opening, moves[0].date) + balance(
            "CLBD", closing, moves[-1].date
        )
        entries = "\n".join([*map(entry, moves), entry(Move(moves[-1].date, -777), "PDNG")])
        return nested("Stmt", nested("Acct Id IBAN", iban) + balances + entries)

    body = nested("BkToCstmrStmt", "".join(statement(*one) for one in statements))
    namespace = f"urn:iso:std:iso:20022:tech:xsd:camt.053.001.0{version}"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="{namespace}">{body}</Document>'.encode()


def mt940(rng, statements, iban=IBAN):
    described = rng.choice(
        [
            "/TRTP/SEPA OVERBOEKING/IBAN/{0.account}/NAME/{0.name}/REMI/{1}",
            "/CNTP/{0.account}/TESTNL2U/{0.name}///REMI/USTD//{1}/",
            "166?20SVWZ+{1}?30TESTDEFF?31{0.account}?32{0.name}",
        ]
    )

    def signed(cents, between=""):
        return f"{'D' if cents < 0 else 'C'}{between}{euros(abs(cents))}"

    lines = rng.choice([[], [":940:"]])
    for moves, opening in statements:
        lines += [":20:PROEF", f":25:{iban}{rng.choice(['', 'EUR'])}", ":28C:1"]
        lines.append(":60F:" + signed(opening, f"{moves[0].date:%y%m%d}EUR"))
        for move in moves:
            text = ":86:" + described.format(move, move.structured() or move.message)
            lines.append(f":61:{move.date - dt.timedelta(1):%y%m%d}{move.date:%m%d}{signed(move.amount)}NTRFNONREF")
            # A line ends after 65 letters, also within a word.
            wrap = len(text) if " " in text[64:66] else 65
            lines += filter(None, [text[:wrap], text[wrap:]])
        lines += [":62F:" + signed(opening + sum(move.amount for move in moves), f"{moves[-1].date:%y%m%d}EUR"), "-"]
    return "\r\n".join([*lines, ""]).encode()
