"""Statements as a fact shows them."""

from collections.abc import Sequence
from itertools import zip_longest

from greenroom_evaluator.facts.statements import Statement, readable

LONGEST_LINE, LONGEST_TEXT = 500, 4000
LONGEST_FRAGMENT = 60  # a shorter list item is shown with its lead-in


def excerpt(statements: Sequence[Statement], counterparts: Sequence[Statement]) -> str:
    """A line for each. Where the counterparts read the same, it is their place that differs."""
    moved = [each.text for each in statements] == [each.text for each in counterparts]
    lines: list[str] = []
    room = LONGEST_TEXT
    for statement, counterpart in zip_longest(statements, counterparts[: len(statements)]):
        if room < 0:
            return "\n".join([*lines, "…"])
        line = _clipped(statement.text, counterpart.text if counterpart else "")
        lead_in = "" if statement.cells else readable(statement.lead_in)
        if moved or (len(statements) == 1 and len(line) < LONGEST_FRAGMENT and lead_in.endswith((":", "："))):
            line = f"{(lead_in or statement.heading or statement.item.title).rstrip(':：')}: {line}"
        lines.append(line)
        room -= len(line)
    return "\n".join(lines)


def _clipped(text: str, other: str) -> str:
    """Around the place where the two begin to differ."""
    same = next(
        (at for at, pair in enumerate(zip(text, other, strict=False)) if pair[0] != pair[1]), len(other)
    )
    start = max(0, min(same - LONGEST_LINE // 2, len(text) - LONGEST_LINE))
    end = start + LONGEST_LINE
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text))
