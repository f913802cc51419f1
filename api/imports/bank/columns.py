"""Which column of a bank's list holds what: by its heading, and by its cells where headings mislead or are missing."""

import re
from collections.abc import Mapping
from functools import cached_property

from api.imports.bank import values
from api.imports.files.header import Header
from api.imports.files.sheet import HEADINGS_WITHIN, Row, Sheet
from api.imports.files.values import looks_like_date
from api.imports.files.vocabulary import Vocabulary
from domain.club.directory import bare_letters
from domain.core.refusals import Flaw

AMOUNTS = ("amount", "debit", "credit")
MONEY = (*AMOUNTS, "balance")

_ANYONES_ACCOUNT = "kontonummeriban kontonummer iban konto accountnumber account"
_ANYONES_NAME = "naam name nom"
_OTHER_PARTY = "tegenpartij contrepartie counterparty"
# The best word for a meaning comes first: the date of booking before that of the order or the value.
BANK = Vocabulary(
    {
        "date": "boekingsdatum boekdatum datedecomptabilisation datecomptable bookingdate buchungsdatum buchungstag "
        "buchung uitvoeringsdatum datedexecution executiondate completeddate bookedat datum date dateoperation "
        "datedoperation datedeloperation verrichtingsdatum transactiedatum transactiondate valutadatum datevaleur "
        "datedevaleur valuedate wertstellungsdatum wertstellung rentedatum valuta",
        "amount": "bedrag montant amount betrag transactiebedrag umsatz creditdebitamount",
        "credit": "credit bij inkomsten haben gutschrift eingang paidin moneyin",
        "debit": "debet debit af uitgaven soll belastung lastschrift ausgang paidout moneyout",
        "direction": "afbij bijaf debetcredit creditdebet debitcredit creditdebit dc cd dk sh sollhaben teken sens",
        "balance": "saldo solde balance saldonamutatie saldonatrn saldonaboeking saldonachbuchung kontostand "
        "resultingbalance runningbalance saldonaverrichting soldeapresoperation eindsaldo",
        "counterparty": "naamtegenpartij naamvandetegenpartij naamtegenpartijbevat naamtegenrekening nomcontrepartie "
        "nomdelacontrepartie nomcontrepartiecontient counterpartyname counterpartysname naamomschrijving "
        "namedescription auftraggeberempfanger empfangerzahlungspflichtiger beguenstigterzahlungspflichtiger "
        "begunstigterzahlungspflichtiger begunstigterauftraggeber namezahlungsbeteiligter partnername "
        "tegenrekeninghouder zahlungspflichtiger auftraggeber opdrachtgever payer payername "
        f"{_OTHER_PARTY} {_ANYONES_NAME}",
        "payee": "zahlungsempfanger zahlungsempfangerin empfanger begunstigter begunstigde beneficiaire payee "
        "payeename",
        "counterparty_account": "rekeningnummertegenpartij rekeningtegenpartij tegenrekening tegenrekeningibanbban "
        "comptecontrepartie comptedelacontrepartie numerodecomptecontrepartie comptepartieadverse counterpartyaccount "
        f"counterpartysaccountnumber ibanzahlungsbeteiligter partneriban {_OTHER_PARTY} {_ANYONES_ACCOUNT}",
        "message": "vrijemededeling mededeling mededelingen communicationlibre communication communications "
        "freeformatreference message mitteilung verwendungszweck vorgangverwendungszweck bericht paymentreference "
        "notifications",
        "reference": "gestructureerdemededeling communicationstructuree standardformatreference "
        "structuredreference ogm",
        "details": "omschrijving transactie details description transaction libelle libelles beschrijving buchungstext "
        "avisierungstext detailvandeomzet detailsdumouvement text",
        "account": "rekeningnummer rekening numerodecompte compte auftragskonto ibanauftragskonto ibanbban "
        + _ANYONES_ACCOUNT,
        "currency": "munt devies valutarekening devise deviseducompte currency wahrung waehrung munteenheid muntsoort "
        "valutacode valuta",
        "status": "status statut state",
        "number": "volgnummer volgnr transactienummer omzetnummer numerodesequence ndesequence numerodetransaction "
        "numerodemouvement sequencenumber",
        "statement": "rekeninguittrekselnummer numerodextrait",
    }
)


class BankHeader(Header):
    def fits(self, meaning: str, index: int) -> bool:
        sense, word, cells = self.senses[index], bare_letters(self.row.cell(index)), self.sample(index)
        if not sense.sure:
            in_parts = meaning in ("message", "details") and sense.suffix.isdecimal()
            return in_parts or (meaning in MONEY and bool(self.currency_of(index)))
        with_digits = 2 * sum(any(map(str.isdigit, cell)) for cell in cells) > len(cells)
        if word in _ANYONES_ACCOUNT.split():
            return self._is_own_account(index) == (meaning == "account")
        if word in _ANYONES_NAME.split():  # beside the club's account, it may be the club's
            return not (len(cells) > 2 and len(set(cells)) == 1 and self._has("account"))
        # “Valuta” is a date at one bank and a currency at another, and “Tegenpartij” a name or an account.
        if word in ("valuta", "buchung", *_OTHER_PARTY.split()):
            return not cells or with_digits == (meaning in ("date", "counterparty_account"))
        return True

    @cached_property
    def fields(self) -> dict[str, int]:
        """A column of nothing but directions, or of currencies, needs no heading."""
        fields = dict(super().fields)
        if "amount" in fields or {"debit", "credit"} <= fields.keys():
            rows = [row for row in self.body if looks_like_date(row.cell(fields.get("date")))]
            for index in range(len(self.labels)):
                cells = {row.cell(index) for row in rows} - {""}
                if cells and index not in self.picked and index not in fields.values():
                    if "amount" in fields and all(map(values.sign_of, cells)) and cells != {"-"}:
                        fields.setdefault("direction", index)
                    elif len(cells) == 1 and not self.row.cell(index) and values.currency(min(cells)):
                        fields.setdefault("currency", index)
        return fields

    @property
    def places(self) -> dict[int, str]:
        """As in “C/8”: the third of eight."""
        return {} if any(self.row.cells) else {at: f"{one}/{len(self.labels)}" for at, one in enumerate(self.labels)}

    def also(self, meaning: str) -> list[int]:
        """The columns that could have this meaning, and have none."""
        fitting = (index for _, index, one in self._candidates if one == meaning)
        return [index for index in fitting if index not in self.fields.values()]

    def currency_of(self, index: int) -> str | None:
        """As in “Bedrag (EUR)” and “Gutschrift in CHF”."""
        heading = self.row.cell(index)
        suffix = self.senses[index].suffix if heading else ""
        return values.currency(re.sub("^(in|en)(?=...)", "", suffix)) or values.currency_in(heading)

    @property
    def flaws(self) -> list[Flaw]:
        has = self.fields.keys()
        present = {"datum": "date" in has, "bedrag": "amount" in has or {"debit", "credit"} <= has}
        return [*(self.missing(heading) for heading, there in present.items() if not there), *self.doubles()]

    def _has(self, meaning: str) -> bool:
        """Whether a heading can mean only this."""
        return any(sense.sure and sense.ranks.keys() == {meaning} for sense in self.senses)

    def _is_own_account(self, index: int) -> bool:
        """Where that does not show it is taken for the payer's, and the kassier is asked whose file this is."""
        if self._has("account") or self._has("counterparty_account"):
            return not self._has("account")
        if len(accounts := set(self.sample(index))) != 1:
            return False
        if above := values.iban_in(" ".join(cell for row in self.sheet.rows[: self.index] for cell in row.cells)):
            return above == values.account(min(accounts))
        names = [
            at for at, sense in enumerate(self.senses) if sense.sure and sense.ranks.keys() & {"counterparty", "payee"}
        ]
        return not names or any(len(set(self.sample(at))) > 1 for at in names)


def bank_header(sheet: Sheet, chosen: Mapping[str, str]) -> BankHeader:
    """The row with the most known headings; else the one above the first movement, if that can be one."""
    rows, named = sheet.rows[:HEADINGS_WITHIN], {label.casefold() for label in chosen if len(label) > 1}
    data = [index for index, row in enumerate(rows) if is_data(row)]

    def known(index: int) -> int:
        return sum(bool(BANK.sense(cell).ranks) or cell.casefold() in named for cell in rows[index].cells)

    headers = [BankHeader(sheet, at, BANK, chosen) for at in range(len(rows)) if at not in data and known(at) > 1]
    if headers:
        return max(headers, key=lambda header: (not header.flaws, known(header.index)))
    first = max(data, key=lambda index: len(rows[index].cells), default=1)
    first = next((index for index in data if 2 * _filled(rows[index]) > _filled(rows[first])), first)
    above = rows[first - 1]
    if not data or (first and first - 1 not in data and 2 * _filled(above) > _filled(rows[first])):
        return BankHeader(sheet, first - 1, BANK, chosen)
    blank = Row(rows[first].number, [""] * len(rows[first].cells))
    return BankHeader(sheet._replace(rows=[*rows[:first], blank, *sheet.rows[first:]]), first, BANK, chosen)


def is_data(row: Row) -> bool:
    """It has a date and an amount."""
    dates = {index for index, cell in enumerate(row.cells) if looks_like_date(cell)}
    return bool(dates) and any(values.looks_like_amount(cell) and dates - {at} for at, cell in enumerate(row.cells))


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))
