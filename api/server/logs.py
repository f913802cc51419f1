"""The log is one JSON object a line, on standard error."""

import logging
import re
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Nothing logs a token on purpose, but an exception may quote one.
_CREDENTIAL = re.compile(r"bpj_[\w.%-]+")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": _harmless(record.getMessage()),
            "worker": record.process,
        }
        if current := request_id.get():
            entry["request_id"] = current
        if record.exc_info:
            entry["exception"] = _harmless(self.formatException(record.exc_info))
        return msgspec.json.encode(entry | getattr(record, "fields", {})).decode()


def _harmless(text: str) -> str:
    return _CREDENTIAL.sub("[token]", text).encode(errors="replace").decode()


def logging_config(level: str) -> dict[str, Any]:
    """Libraries are heard from warnings up: below that, some of them quote whole addresses."""
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "error" else "WARNING"},
        "loggers": {"boompje": {"level": level.upper()}},
    }
