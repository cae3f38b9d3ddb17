"""The service's log, on standard error. The libraries' own lines take the same path."""

import logging
import re
import sys
from contextvars import ContextVar

import structlog
from structlog.typing import EventDict, Processor

from stakehouse.settings import LogFormat

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

# Nothing logs these on purpose, but an error can quote what it was given.
TOKEN = r"stk_\w+"
SIGNING_SECRET = r"whsec_[\w+/=]+"
DISCORD_WEBHOOK = r"(?<=/webhooks/)[0-9]+/[\w-]+"
LOGIN_IN_URL = r"(?<=://)[^/@\s]+(?=@)"
QUERY_STRING = r"(?<=\?)[\w%.-]*=[^\s\"']*"
SHORTEST_HIDDEN_KEY = 8  # Hiding a shorter one would spoil ordinary words and ids.


def configure_logs(log_format: LogFormat, operator_key: str | None) -> None:
    secrets = [TOKEN, SIGNING_SECRET, DISCORD_WEBHOOK, LOGIN_IN_URL, QUERY_STRING]
    if operator_key and len(operator_key) >= SHORTEST_HIDDEN_KEY:
        secrets.insert(0, re.escape(operator_key))
    steps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _add_request_id,
        structlog.processors.format_exc_info,  # Without locals, which could hold a token.
        _hiding(re.compile("|".join(secrets))),
        *([structlog.processors.JSONRenderer()] if log_format is LogFormat.JSON else _as_text()),
    ]
    structlog.configure(processors=steps, logger_factory=lambda *_: structlog.WriteLogger(sys.stderr))

    formatter = structlog.stdlib.ProcessorFormatter
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        formatter(processors=[structlog.stdlib.add_logger_name, formatter.remove_processors_meta, *steps])
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)


def _add_request_id(_logger: object, _level: str, entry: EventDict) -> EventDict:
    return {"request_id": id, **entry} if (id := request_id.get()) else entry


def _hiding(secret: re.Pattern[str]) -> Processor:
    def hide(_logger: object, _level: str, entry: EventDict) -> EventDict:
        return {
            name: value if isinstance(value, int | float | None) else secret.sub("[hidden]", str(value))
            for name, value in entry.items()
        }

    return hide


def _as_text() -> list[Processor]:
    console = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty(),
        repr_native_str=True,
        sort_keys=False,
        exception_formatter=structlog.dev.plain_traceback,
    )
    return [_escape, console]


def _escape(_logger: object, _level: str, entry: EventDict) -> EventDict:
    """The renderer escapes the other values. A traceback is indented, so none of it can pose as an entry."""
    entry["event"] = _printable(entry["event"].strip())
    if "exception" in entry:
        entry["exception"] = "\n  ".join(map(_printable, entry["exception"].split("\n")))
    return entry


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
