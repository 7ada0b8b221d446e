"""Counting tokens without the model's tokenizer."""

import re
from typing import Any

BYTES_PER_TOKEN = 4
MAX_TOKENS = 10**9  # of one call
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,3}|[^\s!-&(-/:-@\[-`{-~\u3040-\u30ff\u3400-\u9fff]+")


def tokens_reported(count: Any) -> int:
    """A server may report none, or any number."""
    return min(max(0, int(count or 0)), MAX_TOKENS)


def tokens_in(text: str) -> int:
    """An estimate."""
    return len(text.encode()) // BYTES_PER_TOKEN


def fewest_tokens_in(text: str) -> int:
    """Tokenizers split at spaces and punctuation first, and average under three CJK characters a token."""
    return len(_WORD.findall(text))
