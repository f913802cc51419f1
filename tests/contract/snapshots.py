"""What is kept to guard compatibility: the OpenAPI document, and a backup of the demo with the answers it gave."""

import gzip
import json
from pathlib import Path
from urllib.parse import urlencode

from tests.contract import demo
from tests.support.storage import command

FOLDER = Path(__file__).with_name("kept")
DOCUMENT = FOLDER / "openapi.json"
BACKUP = FOLDER / "demo.backup"
ANSWERS = FOLDER / "answers.json.gz"

# Sentences for people may be worded better. What they are about is in the fields beside them.
_WORDING = ("explanation", "detail")
_LOOKING_BACK = ("standings", "dames", "kas", "championship")


def restore(database_url):
    restored = command(database_url, "restore", BACKUP)
    assert restored.exit_code == 0, restored.output


def kept_document():
    return json.loads(DOCUMENT.read_bytes())


def kept_answers():
    return json.loads(gzip.decompress(ANSWERS.read_bytes()))


def keep(document, answers):
    DOCUMENT.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    ANSWERS.write_bytes(gzip.compress(json.dumps(answers, indent=0).encode(), mtime=0))


def record_answers(host, document):
    """Every JSON read of both seasons and both games, and the main ones as they were earlier on."""
    addresses = [
        f"{demo.address(path, season=season)}?{urlencode(demo.needed_query(operation))}".rstrip("?")
        for (method, path), operation in demo.operations(document).items()
        if method == "GET" and demo.answer_type(operation) == "application/json"
        for season in ("2025-2026", "2026-2027")
    ]
    addresses += [f"{demo.SEASON}/{read}?as_of={position}" for read in _LOOKING_BACK for position in (300, 700)]
    addresses += [f"{demo.SEASON}/standings?through=2026-10-26", f"{demo.KRATZEN}?as_of=3"]
    addresses += [f"{season}/boompjes?limit=1000" for season in (demo.LAST_SEASON, demo.SEASON)]
    responses = {address: host.send("GET", address) for address in dict.fromkeys(addresses)}
    return {address: response.json() for address, response in responses.items() if response.status_code == 200}


def changed_results(host, answers):
    return [
        difference
        for address, kept in answers.items()
        for difference in differences(kept, host.send("GET", address).json(), address)
    ]


def differences(kept, now, where=""):
    if isinstance(kept, dict) and isinstance(now, dict):
        for name, value in kept.items():
            if name not in now:
                yield f"{where}.{name} is gone"
            elif not (name in _WORDING and isinstance(value, str) and isinstance(now[name], str)):
                yield from differences(value, now[name], f"{where}.{name}")
    elif isinstance(kept, list) and isinstance(now, list) and len(kept) == len(now):
        for index, pair in enumerate(zip(kept, now, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif kept != now or isinstance(kept, bool) != isinstance(now, bool):
        yield f"{where} was {kept!r:.100}, and is now {now!r:.100}"
