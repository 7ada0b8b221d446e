"""The kind of answer that a question's form calls for: "How long" a time, and "How much" a price."""

import re
from typing import Literal

from greenroom_text.caching import cached_by_text
from greenroom_text.numbers import quantities

Kind = Literal["time", "money"]

_ASKS_FOR: dict[Kind, re.Pattern[str]] = {
    "time": re.compile(
        r"\bhow (?:long|soon|fast|many days)\b|多久|多长时间|几天|多少天|期限"
        r"|\b(?:returns?|refund|exchange) (?:window|period|deadline|policy)\b",
        re.IGNORECASE,
    ),
    "money": re.compile(r"\bhow much\b|多少钱", re.IGNORECASE),
}
_TIME = {"second", "business day", "night", "month"}
_MONEY = {"cent", "euro", "pound", "yuan", "yen", "rupee"}
_FREE = re.compile(r"\bfree\b|免费|免运费|包邮", re.IGNORECASE)


def kind_asked_for(question: str) -> Kind | None:
    return next((kind for kind, form in _ASKS_FOR.items() if form.search(question)), None)


@cached_by_text
def kinds_given(text: str) -> frozenset[Kind]:
    units = {each.measure[1] for each in quantities(text)}
    given: dict[Kind, object] = {"time": units & _TIME, "money": units & _MONEY or _FREE.search(text)}
    return frozenset(kind for kind, found in given.items() if found)
