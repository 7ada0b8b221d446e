"""Quantities in a text: digits, English words and Chinese numerals, each with its unit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from greenroom_text.links import without_addresses
from greenroom_text.numerals import (
    CHINESE_DIGITS,
    CHINESE_POWERS,
    beginnings,
    chinese_value,
    english_values,
)
from greenroom_text.units import UNIT_PATTERN, equivalents, in_base_unit, unit_named

_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "百万": 10**6, "千万": 10**7}
_SCALES |= {sign: power for sign, power in CHINESE_POWERS.items() if power >= 1000}
_CARDINAL = (
    "(?:zero|one|two|three|(?:four|six|seven|nine)(?:teen)?|five|eight(?:een|y)?|ten|eleven|twelve"
    "|(?:thir|fif)teen|(?:twen|thir|for|fif|six|seven|nine)ty|hundred|thousand|million|billion)"
)
_ORDINAL = "(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]{3,5}teen|twentie)th)"
_HAN_DIGIT = f"[{''.join(CHINESE_DIGITS)}]"
_HAN_NUMERAL = f"[{''.join(CHINESE_DIGITS | CHINESE_POWERS)}]"
_QUANTITY = re.compile(
    rf"(?=[\d$€£¥￥₹百十{''.join(CHINESE_DIGITS)}]|(?<![a-z])[a-z])"  # only saves time
    rf"(?:(?P<before>[$€£¥￥₹]|\b(?:usd|eur|gbp|cny|rmb)|百分之) ?)?"
    rf"(?:(?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,6}}(?!\d)(?:\.\d+)?|(?<![\d,])\d{{1,9}},\d\d(?![\d,])"
    rf"|\d{{1,40}}(?:\.\d{{1,20}})?)(?::00)*"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})(?![米克]))?"
    rf"|(?<![a-z])(?P<words>(?:{_CARDINAL}(?:(?<=hundred) and |(?<=thousand) and | point |[ -])){{0,12}}"
    rf"(?:{_CARDINAL}(?![a-z])|(?:(?<=ty[ -])|(?<![a-z][ -])|(?<=the )){_ORDINAL}(?![a-z])))"
    rf"|(?P<han>(?:{_HAN_DIGIT}|十)(?:(?!千[米克]){_HAN_NUMERAL}){{0,20}}(?:点{_HAN_DIGIT}{{1,9}})?))"
    rf"(?:[*_]{{0,2}}[ \u00a0-]?[多余]?(?![$€£¥￥₹]\d)(?P<after>％|{UNIT_PATTERN}))?",
    re.IGNORECASE,
)
_ENDS_AS_ORDINAL = re.compile(f"{_ORDINAL}$", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:[-–—~～至到或]|to|or|and) ?")
_LONGEST_SIGN = len("negative ")
_MINUS = re.compile(r"(?:(?<![a-z\d.)-])[-−–]|\b(?:minus|negative) |零下|负)$", re.IGNORECASE)
_BOUND = re.compile(r"(?<=[^\n>-])(?:(?P<less>[<≤＜])|[>≥＞])=? ?$|^(?P<first>[<≤＜])=? ?$")
_COUNTED = re.compile("[个個次件位名人种張张条台部届期章层级倍份家座所项只场号点分]")


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str | None
    text: str
    start: int
    firm: bool
    """In digits or with a unit. The others ("two ways", "one of them") are often just a way of speaking."""
    bound: Literal["<", ">"] | None = None
    """The comparison mark before it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def measure(self) -> tuple[Decimal, str | None]:
        """Equal for "2 weeks" and "fourteen days"."""
        return in_base_unit(self.value, self.unit) if self.unit else (self.value, None)

    @property
    def term(self) -> str:
        return f"#{self.measure[0].normalize()}"

    def agrees_with(self, other: "Quantity") -> bool:
        return self in Amounts([other]) and {self.bound, other.bound} != {"<", ">"}


class Amounts:
    """Quantities to look others up in. A number without a unit agrees with that number in any unit."""

    def __init__(self, members: Iterable[Quantity]) -> None:
        self._members = list(members)
        self._values = {each.value for each in self._members}
        self._measures = {each.measure for each in self._members}

    def __iter__(self) -> Iterator[Quantity]:
        return iter(self._members)

    def __contains__(self, quantity: Quantity) -> bool:
        if quantity.unit is None:
            return quantity.value in self._values
        return quantity.measure in self._measures or (quantity.value, None) in self._measures


def quantities(text: str) -> list[Quantity]:
    """In order. Numbers inside links and e-mail addresses are not quantities."""
    found = [each for match in _QUANTITY.finditer(without_addresses(text)) for each in _read(match)]
    found = [_signed(each, text, earlier) for earlier, each in zip([None, *found], found, strict=False)]
    for index in reversed(range(len(found) - 1)):
        low, high = found[index : index + 2]
        if (
            high.unit
            and not low.unit
            and low.value < high.value
            and _RANGE.fullmatch(text, low.end, high.start)
        ):
            found[index] = replace(low, unit=high.unit, firm=True)
    return [each for each in found if each.firm or not _is_part_of_a_word(each, text)]


def mentions(text: str, value: float | str, unit: str = "") -> list[Quantity]:
    """Where the text states this value in any spelling: "30 days", "thirty days", "三十天"."""
    sought = Quantity(Decimal(str(value)), unit_named(unit), "", 0, firm=True)
    return [each for each in quantities(text) if (each.unit or not sought.unit) and sought.agrees_with(each)]


def spellings(value: float | str, unit: str = "") -> list[str]:
    """Lower-case pieces, one of which is in any text that `mentions` the value: a filter for a store."""
    values = equivalents(Decimal(str(value)), unit_named(unit) or "")
    return sorted({piece for each in values for piece in beginnings(each)})


def _read(match: re.Match[str]) -> list[Quantity]:
    before = match["before"] or ""
    unit = "percent" if before == "百分之" else unit_named(before or match["after"] or "")
    if digits := match["digits"]:
        digits = re.sub(r",(?=\d\d$)", ".", digits).replace(",", "")
        values = [Decimal(digits) * _SCALES.get((match["scale"] or "").lower(), 1)]
    else:
        values = english_values(match["words"]) if match["words"] else [chinese_value(match["han"])]
    if _ENDS_AS_ORDINAL.search(match["words"] or "") or (
        match["han"] and match.string.endswith("第", 0, match.start())
    ):
        unit = None  # "the first day" is not a length of time
    return [Quantity(value, unit, match[0], match.start(), firm=bool(digits or unit)) for value in values]


def _signed(quantity: Quantity, text: str, earlier: Quantity | None) -> Quantity:
    """With the minus sign and the comparison mark before it. A dash after another quantity is a range's."""
    start = quantity.start
    minus = _MINUS.search(text, max(0, start - _LONGEST_SIGN), start)
    in_a_range = minus and earlier and text[earlier.start : minus.start()].rstrip() == earlier.text
    if minus and quantity.firm and not in_a_range:
        start = minus.start()
        quantity = replace(quantity, value=-quantity.value, text=text[start : quantity.end], start=start)
    if mark := _BOUND.search(text, max(0, start - _LONGEST_SIGN), start):
        return replace(quantity, bound="<" if mark["less"] or mark["first"] else ">")
    return quantity


def _is_part_of_a_word(quantity: Quantity, text: str) -> bool:
    """As in 一般, 十分 and 统一."""
    if len(quantity.text) > 1 or text[quantity.start - 1 : quantity.start] == "第":
        return False
    return not _COUNTED.match(text, quantity.end) or text.startswith("十分", quantity.start)
