import datetime as dt
from decimal import Decimal

SEPTEMBER, OCTOBER, NOVEMBER = "2026-09-28", "2026-10-26", "2026-11-23"
LEVEL = [0, 0, 0, 0]


def seat(season, date=SEPTEMBER, players=(1, 2, 3, 4)):
    """Draws a round of one table, and gives its boompje."""
    drawn = season.post(f"/days/{date}/rounds", {"tables": [list(players)]})
    return season.at(f"/boompjes/{drawn['boompjes'][0]['number']}")


def paper_sheet(season, dames, date=SEPTEMBER):
    seat(season, date).post("/totals", {"scores": LEVEL, "dames": dames})


def dames_deal(caught):
    return {"contract": "dames", "caught": [{"member": member, "dames": count} for member, count in caught.items()]}


def pay(season, member, amount, date=SEPTEMBER, **more):
    return season.post("/payments", {"member": member, "amount": amount, "date": date, **more})


def owed(season, **query):
    return {row["member"]: row["owed"] for row in season.get("/dames", **query)["accounts"] if row["owed"]}


def purses(season, **query):
    closing = season.get("/kas", **query)["closing"]
    return closing["cash"], closing["bank"]


def statement(season, member, *fields):
    return [tuple(line[field] for field in fields) for line in season.get(f"/members/{member}/statement")["lines"]]


def findings(season, **query):
    return [finding["code"] for finding in season.get("/audit", **query)["findings"]]


IBAN = "BE68539007547034"


def bank_csv(*rows, opening=None, account=IBAN, currency="EUR"):
    """A KBC file, newest first, of rows (date, cents, name, message). With `opening` it has a balance on each row."""

    def euros(cents):
        return f"{Decimal(cents).scaleb(-2)}".replace(".", ",")

    lines, balance = [], opening or 0
    for day, amount, name, message in rows:
        balance += amount
        cells = account, currency, f"{dt.date.fromisoformat(str(day)):%d/%m/%Y}", euros(amount), name, message
        lines.append(";".join([*cells, *([] if opening is None else [euros(balance)])]))
    headings = "Rekeningnummer;Munt;Datum;Bedrag;Naam tegenpartij;Vrije mededeling" + ";Saldo" * (opening is not None)
    return "\r\n".join([headings, *reversed(lines), ""]).encode()
