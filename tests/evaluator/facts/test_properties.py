"""What holds for any text."""

import re

from hypothesis import assume, given
from hypothesis import strategies as st

from tests.evaluator.facts.rules import facts

SENTENCES = [
    "Returns are free.",
    "Boots cost 3.5 dollars.",
    "We open at 9:30 am.",
    "Call 555-010-4477 for help.",
    "Never dry it above 40°C.",
    "Parcels over 20 kg need 2 labels.",
    "七天无理由退货。",
    "运费10元。",
]
texts = st.lists(st.sampled_from(SENTENCES), unique=True, min_size=1)
layouts = st.sampled_from([" ", "\n", "\n\n", "\n- ", "\n\n> ", "\r\n* "])
PIECES = [
    *SENTENCES,
    "\n",
    "\n\n",
    "| ",
    "|---|\n",
    "# ",
    "1. ",
    "- ",
    "  ",
    "**",
    "[a](",
    "https://x.com",
    ")",
    "not ",
    "-",
    "> ",
    ":",
    "？",
    "5",
]
anything = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@given(texts, layouts, layouts, st.randoms())
def test_reformatting_and_moving_give_no_fact(sentences, layout, other_layout, random):
    shuffled, cut = random.sample(sentences, len(sentences)), random.randint(0, len(sentences))
    after = {"a": other_layout.join(shuffled[:cut]), "b": other_layout.join(shuffled[cut:])}
    assert facts({"a": layout.join(sentences)}, after) == []


@given(texts, texts, layouts)
def test_exactly_the_sentences_that_are_left_out_are_shown(before, after, layout):
    found = facts(layout.join(before), layout.join(each for each in before if each in after))
    assert {line for fact in found for line in fact.before.splitlines()} == set(before) - set(after)


@given(texts, layouts, st.data())
def test_a_changed_digit_always_gives_one_exact_fact(sentences, layout, data):
    text = layout.join(sentences)
    assume(places := [digit.start() for digit in re.finditer(r"\d", text)])
    at = data.draw(st.sampled_from(places))
    digit = data.draw(st.sampled_from("0123456789".replace(text[at], "")))
    assert [(fact.kind, fact.difference) for fact in facts(text, text[:at] + digit + text[at + 1 :])] == [
        ("changed", "value")
    ]


@given(st.lists(st.integers(1, 999), min_size=3, max_size=3, unique=True))
def test_an_id_names_one_edit(prices):
    def name(before, after, item="a"):
        (fact,) = facts({item: f"It costs ${before}."}, {item: f"It costs ${after}."})
        return fact.id

    one, two, three = prices
    assert name(one, two) == name(one, two)
    assert len({name(one, two), name(one, three), name(three, two), name(two, one), name(one, two, "b")}) == 5


def test_an_id_is_the_same_in_every_release_of_greenroom():
    (fact,) = facts("It costs $19.", "It costs $190.")
    assert fact.id == "32ead82c841a5037"


@given(anything, anything)
def test_any_text_can_be_read(before, after):
    assert all(re.fullmatch("[0-9a-f]{16}", fact.id) for fact in facts(before, after, other=before))
    assert facts({"a": ("T", before)}, {"b": ("T", before)}) == []
