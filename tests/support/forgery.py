"""What someone who can write to the database could do to a log, by the documented format alone."""

import base64
import hashlib
import json


def state_of(line):
    return json.loads(base64.b64decode(line["state"]))


def forged(log, old, new, rehash=True):
    """The log with the first `old` in its events replaced, and every hash computed again."""
    lines = [json.loads(line) for line in log.splitlines()]
    states = [base64.b64decode(line["state"]) for line in lines]
    at = next(index for index, state in enumerate(states) if old in state)
    states[at], previous = states[at].replace(old, new), "0" * 64
    for line, state in zip(lines, states, strict=True):
        heading = f"{previous}\n{line['stream']}\n{line['position']}\n{line['topic']}\n"
        previous = hashlib.sha256(heading.encode() + state[75:]).hexdigest()
        line["state"] = base64.b64encode(f'{{"hash":"{previous}",'.encode() + state[75:] if rehash else state).decode()
    return "".join(json.dumps(line) + "\n" for line in lines).encode()
