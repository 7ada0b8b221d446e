"""The time, and new ids."""

import secrets
from datetime import UTC, datetime


def now() -> datetime:
    """In whole milliseconds, so that a time comes back from MongoDB as it went in."""
    moment = datetime.now(UTC)
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def new_id(kind: str) -> str:
    return f"{kind}_{secrets.token_hex(12)}"
