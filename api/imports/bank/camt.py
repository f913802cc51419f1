"""CAMT.053, the European banks' statement in XML, in any of its versions."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from api.imports.bank import values
from api.imports.bank.balances import Balance, Statement
from api.imports.files import money
from api.imports.files.sheet import check_extent, tidy, unreadable
from api.imports.files.values import Illegible
from domain.bank.file import BankRow
from domain.core.messages import say
from domain.core.uploads import Origin

_MAX_DEPTH = 40


def is_camt(start: bytes) -> bool:
    return bool(re.match(rb"[^\w<]*<", start)) and bool(re.search(rb"camt\.05[23]|BkToCstmr(Stmt|AcctRpt)", start))


def read_camt(content: bytes) -> list[Statement]:
    try:
        root = _tree(content)
        check_extent(len(root.findall("*/*/Ntry")) + len(root.findall("*/*/Ntry/NtryDtls/TxDtls")) // 2, 0, 0)
        if statements := [_statement(one) for one in (*root.iterfind("*/Stmt"), *root.iterfind("*/Rpt"))]:
            return statements
        raise ValueError("no statement")
    except (expat.ExpatError, Illegible, LookupError, ValueError) as error:
        message = say("This {format} file is damaged or cut off. Download it from the bank again.", format="CAMT")
        raise unreadable(message, getattr(error, "lineno", None)) from error


def _tree(content: bytes) -> Element:
    """Without namespaces, which differ by version. A document type is refused, and with it all entities."""
    builder, parser, elements, depth = TreeBuilder(), expat.ParserCreate(), count(), 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        check_extent(0, 0, 4 * next(elements))  # an element takes the memory of several cells
        if (depth := depth + 1) > _MAX_DEPTH:
            raise ValueError("too deep")
        builder.start(name.rpartition(":")[2], attributes | {"line": str(parser.CurrentLineNumber)})

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name.rpartition(":")[2])

    def doctype(*_: object) -> None:
        raise ValueError("a statement declares no entities")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    parser.Parse(content.lstrip(), True)
    return builder.close()


def _statement(statement: Element) -> Statement:
    balances = {_text(one, "Tp/CdOrPrtry/Cd"): one for one in statement.iterfind("Bal")}
    booked = [entry for entry in statement.iterfind("Ntry") if _text(entry, "Sts/Cd", "Sts") in ("BOOK", "")]
    amount = next((one for path in ("Bal/Amt", "Ntry/Amt") for one in statement.iterfind(path)), None)

    def balance(*codes: str) -> Balance | None:
        given = (balances[code] for code in codes if code in balances)
        return next(((_date(one, "Dt"), _signed(one, one)) for one in given), None)

    return Statement(
        values.account(_text(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id")),
        _text(statement, "Acct/Ccy") or (None if amount is None else amount.get("Ccy")),
        [row for entry in booked for row in _rows(entry)],
        balance("OPBD", "PRCD"),
        balance("CLBD"),
    )


def _rows(entry: Element) -> Iterator[BankRow]:
    """Transfers that the bank booked as one total are each somebody's payment."""
    total, details, number = _signed(entry, entry), entry.findall("NtryDtls/TxDtls"), _text(entry, "AcctSvcrRef")
    if len(details) > 1 and all(_text(one, "Amt", "AmtDtls/TxAmt/Amt") for one in details):
        amounts = [_signed(one, entry) for one in details]
        if sum(amounts) == total:
            for nth, (one, amount) in enumerate(zip(details, amounts, strict=True), 1):
                yield _row(entry, one, amount, number and f"{number}/{nth}")
            return
    yield _row(entry, details[0] if len(details) == 1 else entry, total, number)


def _row(entry: Element, details: Element, amount: int, number: str) -> BankRow:
    # A transfer that comes back keeps the roles that it went with.
    comes_back = _text(entry, "RvslInd") in ("true", "1") or details.find("RtrInf") is not None
    party = "RltdPties/Dbtr" if (amount > 0) != comes_back else "RltdPties/Cdtr"
    said = [tidy(one.text or "") for path in ("Ustrd", "Ref") for one in details.iterfind(f".//RmtInf//{path}")]
    more = [_text(details, "AddtlTxInf"), _text(entry, "AddtlNtryInf")]
    dates = [_date(entry, path) for path in ("BookgDt", "ValDt") if entry.find(path) is not None]
    return BankRow(
        Origin(int(details.attrib["line"]), {}),
        dates[0],
        amount,
        _text(details, f"{party}/Nm", f"{party}/Pty/Nm") or values.party_in(" ".join(more)),
        values.account(_text(details, f"{party}Acct/Id/IBAN", f"{party}Acct/Id/Othr/Id")),
        " ".join(said) or more[0] or more[1],
        values.references_in([*said, *more, _text(details, "Refs/EndToEndId")]),
        number if number.strip("0") and number not in ("NONREF", "NOTPROVIDED") else None,
        tuple(set(dates) - {dates[0]}),
        entry.find("BookgDt") is not None,
    )


def _signed(element: Element, entry: Element) -> int:
    direction = _text(element, "CdtDbtInd") or _text(entry, "CdtDbtInd")
    return values.direction(direction) * money.cents(_text(element, "Amt", "AmtDtls/TxAmt/Amt"), ".")


def _date(element: Element, path: str) -> dt.date:
    if (day := dt.date.fromisoformat(_text(element, f"{path}/Dt", f"{path}/DtTm")[:10])).year < 1900:
        raise ValueError("no bank is that old")
    return day


def _text(element: Element, *paths: str) -> str:
    return next(filter(None, (tidy(element.findtext(path) or "") for path in paths)), "")
