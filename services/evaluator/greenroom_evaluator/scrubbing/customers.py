"""What the shop knows of this customer, however they write it."""

import re
from collections.abc import Iterator

from greenroom_chassis.language.sentences import HAN
from greenroom_evaluator.scrubbing.spans import END, START, Detail, Known, Span, before, matches
from greenroom_evaluator.scrubbing.word_lists import is_ordinary

_PIECE = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+")
_AS_A_WORD = re.compile(r" (?:i|you|it|we|the|my|me|this|that|be|not)\b", re.I)  # "Will you", "mark it"
_DETERMINER = re.compile(r"\b(?:an?|the|my|your|in) $", re.I)
_EVERYDAY = {"will", "may", "can", "do", "an", "so", "he", "you", "to", "long", "day", "bill", "mark"}
_HAS_HAN = re.compile(f"[{HAN}]")


def contact_details(text: str, known: Known) -> Iterator[Span]:
    customer = known.customer
    for address in [*known.addresses, *([customer.address] if customer else [])]:
        street = re.split(r"[,\n]", address)[0]
        for written in (address, street):
            if len(_PIECE.findall(written)) > 1:
                yield from _loosely(written, text, "address")
    if customer and len(digits := re.sub(r"\D", "", customer.phone)[-10:]) >= 7:
        spaced = "[ .()-]{0,2}".join(digits)
        yield from matches(re.compile(rf"(?:\+\d{{1,3}}[ -]?)?\(?\d{{0,3}}{spaced}{END}"), text, "phone")
    if customer and len(_PIECE.findall(customer.name)) > 1:
        yield from _loosely(customer.name, text, "name")


def order_numbers(text: str, known: Known) -> Iterator[Span]:
    folded = text.casefold()
    for order_id in (each.lstrip("#") for each in known.order_ids):
        if order_id and order_id.casefold() in folded:
            yield from matches(re.compile(START + re.escape(order_id) + END, re.I), text, "kept")


def own_name(text: str, known: Known) -> Iterator[Span]:
    """A part of it alone, unless it is plainly meant as a word: "Will you", "the brown one"."""
    name = known.customer.name if known.customer else ""
    if _HAS_HAN.search(name) and len(given := name.replace(" ", "")[1:]) >= 2:
        yield from _loosely(given[-2:], text, "name")
    for part in re.findall(rf"[^\W\d_{HAN}]{{2,}}", name):
        for span in _loosely(part, text, "name"):
            if not is_ordinary(part) or not _meant_as_a_word(span, text, known):
                yield span


def _meant_as_a_word(span: Span, text: str, known: Known) -> bool:
    written = text[span.start : span.end]
    everyday = written in _EVERYDAY or _DETERMINER.search(before(text, span.start))
    of_the_shop = re.search(rf"\b{written}\b", known.shop_text)
    return bool(_AS_A_WORD.match(text, span.end) or (written.islower() and (everyday or of_the_shop)))


def _loosely(value: str, text: str, detail: Detail) -> Iterator[Span]:
    """In any letter case, with any punctuation between its words."""
    pieces = _PIECE.findall(value)
    left, right = ("" if _HAS_HAN.match(piece) else rf"[^\W_{HAN}]" for piece in (pieces[0], pieces[-1]))
    pattern = r"[ ,.\n#'-]{0,3}".join(map(re.escape, pieces))
    bounded = (f"(?<!{left})" if left else "") + pattern + (f"(?!{right})" if right else "")
    return matches(re.compile(bounded, re.I), text, detail)
