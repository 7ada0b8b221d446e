"""A full garbage collection stops every thread, for most of a second once a large version is in memory."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_holders: list[None] = []


@contextmanager
def without_full_collections() -> Iterator[None]:
    """Young objects are still collected. Statements form no cycles, so they need no collector."""
    _holders.append(None)
    gc.set_threshold(*_USUAL[:2], 2**30)
    try:
        yield
    finally:
        _holders.pop()
        if not _holders:
            gc.set_threshold(*_USUAL)
