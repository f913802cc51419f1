"""XLS. It cannot be measured beforehand, and a damaged one can stop its reader's process, so that is not ours."""

import json
import subprocess
import sys

from api.imports.files import cell_texts
from api.imports.files.sheet import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Sheet, check_extent, unreadable
from api.imports.files.workbook import as_sheets
from domain.core.messages import say

_SECONDS = 60


def read_old_excel(content: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", cell_texts.__file__, *map(str, (MAX_ROWS, MAX_COLUMNS, MAX_CELLS))]
    try:
        answer = json.loads(
            subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS, check=True).stdout
        )
    except subprocess.SubprocessError as error:
        message = say("This old Excel file cannot be read, or it has a password. Save it as .xlsx without one.")
        raise unreadable(message) from error
    if isinstance(answer, list):
        check_extent(*answer)
    return as_sheets(answer)
