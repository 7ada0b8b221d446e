"""Users' text, made fit to show: for the reports and the command line."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

# What a terminal obeys, and what reverses the direction of the text after it.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
LEAST_SHARED = 0.4  # of the words of two texts. Below it, marks would cover nearly all and tell nothing

# A Chinese or Japanese character, a word or number, or a sign, with the spaces after it.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?:[$€£¥]?(?:[^\W{_UNSPACED}]|(?<=\d)[.,:](?=\d))+%?|\S)\s*")


class Span(NamedTuple):
    text: str
    differs: bool = False


def escaped(text: str) -> str:
    """With each control character spelt out, as in \\u202e."""
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text.replace("\r\n", "\n"))


def clipped(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def word_diff(before: str, after: str) -> tuple[list[Span], list[Span]]:
    """Each text in spans, with the words marked that the other lacks."""
    old, new = _WORD.findall(before), _WORD.findall(after)
    matcher = SequenceMatcher(None, [word.rstrip() for word in old], [word.rstrip() for word in new])
    blocks = matcher.get_matching_blocks()
    if sum(block.size for block in blocks) < LEAST_SHARED * min(len(old), len(new)) or not (old and new):
        return _spans(old, set(range(len(old)))), _spans(new, set(range(len(new))))
    return (
        _spans(old, {block.a + step for block in blocks for step in range(block.size)}),
        _spans(new, {block.b + step for block in blocks for step in range(block.size)}),
    )


def _spans(words: list[str], shared: set[int]) -> list[Span]:
    spans, gap = [], ""
    for differs, run in groupby(enumerate(words), lambda each: each[0] not in shared):
        text = gap + "".join(word for _, word in run)
        shown = text.rstrip() if differs else text  # a mark ends with its last word
        spans.append(Span(shown, differs))
        gap = text[len(shown) :]
    return spans
