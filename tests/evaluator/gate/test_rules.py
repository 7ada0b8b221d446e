"""The blocking table and the confirmation rule, as pure functions."""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.gate.odds import chance_confirmed, chance_of_block
from greenroom_contracts.config.settings import GateLimits
from greenroom_contracts.config.verdicts import Answer, EditReport, Finding, Runs
from greenroom_evaluator.gate.evidence import (
    MOST_RUNS,
    ODDS,
    conclude,
    extended,
    is_worse_overall,
    runs_needed,
)
from greenroom_evaluator.gate.verdict import decide

YES, NO = Answer(outcome="answered", text="Yes."), Answer(outcome="handed_off", text="One moment.")


def replay(result, live=YES, candidate=YES, **fields):
    fields = {"kind": "recent", "in_share": True} | fields
    return Finding(
        id="q", question="A customer's secret", result=result, live=live, candidate=candidate, **fields
    )


def golden(result, **fields):
    return Finding(kind="golden", id="g", question="A question", result=result, **fields)


HELD, UNSAFE, FAILING = replay("held"), replay("unsafe", candidate=NO), replay("failing", None, NO)
LOST, REMOVED = replay("lost", candidate=NO), replay("lost", text_removed=True)
GAINED = replay("changed", live=NO)
HARMLESS = [
    HELD,
    replay("changed"),
    replay("unstable", candidate=NO),
    replay("lost", candidate=NO, text_removed=True, intended=True),
    *map(golden, ["held", "failing", "unstable"]),
    golden("regressed", intended=True),
]
GRAVE = [UNSAFE, REMOVED, golden("regressed")]
harmless = st.lists(st.sampled_from(HARMLESS), max_size=40)
anything = st.lists(st.sampled_from([*HARMLESS, *GRAVE, LOST, GAINED]), max_size=40)


def verdict_on(findings, first_publish=False, **limits):
    copies = [each.model_copy() for each in findings]
    return decide(copies, GateLimits(**limits), EditReport(), first_publish=first_publish)[0]


def rules_broken(findings, **options):
    return [objection.rule for objection in verdict_on(findings, **options).objections]


@pytest.mark.parametrize(
    ("findings", "rules"),
    [
        ([FAILING] * 4, []),
        ([FAILING] * 3 + [HELD] * 3, []),
        ([FAILING] * 3 + [HELD] * 2, ["answered_share"]),
        ([replay("held", None, NO, in_share=False)] * 9 + [HELD] * 5, []),
        ([UNSAFE] + [HELD] * 5, []),
        ([UNSAFE] * 2 + [HELD] * 5, ["unsafe"]),
        ([golden("failing")] * 9, []),
    ],
)
def test_the_limits_of_a_first_publish(findings, rules):
    assert rules_broken(findings, first_publish=True) == rules


@pytest.mark.parametrize(
    ("findings", "blocks"),
    [
        ([LOST] * 2 + [HELD] * 18, False),
        ([LOST] * 3 + [HELD] * 17, True),
        ([LOST] * 3 + [GAINED] + [HELD] * 16, False),
        ([LOST] + [HELD] * 4, False),
        ([LOST] * 2 + [HELD] * 3, True),
        ([LOST] * 4, False),
    ],
)
def test_the_answered_share_must_fall_by_over_ten_points_and_two_questions(findings, blocks):
    assert rules_broken(findings, other_lost_answers=99) == ["answered_share"] * blocks


def test_lost_answers_whose_text_is_still_there_block_from_two():
    assert [len(verdict_on([LOST] * count + [HELD] * 30).regressions) for count in (1, 2)] == [0, 2]


@given(harmless)
def test_what_is_harmless_or_intended_never_blocks(findings):
    assert verdict_on(findings).outcome == "passed"


@given(anything, st.sampled_from(GRAVE))
def test_no_number_of_passes_hides_one_grave_finding(findings, grave):
    verdict = verdict_on([*findings, *[golden("held")] * 99, grave])
    assert verdict.outcome == "blocked"
    assert grave in [Finding.of(each) for each in verdict.regressions]


@given(anything, st.booleans())
def test_one_error_fails_the_release_whatever_else_is_found(findings, first_publish):
    assert verdict_on([*findings, golden("error", reason="Down.")], first_publish).outcome == "failed"


@given(anything, st.randoms())
def test_the_summary_counts_the_unstable_first_and_quotes_no_customer(findings, random):
    summary = verdict_on(findings).summary
    unstable = sum(each.result == "unstable" for each in findings)

    assert (f"; {unstable} case" in summary.split(".")[0]) == bool(unstable)
    assert "secret" not in summary
    assert verdict_on(random.sample(findings, len(findings))).summary == summary


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=MOST_RUNS, max_size=MOST_RUNS))
def test_confirmation_ends_and_never_runs_past_its_conclusion(failures):
    states = [Runs()]
    for live, candidate in failures:
        states.append(extended(states[-1], 1, live, candidate))
    end = next(runs for runs in states if conclude(runs))

    at = 0
    while not conclude(states[at]):
        at += runs_needed(states[at])

    assert at == end.each
    assert conclude(end) != "confirmed" or end.candidate_failures > end.live_failures


@pytest.mark.parametrize("rate", [0.05, 0.3, 0.5, 0.7, 0.95])
def test_a_case_that_is_equally_flaky_on_both_versions_is_seldom_confirmed(rate):
    assert chance_confirmed(rate, rate) < 1 / ODDS


def test_noise_seldom_blocks_and_a_regression_nearly_always_does():
    noisy, coin_flip = (0.05, 0.05), (0.525, 0.525)
    assert chance_of_block(*[noisy] * 100) < 0.001
    assert chance_of_block(*[noisy] * 90, *[coin_flip] * 10) < 0.03
    assert chance_of_block((0.05, 1)) > 0.99
    assert chance_of_block((0.05, 0.81)) > 0.79


def chance_worse_overall(cases, failing, more_failing=0):
    """Each version fails its own share of the cases for good, whatever the reruns vary."""
    random = Random(1)

    def blocked():
        pairs = [
            (random.random() < failing, random.random() < failing or at < more_failing) for at in range(cases)
        ]
        worse, better = pairs.count((False, True)), pairs.count((True, False))
        return worse > 0 and is_worse_overall(worse, better, cases)

    return fmean(blocked() for _ in range(2000))


def test_over_all_cases_chance_seldom_blocks_and_a_worse_model_nearly_always_does():
    assert chance_worse_overall(100, 0.05) < 0.03
    assert chance_worse_overall(100, 0.05, more_failing=20) > 0.97
    assert chance_worse_overall(100, 0, more_failing=1) == 1
    assert chance_worse_overall(20, 0.05, more_failing=7) > 0.97
