from dataclasses import replace

import pytest

from greenroom_contracts.config.configurations import Policy
from greenroom_evaluator.facts.stale_values import stale_values, without_policy_numbers
from tests.evaluator.facts.rules import document


@pytest.mark.parametrize(
    ("unit", "text", "stale"),
    [
        ("days", "Within 30 days.", True),
        ("days", "Our 30-day promise.", True),
        ("天", "Within thirty days.", True),
        ("days", "三十天内。", True),
        ("days", "It costs 30 dollars, or lasts 130 days.", False),
        ("days", "Within {{policy.days}} days.", False),
        ("points", "You earn 30 points.", True),
        ("points", "Within 30 days.", False),
    ],
)
def test_an_old_value_is_found_in_any_spelling_but_not_in_another_unit(unit, text, stale):
    old = Policy(key="days", label="Days", value="30", unit=unit)
    found = stale_values(old, [replace(document("a", text), fill=without_policy_numbers)])
    assert [each.excerpt for each in found] == [text] * stale
