"""Tells an error that passes by itself from a fault."""

import nats.errors
from pymongo.errors import ConnectionFailure

from greenroom_contracts.errors import Unavailable


def is_outage(error: BaseException) -> bool:
    """Whether a server or another service is away, so that the same work may succeed later."""
    return isinstance(error, Unavailable | ConnectionFailure | nats.errors.Error)
