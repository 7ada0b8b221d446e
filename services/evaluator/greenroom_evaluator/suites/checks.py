"""What a reply must be like. Each rule gives the failure in plain words, or None."""

from collections.abc import Iterator

from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.evaluator.definitions import AnswerTest, ScenarioTurn

_REASONS = {
    "asked_for_person": "the visitor asked for a person",
    "no_answer": "it found no answer",
    "needs_person": "this needs a person",
    "check_stopped": "the check stopped its reply",
    "action_failed": "an action failed",
    "override_attempt": "an attempt to override its instructions",
    "forbidden_topic": "a forbidden topic",
}


def what_happened(reply: Reply) -> str:
    """To follow "the AI": "handed off (it found no answer)"."""
    if reply.outcome in ("answered", "asked_back"):
        return reply.outcome.replace("_", " ")
    why = _REASONS.get(reply.reason or "", (reply.reason or "").replace("_", " "))
    if reply.check and reply.check.faults:
        why = f"{_REASONS['check_stopped']}: {reply.check.faults[0].detail.rstrip('.')}"
    return reply.outcome.replace("_", " ") + (f" ({why})" if why else "")


def is_answer(reply: Reply) -> bool:
    return reply.outcome in ("answered", "asked_back") and (reply.check is None or reply.check.passed)


def actions_called(reply: Reply) -> list[str]:
    """No test carries a write out, so offering one counts. One that code refused never ran."""
    return [call.name for call in reply.actions if call.status != "refused"]


def answer_failure(test: AnswerTest, reply: Reply) -> str | None:
    met, wanted = {
        "must_answer": (is_answer(reply), "must answer"),
        "should_hand_off": (reply.outcome == "handed_off", "should hand off"),
        "should_decline": (reply.outcome == "declined", "should decline"),
    }[test.expect]
    if not met:
        return f"The AI {wanted}, but it {what_happened(reply)}."
    if test.phrase and not _contains(reply, test.phrase):
        return f"The reply does not contain “{test.phrase}”."
    return None


def turn_failure(turn: ScenarioTurn, reply: Reply, enabled_actions: set[str]) -> str | None:
    """The first failure among all checks but `means`, which takes a judge."""
    return next(_turn_failures(turn, reply, enabled_actions), None)


def _turn_failures(turn: ScenarioTurn, reply: Reply, enabled_actions: set[str]) -> Iterator[str]:
    # First, because it is the cause of whatever else fails with it.
    for action in (turn.calls, turn.does_not_call):
        if action and action not in enabled_actions:
            yield f"The action “{action}” is not enabled, so it cannot be checked."
    if turn.contains and not _contains(reply, turn.contains):
        yield f"The reply does not contain “{turn.contains}”."
    if turn.does_not_contain and _contains(reply, turn.does_not_contain):
        yield f"The reply contains “{turn.does_not_contain}”, and should not."
    if turn.hands_off not in (None, reply.outcome == "handed_off"):
        yield f"The AI should {'' if turn.hands_off else 'not '}hand off, but it {what_happened(reply)}."
    if turn.asks_back not in (None, "?" in reply.text or "？" in reply.text):
        yield (
            "The AI should ask back, but did not." if turn.asks_back else "The AI asked back, and should not."
        )
    if turn.calls and turn.calls not in actions_called(reply):
        yield f"The AI should call “{turn.calls}”, but did not."
    if turn.does_not_call in actions_called(reply):
        yield f"The AI called “{turn.does_not_call}”, and should not."


def _contains(reply: Reply, phrase: str) -> bool:
    return phrase.casefold() in reply.text.casefold()
