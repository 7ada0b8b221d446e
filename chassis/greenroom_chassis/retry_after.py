"""The Retry-After header."""

from contextlib import suppress
from email.utils import parsedate_to_datetime

from greenroom_chassis.clock import now


def retry_after(header: str) -> float:
    """The seconds that it asks for, as a number or a date. 0 if it cannot be read."""
    with suppress(ValueError):
        return max(0, float(header))
    with suppress(ValueError, TypeError):
        return max(0, (parsedate_to_datetime(header) - now()).total_seconds())
    return 0
