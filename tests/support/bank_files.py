"""Made-up files as three banks and CODA write them. Each builder takes movements oldest first."""

import datetime as dt
from itertools import accumulate
from typing import NamedTuple

IBAN = "BE68539007547034"
PAYER = "BE71096123456769"


class Move(NamedTuple):
    date: dt.date
    amount: int  # cents
    name: str = ""
    message: str = ""
    reference: str = ""  # 12 digits, or as +++123/4567/89002+++
    account: str = PAYER
    number: int | None = None  # the bank's own; without it the movement is on no statement yet
    refused: bool = False  # only BNP Paribas Fortis lists those

    @property
    def digits(self):
        return "".join(filter(str.isdigit, self.reference))

    def structured(self, mark="+++"):
        return self.digits and f"{mark}{self.digits[:3]}/{self.digits[3:7]}/{self.digits[7:]}{mark}"


def euros(cents):
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100},{abs(cents) % 100:02}"


def _spaced(iban):
    return " ".join(iban[start : start + 4] for start in range(0, len(iban), 4))


def _file(lines, line_end, encoding):
    return "".join(";".join(map(str, cells)) + line_end for cells in lines).encode(encoding)


def kbc(moves, opening=0, iban=IBAN, currency="EUR"):
    headings = (
        "Rekeningnummer;Rubrieknaam;Naam;Munt;Afschriftnummer;Datum;Omschrijving;Valuta;Bedrag;Saldo;credit;debet;"
        "rekeningnummer tegenpartij;BIC tegenpartij;Naam tegenpartij;Adres tegenpartij;gestructureerde mededeling;"
        "Vrije mededeling"
    )
    rows = []
    for move, moved in zip(moves, accumulate(move.amount for move in moves), strict=True):
        day, amount = f"{move.date:%d/%m/%Y}", euros(move.amount)
        own = [iban, " " * 20, "DE TROEF", currency, f"  0{move.date:%Y%j}", day, "EUROPESE OVERSCHRIJVING", day]
        money = [amount, euros(opening + moved), *((amount, " " * 8) if move.amount > 0 else (" " * 8, amount))]
        other = [_spaced(move.account), "GKCCBEBB", move.name.ljust(40), "", move.structured("***"), move.message]
        rows.append(own + money + other)
    return _file([[headings], *rows[::-1]], "\r", "cp1252")


def belfius(moves, opening=0, iban=IBAN, currency="EUR", balance_on=None):
    closing = opening + sum(move.amount for move in moves)
    whole, cents = euros(closing).split(",")
    filters = ["Boekingsdatum vanaf", "Boekingsdatum tot en met", "Bedrag vanaf", "Bedrag tot en met"]
    filters += ["Rekeninguittrekselnummer vanaf", "Rekeninguittrekselnummer tot en met", "Mededeling"]
    filters += ["Naam tegenpartij bevat", "Rekening tegenpartij"]
    above = [
        *([label, ""] for label in filters),
        ["Laatste saldo", f"{'-' * (closing < 0)}{abs(int(whole)):_},{cents} {currency}".replace("_", ".")],
        ["Datum/uur van het laatste saldo", f"{balance_on or moves[-1].date:%d/%m/%Y} 18:02:11"],
        ["", ""],
    ]
    headings = (
        "Rekening;Boekingsdatum;Rekeninguittrekselnummer;Transactienummer;Rekening tegenpartij;Naam tegenpartij bevat;"
        "Straat en nummer;Postcode en plaats;Transactie;Valutadatum;Bedrag;Devies;BIC;Landcode;Mededelingen"
    )
    rows = []
    for move in moves:
        day, message = f"{move.date:%d/%m/%Y}", move.structured() or move.message
        numbers = [f"{move.date.month:05}", move.number] if move.number else ["", ""]
        other = [_spaced(move.account), move.name, "Dorp 1", "9000 GENT", f"STORTING VAN {move.name} {message}"]
        rows.append([_spaced(iban), day, *numbers, *other, day, euros(move.amount), currency, "", "BE", message])
    return _file([*above, [headings], *rows[::-1]], "\r\n", "latin-1")


def bnp(moves, opening=0, iban=IBAN, currency="EUR"):
    """It gives no balance, so `opening` does not show."""
    headings = (
        "Volgnummer;Uitvoeringsdatum;Valutadatum;Bedrag;Valuta rekening;Rekeningnummer;Type verrichting;Tegenpartij;"
        "Naam van de tegenpartij;Mededeling;Details;Status;Reden van weigering"
    )
    rows = []
    for move in moves:
        day, number = f"{move.date:%d/%m/%Y}", f"{move.date.year}-{f'{move.number:04}' if move.number else ''}"
        other = [move.account, move.name, move.digits or move.message, "OVERSCHRIJVING IN EURO"]
        status = ["Geweigerd", "Onvoldoende saldo"] if move.refused else ["Geaccepteerd", ""]
        rows.append([number, day, day, euros(move.amount), currency, iban, "Overschrijving", *other, *status])
    return _file([[headings], *rows[::-1]], "\r\n", "utf-8-sig")


def coda(moves, opening=0, iban=IBAN, currency="EUR"):
    """One statement. Join several to get a file with more."""
    first, last, account = moves[0].date - dt.timedelta(1), moves[-1].date, f"{iban:34}{currency}"

    def signed(cents):
        return f"{int(cents < 0)}{abs(cents) * 10:015}"

    records = [f"12001{account}{signed(opening)}{first:%d%m%y}{'DE TROEF':26}{'Zichtrekening':35}001"]
    for sequence, move in enumerate(moves, 1):
        day, said = f"{move.date:%d%m%y}", f"1101{move.digits}" if move.reference else f"0{move.message}"
        own = f"REF{move.number:010}" if move.number else ""
        records += [
            f"21{sequence:04}0000{own:21}{signed(move.amount)}{day}00150000{said[:54]:54}{day}00101 0",
            f"22{sequence:04}0000{said[54:107]:53}{'':62}1 0",
            f"23{sequence:04}0000{move.account:34}{currency}{move.name[:35]:35}{said[107:150]:43}0 0",
        ]
    credit, debit = (sum(max(0, sign * move.amount) for move in moves) for sign in (1, -1))
    records.append(f"8001{account}{signed(opening + credit - debit)}{last:%d%m%y}{'':64}0")
    head = f"00000{last:%d%m%y}53905".ljust(34) + "DE TROEF".ljust(93) + "2"
    tail = f"9{'':15}{len(records):06}{debit * 10:015}{credit * 10:015}{'':75}2"
    return _file([[record] for record in (head, *records, tail)], "\r\n", "cp1252")


BANKS = {"KBC": kbc, "Belfius": belfius, "BNP Paribas Fortis": bnp, "CODA": coda}
