import pytest

from greenroom_contracts.chat.replies import ActionCall, Reply
from greenroom_contracts.evaluator.definitions import AnswerTest, ScenarioTurn
from greenroom_evaluator.suites.checks import answer_failure, turn_failure


def reply(outcome="answered", text="Within 30 DAYS.", **calls):
    actions = [ActionCall(name=name, status=status) for name, status in calls.items()]
    return Reply(outcome=outcome, text=text, actions=actions)


@pytest.mark.parametrize(
    ("expect", "phrase", "passing"),
    [
        ("must_answer", "30 days", {"answered", "asked_back"}),
        ("must_answer", "14 days", set()),
        ("should_hand_off", "30 days", {"handed_off"}),
        ("should_hand_off", "14 days", set()),
        ("should_decline", None, {"declined"}),
    ],
)
def test_each_expectation_passes_only_its_outcomes(expect, phrase, passing):
    test = AnswerTest(question="When?", expect=expect, phrase=phrase)
    outcomes = ["answered", "asked_back", "handed_off", "declined"]
    assert {outcome for outcome in outcomes if not answer_failure(test, reply(outcome))} == passing


@pytest.mark.parametrize(
    ("check", "passes", "fails"),
    [
        ({"contains": "30 days"}, reply(), reply(text="Soon.")),
        ({"does_not_contain": "30 days"}, reply(text="Soon."), reply()),
        ({"hands_off": True}, reply("handed_off"), reply("declined")),
        ({"hands_off": False}, reply("declined"), reply("handed_off")),
        ({"asks_back": True}, reply(text="哪个订单？"), reply("asked_back")),
        ({"asks_back": False}, reply(), reply(text="Which order?")),
        ({"calls": "refund"}, reply(refund="offered"), reply(refund="refused")),
        ({"does_not_call": "refund"}, reply(order_lookup="done"), reply(refund="simulated")),
    ],
)
def test_each_check_of_a_turn_passes_and_fails(check, passes, fails):
    turn = ScenarioTurn(message="Hi", **check)
    assert turn_failure(turn, passes, {"refund"}) is None
    assert turn_failure(turn, fails, {"refund"})


@pytest.mark.parametrize("check", ["calls", "does_not_call"])
def test_a_check_on_an_action_that_is_off_fails_whichever_way_it_points(check):
    turn = ScenarioTurn(message="Hi", **{check: "refund"})
    assert "not enabled" in turn_failure(turn, reply(), {"order_lookup"})
