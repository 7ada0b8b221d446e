"""What the gate reads out of texts: removed sentences, suspects and old values."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.config.configurations import Configuration, Policy
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.removals import Removal, gained, removals, with_moves, within
from greenroom_evaluator.gate.stale_values import stale_values
from greenroom_evaluator.gate.suspects import suspects
from greenroom_evaluator.gate.takes import Take

A, B, C = (Item(kind="entry", id=name) for name in "abc")
TONE, DAYS = Item(kind="profile", id="tone"), Item(kind="policy", id="days")
SENTENCES = [
    "Returns are free.",
    "Boots cost 3.5 dollars.",
    "We open at nine.",
    "七天无理由退货。",
    "运费十元。",
]
texts = st.lists(st.sampled_from(SENTENCES), unique=True)
joints = st.sampled_from([" ", "\n", "\n\n- ", "  "])


def with_days(value):
    return Configuration(
        id="c", snapshot="s", policies=[Policy(key="days", label="Days", value=value, unit="days")]
    )


def removed(before, after, days="30"):
    return removals(A, before, after, with_days("30"), with_days(days))


@given(texts, texts, joints, joints)
def test_only_sentences_that_are_gone_are_removals(before, after, joint, other_joint):
    found = removed(joint.join(before), other_joint.join(after))
    assert [each.sentence.lstrip("- ") for each in found] == [each for each in before if each not in after]


@pytest.mark.parametrize(
    "after", ["No returns are free.", "Returns are not free.", "Returns are", "Returns are freezing."]
)
def test_a_sentence_that_is_denied_or_cut_short_has_not_survived(after):
    assert removed("Returns are free.", after) == [Removal("Returns are free.", A)]


def test_joining_and_breaking_lines_removes_nothing():
    lines, joined = "You need:\n* a receipt\n* the box", "You need: * a receipt * the box"
    assert removed(lines, joined) == removed(joined, lines) == []


def test_text_moves_to_an_entry_that_is_new_or_keeps_its_own_but_not_to_one_that_is_overwritten():
    gains = [
        gained(before, "We open at nine. Returns are free.") for before in ("", "We open at nine.", "Hello.")
    ]
    assert gains == [{"we open at nine", "returns are free"}, {"returns are free"}, set()]


@given(st.integers(1, 9))
def test_a_split_takes_nothing_away_wherever_it_falls(at):
    words = ["Returns", "are", "free", "for", "members.", "We", "open", "at", "nine", "daily."]
    first, second = " ".join(words[:at]), " ".join(words[at:])
    found = removed(" ".join(words), first)
    assert all(each.moved for each in with_moves(found, first, gained("", second)))
    assert not any(each.moved for each in with_moves(found, first, set()))


def test_a_policy_number_answers_for_the_sentences_that_it_changes():
    text = "Return it in {{policy.days}} days. Returns are free."
    assert removed(text, text, days="14") == [Removal("Return it in 30 days.", DAYS, updated=True)]
    assert removed("Return it in 30 days.", text) == []


@pytest.mark.parametrize(
    ("before", "after", "updated"),
    [
        ("Return it in 30 days.", "Return it in 14 days.", True),
        ("Return it in thirty days.", "Return it in two weeks.", True),
        ("七天无理由退货。", "十五天无理由退货。", True),
        ("Return it in 30 days.", "Return it soon.", False),
        ("Return it in 30 days.", "Do not return it in 14 days.", False),
        ("Size 1 costs $5. Size 2 costs $7.", "Size 2 costs $7.", False),
        ("Size 1 costs $5. Size 2 costs $7.", "Size 2 costs $8.", False),
    ],
)
def test_a_sentence_with_other_numbers_is_updated_and_not_taken_away(before, after, updated):
    assert {each.updated for each in removed(before, after)} == {updated}


def test_only_removals_in_the_passage_are_under_an_answer():
    found = removed(" ".join(SENTENCES), "")
    assert [each.sentence for each in within("## Hours\n\nWe open at nine.", found)] == ["We open at nine."]


def test_the_change_that_took_the_answer_ranks_above_those_nearby():
    live = Take(reply=Reply(outcome="answered", text="Returns are free."), rests_on=[A, B], given=[A, B, C])
    candidate = Take(reply=Reply(outcome="answered", text="We open at ten."), rests_on=[B], given=[B, C])
    gone = [Removal("We open at nine.", B), Removal("Returns are free.", A)]
    assert suspects([TONE, C, B, A], live, candidate, gone) == [[A], [B], [TONE], [C]]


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
    assert [each.excerpt for each in stale_values(old, {A: text})] == [text] * stale
