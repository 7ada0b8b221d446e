"""The steps before an answer: guardrails, question type, search and the shortlist of skills."""

from collections.abc import Sequence
from dataclasses import replace

from greenroom_chassis.bus import Bus
from greenroom_chassis.embedding import Embedder
from greenroom_chassis.right_of_way import BEFORE_A_BRIEFING, RightOfWay
from greenroom_chat.actions.toolbox import Toolbox
from greenroom_chat.guardrails import broken_rule
from greenroom_chat.replies.briefing import Briefing
from greenroom_chat.replies.notices import notice
from greenroom_chat.replies.searches import Searches
from greenroom_chat.replies.small_talk import asks_for_person
from greenroom_chat.replies.sorting import shortlist, type_of
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import Reply, Situation, Source
from greenroom_contracts.config.configurations import BUILT_IN, Configuration, policy_keys
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.knowledge.snapshots import DRAFT

EARLIER_TURNS = 16


class Briefer:
    def __init__(
        self, bus: Bus, embedder: Embedder | None, default_model: str, right_of_way: RightOfWay
    ) -> None:
        self._right_of_way = right_of_way
        self._searches = Searches(bus)
        self._embedder = embedder
        self._default_model = default_model

    def model_of(self, configuration: Configuration) -> str:
        """A version keeps the one that it names. A draft follows the operator, who may have set none."""
        if configuration.snapshot == DRAFT and self._default_model == BUILT_IN:
            return BUILT_IN
        return configuration.profile.model or self._default_model

    async def brief(
        self,
        caller: Caller,
        configuration: Configuration,
        settings: WorkspaceSettings,
        cases: Sequence[tuple[Situation, Toolbox]],
    ) -> list[Briefing]:
        situations = [each.model_copy(update={"history": each.history[-EARLIER_TURNS:]}) for each, _ in cases]
        # Search comes first: in one process, it leaves the questions' vectors in the embedder's cache.
        found = await self._searches.find(caller, configuration.snapshot, situations)
        briefings = []
        for situation, (_, toolbox), passages in zip(situations, cases, found, strict=True):
            question_type = await type_of(situation, settings.question_types, self._embedder)
            briefing = Briefing(
                situation, question_type, toolbox, await self._settle(situation, settings, toolbox)
            )
            briefings.append(
                briefing if briefing.settled else await self._furnish(briefing, configuration, passages)
            )
            if len(cases) > 1:
                await self._right_of_way.give(BEFORE_A_BRIEFING)
        return briefings

    async def _settle(
        self, situation: Situation, settings: WorkspaceSettings, toolbox: Toolbox
    ) -> Reply | None:
        rule = await broken_rule(situation.question, settings.guardrails, self._embedder)
        # However rudely somebody asks for a person, they get one.
        if rule != "override_attempt" and asks_for_person(situation.question):
            return Reply(outcome="handed_off", reason="asked_for_person", text="")
        if rule:
            return Reply(outcome="declined", reason=rule, text=notice(rule, situation))
        return toolbox.offer_reply()

    async def _furnish(
        self, briefing: Briefing, configuration: Configuration, found: list[Passage]
    ) -> Briefing:
        fill = configuration.fill
        passages = [
            Source(
                entry_id=each.entry_id,
                title=fill(each.title),
                text=fill(each.text),
                source_url=each.source_url,
            )
            for each in found
        ]
        policies_in: dict[Source | str, set[str]] = {
            passage: policy_keys(f"{raw.title} {raw.text}")
            for passage, raw in zip(passages, found, strict=True)
        }
        # Any edit can swap two near ties. A responder reads them all, so a fixed order saves a new call.
        passages[1:] = sorted(passages[1:], key=lambda each: (each.entry_id, each.text))
        if (model := self.model_of(configuration)) == BUILT_IN:  # it follows no skill and no profile
            return replace(briefing, passages=passages, policies_in=policies_in)

        offered = await shortlist(
            briefing.situation, briefing.question_type, configuration.skills, self._embedder
        )
        policies_in |= {each.id: policy_keys(f"{each.when_to_use} {each.instructions}") for each in offered}
        skills = [
            each.model_copy(
                update={"when_to_use": fill(each.when_to_use), "instructions": fill(each.instructions)}
            )
            for each in offered
        ]
        return replace(
            briefing,
            model=model,
            profile=configuration.profile,
            passages=passages,
            skills=skills,
            policies_in=policies_in,
        )
