"""One run of one test on one version."""

from greenroom_chassis.language.scripts import same_script
from greenroom_chassis.models import ModelError
from greenroom_contracts.chat.replies import Reply, Situation
from greenroom_contracts.evaluator.definitions import (
    AnswerTest,
    AnyDefinition,
    Golden,
    Scenario,
    ScenarioTurn,
)
from greenroom_contracts.evaluator.results import Grade, JudgedPoint, Observation, PlayedTurn, Score
from greenroom_contracts.values import Turn
from greenroom_evaluator.context import Target
from greenroom_evaluator.suites.checks import answer_failure, is_answer, turn_failure, what_happened


def opening(test: AnyDefinition) -> Situation:
    question = test.turns[0].message if isinstance(test, Scenario) else test.question
    return Situation(question=question, customer_id=test.customer_id)


class Attempt:
    """The test has its policy numbers filled in. It keeps the situations that came up."""

    def __init__(self, target: Target, rerun: int) -> None:
        self.situations: list[Situation] = []
        self._target = target
        self._rerun = rerun
        self._turns: list[PlayedTurn] = []

    async def observe(self, test: AnyDefinition) -> Observation:
        try:
            if isinstance(test, Golden):
                return await self._golden(test)
            if isinstance(test, AnswerTest):
                return self._concluded(answer_failure(test, await self._say(opening(test))))
            return await self._scenario(test)
        except ModelError as outage:
            where = f"Turn {len(self._turns)}: " if isinstance(test, Scenario) else ""
            return Observation(status="error", reason=where + outage.detail, turns=self._turns)

    async def _golden(self, golden: Golden) -> Observation:
        reply = await self._say(opening(golden))
        failure = None
        if not is_answer(reply):
            failure = f"The AI {what_happened(reply)}."
        elif not same_script(golden.question, reply.text):
            failure = "The reply is not written in the script of the question."

        grade: Grade = "not_answered"
        found = [False] * len(golden.points)
        if not failure:
            found = await self._target.context.judge(self._rerun).find_points(
                golden.question, reply.text, golden.points
            )
            grade = "correct" if all(found) else "missing_points"
        points = [JudgedPoint(text=text, found=held) for text, held in zip(golden.points, found, strict=True)]
        if grade == "missing_points":
            failure = (
                f"The reply lacks: {'; '.join(f'“{point.text}”' for point in points if not point.found)}."
            )
        groundedness = reply.check.groundedness if reply.check else None
        score = Score(
            grade=grade, points=points, points_found=sum(found) / len(found), groundedness=groundedness
        )
        return self._concluded(failure, score)

    async def _scenario(self, scenario: Scenario) -> Observation:
        history: list[Turn] = []
        offer = None
        for turn in scenario.turns:
            situation = Situation(
                question=turn.message, history=history, customer_id=scenario.customer_id, offer=offer
            )
            reply = await self._say(situation)
            self._note(await self._failure_of(turn, reply))
            history = [
                *history,
                Turn(role="customer", text=turn.message),
                Turn(role="agent", text=reply.text),
            ]
            offer = reply.offer
        failures = (f"Turn {n}: {turn.failure}" for n, turn in enumerate(self._turns, 1) if turn.failure)
        reason = next(failures, "")
        return Observation(status="failed" if reason else "passed", reason=reason, turns=self._turns)

    async def _failure_of(self, turn: ScenarioTurn, reply: Reply) -> str | None:
        if failure := turn_failure(turn, reply, self._target.context.settings.actions.enabled_names):
            return failure
        if turn.means and not await self._target.context.judge(self._rerun).means(reply.text, turn.means):
            return f"The reply does not mean “{turn.means}”."
        return None

    async def _say(self, situation: Situation) -> Reply:
        rehearsal = await self._target.rehearse(situation, self._rerun)
        self.situations.append(situation)
        self._turns.append(PlayedTurn(message=situation.question, reply=rehearsal.reply))
        if rehearsal.reply is None:
            raise ModelError(rehearsal.error or "The model server gave no reply.")
        return rehearsal.reply

    def _note(self, failure: str | None) -> None:
        self._turns[-1] = self._turns[-1].model_copy(update={"failure": failure})

    def _concluded(self, failure: str | None, score: Score | None = None) -> Observation:
        self._note(failure)
        status = "failed" if failure else "passed"
        return Observation(status=status, reason=failure or "", turns=self._turns, score=score)
