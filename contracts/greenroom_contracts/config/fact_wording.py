"""A fact in a few plain words, for the reports and the command line."""

from greenroom_contracts.config.facts import Difference, Fact, Risk
from greenroom_contracts.plain_text import Span, clipped, escaped, word_diff

BRIEF, LEAD_IN = 70, 30  # characters: of a text in one line, and of what comes before its first difference

_DIFFERENCES: dict[Difference, str] = {
    "value": "A value changes.",
    "link": "A link changes.",
    "reversed": "The meaning is reversed.",
    "order": "The order of the steps changes.",
    "condition": "A condition changes.",
    "term": "A term is replaced.",
    "statement_removed": "This is no longer said.",
    "item_removed": "It is removed, and nothing else says this.",
    "rewritten": "It is rewritten, and may no longer say the same.",
    "contradiction": "It is at odds with another text.",
    "left_behind": "Another text still says what this one said before.",
    "not_judged": "The judging model gave no verdict on it.",
}
_RISKS: dict[Risk, str] = {
    "implausible": "The new value looks like a slip.",
    "new_host": "It leads to a site that is new here.",
}


def described(fact: Fact) -> str:
    return " ".join([_DIFFERENCES[fact.difference], *([_RISKS[fact.risk]] if fact.risk else [])])


def place_of(fact: Fact) -> str:
    return " › ".join(dict.fromkeys(filter(None, [fact.cause.title, fact.heading])))


def in_one_line(fact: Fact) -> str:
    before, after = map(_from_first_difference, word_diff(fact.before, fact.after))
    if fact.other:
        said = f"{after}, but {clipped(fact.other.title, BRIEF)} says {before}"
    else:
        said = f"{before or 'nothing'} → {after}" if after else f"no longer {before}"
    more = f" and {fact.item_count - 1:,} more" if fact.item_count > 1 else ""
    return escaped(f"{clipped(place_of(fact), BRIEF)}{more}: {said}")


def confirmation_line(fact: Fact) -> str:
    """Its line in a file of confirmations, where a reviewer reads it."""
    warning = f"({(fact.risk or fact.kind).replace('_', ' ')}) " if fact.needs_own_confirmation else ""
    return f"{fact.id}  # {warning}{in_one_line(fact)}"


def _from_first_difference(spans: list[Span]) -> str:
    text = "".join(span.text for span in spans)
    same = len(spans[0].text) if spans[1:] and not spans[0].differs else 0
    if len(text) > BRIEF and same > LEAD_IN:
        start = max(same - LEAD_IN, text.find(" ", same - LEAD_IN, same) + 1)
        text = f"…{text[start:]}"
    return f'"{clipped(text, BRIEF)}"' if text else ""
