"""The log: a line of JSON for each record, with its trace, and with nobody's text or secrets."""

import json
import logging
import traceback
from datetime import UTC, datetime

from greenroom_chassis.settings import Settings
from greenroom_chassis.telemetry import trace_ids
from greenroom_contracts.errors import Problem
from greenroom_contracts.health import SERVICES

OWN_LOGGERS = [f"greenroom_{name}" for name in ("chassis", "cli", *SERVICES)]


def log_to(handler: logging.Handler, settings: Settings) -> None:
    handler.setFormatter(JsonLines(settings.log_error_text))
    # Below warnings, libraries log whole addresses, queries and prompts.
    libraries = max(logging.WARNING, logging.getLevelNamesMapping()[settings.log_level])
    logging.basicConfig(level=libraries, handlers=[handler])
    logging.captureWarnings(True)
    for name in OWN_LOGGERS:
        logging.getLogger(name).setLevel(settings.log_level)


class JsonLines(logging.Formatter):
    def __init__(self, error_text: bool) -> None:
        super().__init__()
        self._error_text = error_text

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        message = record.getMessage()
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            # In further lines, asyncio and the warnings quote exceptions and values.
            "message": message if self._error_text else message.partition("\n")[0],
            **trace_ids(error),
        }
        if error:
            line["errors"] = [self._described(each) for each in _with_causes(error)]
        return json.dumps(line, ensure_ascii=False)

    def _described(self, error: BaseException) -> dict[str, object]:
        """An exception's own text often quotes the value that caused it."""
        frames = traceback.extract_tb(error.__traceback__)
        code = getattr(error, "code", None) or getattr(error, "errno", None)
        return {
            "type": type(error).__name__,
            **({"code": code} if isinstance(code, int) or isinstance(error, Problem) else {}),
            **({"text": str(error)} if self._error_text else {}),
            "stack": [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames],
        }


def _with_causes(error: BaseException) -> list[BaseException]:
    found = [error]
    for each in found:
        cause = each.__cause__ if each.__suppress_context__ else each.__context__
        members = each.exceptions if isinstance(each, BaseExceptionGroup) else ()
        found += [other for other in (cause, *members) if other and other not in found]
    return found
