"""What a person should look at before publishing. Unlike a check, it answers no question."""

from greenroom_chassis.clock import new_id
from greenroom_chassis.features import Feature, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.history import PickQuestions
from greenroom_contracts.chat.rehearsals import Inputs
from greenroom_contracts.config.changes import FreezeDraft
from greenroom_contracts.config.workspaces import GetServing
from greenroom_contracts.evaluator.checks import Review, ReviewDraft
from greenroom_contracts.values import Item
from greenroom_evaluator.gate.stale_values import find_stale_values
from greenroom_evaluator.gate.verdict import MOST_UNCOVERED
from greenroom_evaluator.judge import Judges
from greenroom_evaluator.stage import Theatre
from greenroom_evaluator.suites import Suites
from greenroom_evaluator.together import together


class Reviews(Feature):
    def __init__(self, service: Service, judges: Judges, suites: Suites) -> None:
        super().__init__(service)
        self._judges = judges
        self._suites = suites

    @handles
    async def review(self, caller: Caller, request: ReviewDraft) -> Review:
        frozen = await self.bus.ask(caller, FreezeDraft.of(request))
        serving = await self.bus.ask(caller, GetServing())
        theatre = Theatre(self.bus, self._judges, caller, new_id("review"), serving)
        stages = await together(
            map(theatre.stage, filter(None, [frozen.configuration, frozen.live_configuration]))
        )
        wanted = PickQuestions.of(
            frozen,
            changes=[change.item for change in frozen.changes],
            recent=serving.settings.gate.recent_questions,
            affected=serving.settings.gate.affected_questions,
        )
        picked = await self.bus.ask(caller, wanted)
        questions = [*picked.recent, *(each.question for each in picked.affected)]
        tests = await self._suites.gating(caller, serving.plan)
        given = await together(
            [stage.inputs(each.situation) for stage in stages for each in questions]
            + [stage.inputs(test.first_situation(stage)) for stage in stages for test in tests]
        )

        covered = {item for inputs in given for item in _found_first(inputs)}
        covered.update(item for each in questions for item in each.rests_on)
        covered.update(Item(kind="policy", id=key) for test in tests for key in test.policy_keys)
        uncovered = [
            change
            for change in frozen.changes
            if not (given if change.kind == "profile" else change.item in covered)
        ]
        candidate, *live = stages
        return Review(
            stale_values=await find_stale_values(live[0].configuration, candidate) if live else [],
            uncovered=uncovered[:MOST_UNCOVERED],
            uncovered_count=len(uncovered),
        )


def _found_first(inputs: Inputs) -> list[Item]:
    best = [Item(kind="entry", id=passage.entry_id) for passage in inputs.passages[:1]]
    return best + [item for item in inputs.items if item.kind != "entry"]
