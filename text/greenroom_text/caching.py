"""A cache for functions of a text, which long texts cannot blow up."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

_LONGEST_SHORT = 400
_SHORT_TEXTS, _LONG_TEXTS = 2048, 32


def cached_by_text(read: Callable[[str], T]) -> Callable[[str], T]:
    """The terms of one message of 4,000 Chinese characters can take a megabyte."""
    short, long = lru_cache(_SHORT_TEXTS)(read), lru_cache(_LONG_TEXTS)(read)
    return wraps(read)(lambda text: short(text) if len(text) <= _LONGEST_SHORT else long(text))
