"""What each release left behind: its OpenAPI document and topics, and the demo as a backup, a file and answers.

A release's folder is written once, by scripts/keep_release.py, and never again.
"""

import gzip
import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from tests.contract import demo
from tests.support.storage import command

FOLDER = Path(__file__).with_name("released")

# Sentences for people may be worded better. What they are about is in the fields beside them.
_WORDING = ("explanation", "detail")
_ABOUT_THE_SERVER = "/backup/status"  # which tells of this computer's backups, and of nothing that is stored
_LOOKING_BACK = ("standings", "dames", "kas", "championship")


@dataclass(frozen=True)
class Release:
    number: int

    def __str__(self):
        return f"release-{self.number}"

    def file(self, name):
        return FOLDER / str(self.number) / name

    def document(self):
        return json.loads(self.file("openapi.json").read_bytes())

    def answers(self):
        return json.loads(gzip.decompress(self.file("answers.json.gz").read_bytes()))

    def stored_shapes(self):
        return json.loads(self.file("topics.json").read_bytes())

    def restore(self, database_url):
        restored = command(database_url, "restore", self.file("demo.backup"))
        assert restored.exit_code == 0, restored.output

    def copy_sqlite_file(self, path):
        path.write_bytes(gzip.decompress(self.file("boompje.db.gz").read_bytes()))
        return f"sqlite:///{path}"

    def checksums(self):
        """As sha256sum prints them."""
        names = ("answers.json.gz", "boompje.db.gz", "demo.backup", "openapi.json", "topics.json")
        return "".join(f"{sha256(self.file(name).read_bytes()).hexdigest()}  {name}\n" for name in names)


RELEASES = [Release(number) for number in sorted(int(folder.name) for folder in FOLDER.iterdir())]
FIRST = RELEASES[0]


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
        if not address.endswith(_ABOUT_THE_SERVER)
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
