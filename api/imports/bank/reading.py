"""A bank's file, in whichever format."""

import re
from collections import Counter

from api.imports.bank.balances import file_of
from api.imports.bank.camt import is_camt, read_camt
from api.imports.bank.coda import is_coda, read_coda
from api.imports.bank.columns import BANK
from api.imports.bank.lists import read_lists
from api.imports.bank.mt940 import is_mt940, read_mt940
from api.imports.files.kinds import check_size
from domain.bank.file import BankFile
from domain.core.messages import say
from domain.core.uploads import IGNORE, Choices

_NO_CHOICES = Choices()
# A name goes into the stored layout of its movements, where CODA never had one.
_STATEMENTS = (("", is_coda, read_coda), ("camt", is_camt, read_camt), ("mt940", is_mt940, read_mt940))


def read_bank_file(content: bytes, choices: Choices = _NO_CHOICES) -> BankFile:
    BANK.check(choices.columns.values(), [IGNORE])
    check_size(content)
    start = content[:4096].replace(b"\x00", b"")
    name, read = next(((name, read) for name, fits, read in _STATEMENTS if fits(start)), ("", None))
    file = file_of(read(content)) if read else read_lists(content, choices)
    file.format = name
    if len(file.accounts) == 1 and not re.match("[A-Z]{2}[0-9]{2}", min(file.accounts)):
        file.accounts.clear()  # a national number cannot be held against the club's IBAN
    times = Counter(row.bank_id for row in file.rows if row.bank_id)
    file.rows = [row._replace(bank_id=None) if row.bank_id and times[row.bank_id] > 1 else row for row in file.rows]
    if repeated := [number for number, count in times.items() if count > 1]:
        message = say("The bank's number {number} is in this file more than once.", number=repeated[0][:40])
        file.warn("bank_number_twice", message)
    return file
