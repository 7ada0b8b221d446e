"""Runs the finders, the surest first, and writes a placeholder for what each finds."""

import unicodedata
from collections.abc import Callable, Iterable

from greenroom_chassis.language.scripts import language_of
from greenroom_evaluator.scrubbing import addresses, chinese_names, customers, identifiers, names, numbers
from greenroom_evaluator.scrubbing.spans import TAKEN, Detail, Known, Span

FINDERS: list[Callable[[str, Known], Iterable[Span]]] = [
    identifiers.emails,
    customers.contact_details,
    customers.order_numbers,
    identifiers.bank_accounts,
    numbers.grouped_cards,
    identifiers.references,
    identifiers.labelled,
    identifiers.product_codes,
    numbers.dates_and_amounts,
    numbers.phones_cards_and_ids,
    addresses.addresses,
    numbers.long_numbers,
    names.names,
    chinese_names.names,
    customers.own_name,
]

PLACEHOLDERS: dict[Detail, tuple[str, str]] = {
    "name": ("[name]", "[姓名]"),
    "email": ("[email]", "[邮箱]"),
    "phone": ("[phone]", "[电话]"),
    "card": ("[card number]", "[卡号]"),
    "account": ("[account number]", "[账号]"),
    "id": ("[id number]", "[证件号]"),
    "secret": ("[secret]", "[密码]"),
    "number": ("[number]", "[号码]"),
    "address": ("[address]", "[地址]"),
}


def scrub(text: str, known: Known | None = None) -> str:
    """Placeholders are in the text's language, so that they do not change the language of the reply."""
    chinese = language_of(text) == "zh"
    pieces, end, last = [], 0, None
    for span in find_details(text, known):
        between = text[end : span.start]
        if span.detail != last or between.strip():
            pieces += [between, PLACEHOLDERS[span.detail][chinese]]
        end, last = span.end, span.detail
    return "".join(pieces) + text[end:]


def find_details(text: str, known: Known | None = None) -> list[Span]:
    """In the order of the text, and never overlapping."""
    unread = list(map(_plain, text))
    found = []
    for finder in FINDERS:
        for span in finder("".join(unread), known or Known()):
            if span.end > span.start and TAKEN not in unread[span.start : span.end]:
                unread[span.start : span.end] = TAKEN * (span.end - span.start)
                found.append(span)
    return sorted(span for span in found if span.detail != "kept")


def _plain(character: str) -> str:
    """Full-width digits, odd spaces and dashes as their ASCII kin, one for one, so that positions hold."""
    if unicodedata.category(character) == "Pd":
        return "-"
    plain = unicodedata.normalize("NFKC", character).replace("’", "'").replace(TAKEN, " ")
    return plain if len(plain) == 1 else character
