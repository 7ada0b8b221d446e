"""Numbers of seven digits or more. Any but a date, an amount or a reference is taken for somebody's."""

import re
from collections.abc import Iterator

from greenroom_evaluator.scrubbing.identifiers import REFERENCE_WORDS
from greenroom_evaluator.scrubbing.spans import END, START, Detail, Known, Span, before, matches

PHONE_REGIONS = ("CN", "US", "GB")  # for a number without a country code, and only to tell it from an order's

_GROUPED_CARD = re.compile(
    rf"{START}(?:\d{{4}}([ .-])\d{{4}}\1\d{{4}}\1\d{{4}}(?:\d{{3}})?|\d{{4}}([ -])\d{{6}}\2\d{{4,5}}){END}"
)
_DAY, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:19|20)\d\d"
_DATE_OR_AMOUNT = re.compile(
    rf"(?<![\d+./-])(?:{_YEAR}([-/.]){_DAY}\1{_DAY}|{_DAY}([-/.]){_DAY}\2{_YEAR}|{_YEAR} ?- ?{_YEAR})"
    r"(?![./-]?\d)"
    r"|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?!\d)"
    r"|[$€£¥₹] ?\d[\d,]{0,12}(?:\.\d\d?)?(?: ?- ?\d[\d,]{0,6})?(?!\d)"
    r"|(?<![\d.-])\d{1,6}(?:\.\d\d?)?(?: ?- ?\d{1,5})? ?"
    r"(?:元|块|%|(?:usd|eur|dollars|euros|rs|mm|cm|kg|mah|hz|days)\b)",
    re.I,
)
_NUMBER = re.compile(
    r"(?:(?<![A-Za-z0-9])|(?<=tel)|(?<=phone))[+(]{0,2}\d(?:(?:[ ./-]|[ .-]?\(|\)[ .-]?| - )?\d){6,}+"
    r"(?: ?(?:x|ext\.? ?|转)\d{1,6}|[Xx])?(?![A-Za-z0-9])"
)
_CHINESE_ID = re.compile(r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]")
_ABOUT_ORDERS = re.compile(rf"{START}(?:{REFERENCE_WORDS})", re.I)
_ABOUT_PHONES = re.compile(
    r"phone|mobile|\bcell|\btel\b|\bfax|\bcall|\btext|\breach|whatsapp|contact|电话|手机|联系|打", re.I
)
_ABOUT_CARDS = re.compile(r"card|visa|amex|卡", re.I)


def grouped_cards(text: str, known: Known) -> Iterator[Span]:
    """Written as on the card, so not an order number even after the word "order"."""
    from stdnum import luhn

    for span in matches(_GROUPED_CARD, text, "card"):
        goes_on = re.match(r"[ -]\d{3}(?![\d/])", text[span.end : span.end + 5])
        if not goes_on and luhn.is_valid(re.sub(r"\D", "", text[span.start : span.end])):
            yield span


def dates_and_amounts(text: str, known: Known) -> Iterator[Span]:
    return matches(_DATE_OR_AMOUNT, text, "kept")


def phones_cards_and_ids(text: str, known: Known) -> Iterator[Span]:
    return (span for span in long_numbers(text, known) if span.detail != "number")


def long_numbers(text: str, known: Known) -> Iterator[Span]:
    about_orders = bool(_ABOUT_ORDERS.search(text))
    for found in _NUMBER.finditer(text):
        detail = _what_it_is(found[0], before(text, found.start()))
        bare = found[0].isdigit() or text[found.start() - 1 : found.start()] == "#"
        if detail != "number" or not (about_orders and bare):
            yield Span(*found.span(), detail)


def _what_it_is(written: str, lead_in: str) -> Detail:
    from stdnum import luhn

    digits = re.sub(r"\D", "", written)
    if _CHINESE_ID.fullmatch(re.sub(r"[ -]", "", written)) or re.fullmatch(r"\d{3}-\d\d-\d{4}", written):
        return "id"
    if _is_a_phone(written):
        return "phone"
    if (
        12 <= len(digits) <= 19
        and written[0].isdigit()
        and (luhn.is_valid(digits) or _ABOUT_CARDS.search(lead_in))
    ):
        return "card"
    if len(digits) <= 17 and (not written[0].isdigit() or _ABOUT_PHONES.search(lead_in)):
        return "phone"
    return "number"


def _is_a_phone(written: str) -> bool:
    from phonenumbers import PhoneNumberMatcher

    return any(PhoneNumberMatcher(written, region).has_next() for region in PHONE_REGIONS)
