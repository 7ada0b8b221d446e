"""The customer's known values, however they are written."""

import re
from collections.abc import Iterator

from greenroom_evaluator.scrubbing.details import Category, Detail, KnownValues, matches, preceded_by
from greenroom_evaluator.scrubbing.words import END, LETTER, START, is_ordinary, is_stop_word, tokens
from greenroom_text.sentences import HAN

_OBJECT = re.compile(r" (?:i|you|it|we|the|my|me|this|that|be|not)\b", re.I)  # "Will you", "mark it"


def full_values(text: str, known: KnownValues) -> Iterator[Detail]:
    customer = known.customer
    for address in [*known.addresses, customer.address if customer else ""]:
        for value in (address, re.split(r"[,\n]", address)[0]):
            yield from _occurrences(value, text, "address", least_tokens=2)
    if customer and len(digits := re.sub(r"\D", "", customer.phone)[-10:]) >= 7:
        spaced = "[ .()-]{0,2}".join(digits)
        yield from matches(rf"(?:\+\d{{1,3}}[ -]?)?\(?\d{{0,3}}{spaced}{END}", text, "phone")
    if customer:
        yield from _occurrences(customer.name, text, "name", least_tokens=2)
    for order_id in (each.lstrip("#") for each in known.order_ids):
        if order_id.casefold() in text.casefold():
            yield from matches(START + re.escape(order_id) + END, text, "kept")


def name_parts(text: str, known: KnownValues) -> Iterator[Detail]:
    """A part of the name alone, unless it is used as a word: "Will you", "the brown one"."""
    if not (customer := known.customer):
        return
    given_name = "".join(re.findall(f"[{HAN}]", customer.name))[1:][-2:]
    yield from _occurrences(given_name, text, "name", least_tokens=2)
    for part in re.findall(rf"{LETTER}{{2,}}", customer.name):
        for detail in _occurrences(part, text, "name"):
            if not (is_ordinary(part) and _is_used_as_a_word(detail, text, known)):
                yield detail
    if not is_ordinary(mailbox := customer.email.partition("@")[0]):
        yield from _occurrences(mailbox, text, "user")


def _is_used_as_a_word(detail: Detail, text: str, known: KnownValues) -> bool:
    word = text[detail.start : detail.end]
    after_determiner = preceded_by(r"\b(?:an?|the|my|your|in|how) ", text, detail.start)
    common = after_determiner or is_stop_word(word) or known.shop_uses(word)
    return bool(_OBJECT.match(text, detail.end)) or (word.islower() and common)


def _occurrences(value: str, text: str, category: Category, least_tokens: int = 1) -> Iterator[Detail]:
    """In any letter case, with any punctuation between its words."""
    if len(parts := tokens(value)) >= least_tokens:
        boundary = rf"(?:(?<![^\W_{HAN}])|(?![^\W_{HAN}]))"
        yield from matches(boundary + r"[ ,._\n#'-]{0,3}".join(parts) + boundary, text, category)
