"""A fact in a few plain words, for the reports and the command line."""

from greenroom_contracts.config.facts import Difference, Fact, Risk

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
