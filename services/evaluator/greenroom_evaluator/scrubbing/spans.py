"""What is looked for, and what is known beforehand."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from greenroom_contracts.chat.customers import Customer

# `kept` is no personal detail, such as an order number. Naming it keeps later finders off it.
Detail = Literal["name", "email", "phone", "card", "account", "id", "secret", "number", "address", "kept"]

TAKEN = "\x00"  # stands, for later finders, where an earlier one found something

# Chinese has no spaces, so \b would not see where a number or an e-mail address starts.
START, END = r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])"


class Span(NamedTuple):
    start: int
    end: int
    detail: Detail


@dataclass(frozen=True)
class Known:
    customer: Customer | None = None
    order_ids: Sequence[str] = ()
    addresses: Sequence[str] = ()
    shop_text: str = ""  # articles and product names: a word that is in them is not taken for a person


def matches(pattern: re.Pattern[str], text: str, detail: Detail) -> Iterator[Span]:
    """Each match, or its group `it` if the pattern has one."""
    group = "it" if "it" in pattern.groupindex else 0
    return (Span(*found.span(group), detail) for found in pattern.finditer(text))


def before(text: str, position: int, width: int = 40) -> str:
    return text[max(0, position - width) : position]
