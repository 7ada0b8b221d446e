"""What every recogniser takes and gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from greenroom_contracts.chat.customers import Customer
from greenroom_evaluator.scrubbing.words import tokens

# `kept` marks what is not personal, such as an order number, so that later recognisers skip it.
Category = Literal[
    "name", "user", "birth", "email", "phone", "card", "account", "id", "secret", "number", "address", "kept"
]


class Detail(NamedTuple):
    start: int
    end: int
    category: Category


@dataclass(frozen=True)
class KnownValues:
    customer: Customer | None = None
    order_ids: Sequence[str] = ()
    addresses: Sequence[str] = ()
    shop_text: str = ""  # articles and product names
    question: str = ""  # the message that the text answers, such as "What is your postcode?"

    def shop_uses(self, phrase: str) -> bool:
        return _spaced(phrase) in self._spaced_shop_text

    @cached_property
    def _spaced_shop_text(self) -> str:
        return _spaced(self.shop_text)


def _spaced(text: str) -> str:
    return f" {' '.join(tokens(text.casefold()))} "


def matches(pattern: str, text: str, category: Category) -> Iterator[Detail]:
    """Each match in any letter case, or its group `value` if the pattern has one."""
    for match in re.finditer(pattern, text, re.I):
        yield Detail(*match.span("value" if "value" in match.re.groupindex else 0), category)


def preceded_by(pattern: str, text: str, position: int) -> bool:
    return bool(re.compile(rf"(?:{pattern})\Z", re.I).search(text, max(0, position - 40), position))
