"""The headings of banks' lists. KBC, Belfius and BNP Paribas Fortis are known by them."""

from collections.abc import Mapping, Sequence

from api.imports.files.header import Header
from api.imports.files.sheet import Sheet
from api.imports.files.vocabulary import Vocabulary
from domain.bank.file import ColumnsNeeded
from domain.core.refusals import Flaw
from domain.core.uploads import refusal_as

_WORDS = {
    "date": "boekingsdatum uitvoeringsdatum datedecomptabilisation datecomptable datedexecution bookingdate "
    "executiondate buchungsdatum buchungstag datum date verrichtingsdatum transactiedatum transactiondate "
    "valutadatum datevaleur valuedate",
    "amount": "bedrag montant amount betrag transactiebedrag",
    "debit": "debet debit af uitgaven soll belastung",
    "credit": "credit bij inkomsten haben gutschrift",
    "direction": "afbij debetcredit creditdebet debitcredit creditdebit dc cd sollhaben teken sens",
    "message": "vrijemededeling mededeling mededelingen communicationlibre communication communications "
    "freeformatreference message mitteilung verwendungszweck",
    "reference": "gestructureerdemededeling communicationstructuree standardformatreference structuredreference ogm",
    "details": "omschrijving transactie details description transaction libelle beschrijving buchungstext",
    "counterparty_account": "rekeningnummertegenpartij rekeningtegenpartij tegenrekening comptecontrepartie "
    "numerodecomptecontrepartie counterpartyaccount counterpartysaccountnumber tegenpartij contrepartie counterparty",
    "counterparty": "naamtegenpartij naamvandetegenpartij naamtegenpartijbevat nomcontrepartie nomdelacontrepartie "
    "nomcontrepartiecontient counterpartyname counterpartysname tegenpartij contrepartie counterparty",
    "account": "rekeningnummer rekening numerodecompte compte accountnumber account kontonummer",
    "currency": "munt devies valutarekening devise deviseducompte currency wahrung munteenheid valuta",
    "balance": "saldo solde balance",
    "status": "status statut",
    "number": "volgnummer transactienummer numerodesequence ndesequence numerodetransaction sequencenumber",
    "statement": "rekeninguittrekselnummer numerodextrait",
}


_VOCABULARY = Vocabulary(_WORDS)


class _BankHeader(Header):
    def fits(self, meaning: str, index: int) -> bool:
        """“Valuta” is a date at one bank and a currency at another, and “Tegenpartij” a name or an account."""
        if not super().fits(meaning, index) or meaning not in ("currency", "counterparty_account"):
            return super().fits(meaning, index)
        cells = self.sample(index)
        with_digits = sum(any(map(str.isdigit, cell)) for cell in cells)
        return 2 * with_digits >= len(cells) if meaning == "counterparty_account" else 2 * with_digits <= len(cells)


def bank_header(sheets: Sequence[Sheet], columns: Mapping[str, str]) -> list[Header]:
    """One for each sheet that lists movements. A chosen heading that the file lacks is passed over."""
    _VOCABULARY.check(columns)
    chosen = {heading: meaning for meaning, heading in columns.items()}
    headers: list[Header] = [max(_BankHeader.candidates(sheet, _VOCABULARY, chosen), key=_likeness) for sheet in sheets]
    if usable := [header for header in headers if not _flaws(header)]:
        return usable
    nearest = max(headers, key=_likeness)
    refusal = refusal_as(ColumnsNeeded, _flaws(nearest))
    refusal.headings, refusal.columns = nearest.labels, columns_read(nearest)
    raise refusal


def columns_read(header: Header) -> dict[str, str]:
    return {meaning: header.labels[index] for meaning, index in header.fields.items()}


def _likeness(header: Header) -> tuple[bool, int]:
    """Where no heading is known, they are the widest row without figures."""
    worded = sum(bool(cell) and not any(map(str.isdigit, cell)) for cell in header.row.cells)
    headed = sum(bool(header.row.cell(index)) for index in header.fields.values())
    return headed > 1 and not _missing(header), headed + worded


def _missing(header: Header) -> list[str]:
    has = header.fields.keys()
    present = {"datum": "date" in has, "bedrag": "amount" in has or {"debit", "credit"} <= has}
    return [heading for heading, there in present.items() if not there]


def _flaws(header: Header) -> list[Flaw]:
    return [*map(header.missing, _missing(header)), *header.doubles()]
