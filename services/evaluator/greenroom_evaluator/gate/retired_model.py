"""Replacing a model that the server no longer has, when the live version cannot be run as it is.

The live version borrows the new model, so every other change is gated as usual. The new model itself is held
to the rules of a first publish, and to the tests that the live version is on record as passing.
"""

from collections.abc import Collection

from greenroom_chassis.collections import Scope
from greenroom_chassis.language.grades import Grade
from greenroom_chassis.models import ModelError, Models, UnknownModel
from greenroom_contracts.config.changes import Candidate
from greenroom_contracts.config.verdicts import Finding
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.confirmation import StoredRuling
from greenroom_evaluator.gate.replays import Replay
from greenroom_evaluator.gate.trials import Trial
from greenroom_evaluator.gate.versions import Versions
from greenroom_evaluator.judge.model import MEANS
from greenroom_evaluator.stage import Stage

MODEL = Item(kind="profile", id="model")
PROBE = {"reply": "We are open.", "statement": "We are open."}


async def retired_model(live: Stage, candidate: Stage) -> str | None:
    """The live version's, if the server disowns it and answers for the candidate's. No outage does both."""
    models = live.theatre.models
    if models is None or _model_of(live, models) == _model_of(candidate, models):
        return None
    if not isinstance(await _refusal(live, models), UnknownModel):
        return None
    if refusal := await _refusal(candidate, models):
        raise refusal
    return _model_of(live, models)


class Successor:
    """The new model, judged with no live version beside it."""

    def __init__(
        self,
        candidate: Stage,
        frozen: Candidate,
        rulings: Scope[StoredRuling],
        held_on_live: Collection[tuple[str, str]],
    ) -> None:
        self._alone = Versions(None, candidate, frozen, rulings)
        self._causes = [change for change in frozen.changes if change.item == MODEL]
        self._intended = MODEL in map(Item.of, frozen.intended)
        self._held_on_live = held_on_live

    async def second_look(self, case: Replay | Trial, finding: Finding) -> Finding:
        """What fails on both versions may do so only because both now have the new model."""
        if isinstance(case, Trial):
            passed_before = not finding.new and (finding.kind, finding.id) in self._held_on_live
            if not (finding.result == "failing" and passed_before):
                return finding
        elif finding.result not in ("held", "changed"):
            return finding
        alone = await case.examine_alone(self._alone)
        if alone.result == "held":
            return alone if finding.is_test else finding
        intended = self._intended and alone.result == "regressed"
        return Finding.of(alone, causes=[] if alone.result == "unstable" else self._causes, intended=intended)


def _model_of(stage: Stage, models: Models) -> str:
    return stage.configuration.profile.model or models.model


async def _refusal(stage: Stage, models: Models) -> ModelError | None:
    """Of one short call, which is never a remembered one."""
    calls = models.session(stage.theatre.caller.workspace, model=_model_of(stage, models))
    try:
        await calls.ask("probe", MEANS, PROBE, Grade)
    except ModelError as error:
        return error
    finally:
        stage.theatre.book(calls.usage)
    return None
