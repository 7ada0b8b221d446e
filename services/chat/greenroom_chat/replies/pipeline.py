"""From a question to a checked reply. Autonomy, and whatever is done with the reply, is up to the caller."""

import logging
from dataclasses import dataclass

from greenroom_chassis.clock import now
from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.memo import Memo
from greenroom_chassis.models import Calls, Models, UnknownModel, Use
from greenroom_chassis.right_of_way import RightOfWay
from greenroom_chassis.service import Service
from greenroom_chat.actions.toolbox import Toolbox
from greenroom_chat.check import Checker, Evidence
from greenroom_chat.replies.briefer import Briefer
from greenroom_chat.replies.briefing import Briefing
from greenroom_chat.replies.model_responder import ModelResponder
from greenroom_chat.replies.notices import notice
from greenroom_chat.replies.responders import BuiltInResponder, Draft, Responder
from greenroom_chat.replies.sorting import type_of
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import HandOffReason, Reply, Situation
from greenroom_contracts.config.configurations import BUILT_IN, Configuration, GetConfiguration
from greenroom_contracts.config.releases import ModelCheckRequested
from greenroom_contracts.config.settings import WorkspaceSettings
from greenroom_contracts.config.usage import ModelUsage
from greenroom_contracts.errors import Unavailable

KEPT_CONFIGURATIONS = 500

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answered:
    reply: Reply
    usage: list[ModelUsage]
    outage: Unavailable | None = None
    """Why the reply is a hand-off that says nothing about the configuration."""


class Pipeline:
    def __init__(self, service: Service, models: Models | None) -> None:
        self._bus = service.bus
        self._models = models
        self._embedder = service.shared(open_embedder)
        self._outbox = service.outbox
        self._built_in: Responder = BuiltInResponder(self._embedder)
        self.default_model = models.model if models else BUILT_IN
        self._checker = Checker(self._embedder)
        self._configurations: Memo[Configuration] = Memo(KEPT_CONFIGURATIONS)
        self.briefer = Briefer(service.bus, self._embedder, self.default_model, service.shared(RightOfWay))

    async def configuration(self, caller: Caller, configuration_id: str) -> Configuration:
        request = GetConfiguration(id=configuration_id)
        return await self._configurations.get(
            (caller.workspace, configuration_id), lambda: self._bus.ask(caller, request)
        )

    def waiting_for_model(self) -> int:
        return self._models.slots.customers if self._models else 0

    async def question_type(self, situation: Situation, settings: WorkspaceSettings) -> str:
        return await type_of(situation, settings.question_types, self._embedder)

    async def answer(
        self,
        caller: Caller,
        situation: Situation,
        configuration_id: str,
        settings: WorkspaceSettings,
        toolbox: Toolbox,
        use: Use,
    ) -> Answered:
        """A model's outage ends as a hand-off. That of another service raises Unavailable."""
        configuration = await self.configuration(caller, configuration_id)
        [briefing] = await self.briefer.brief(caller, configuration, settings, [(situation, toolbox)])
        answered = await self.respond(caller, briefing, use)
        if answered.outage:
            cause = answered.outage.detail.partition(": ")[
                0
            ]  # the rest is the server's, and may quote the prompt
            log.warning("A conversation of %s goes to a person. %s", caller.workspace, cause)
        if isinstance(answered.outage, UnknownModel) and use == "customer":
            once_a_minute = f"model_check_{caller.workspace}_{now():%Y%m%d%H%M}"
            await self._outbox.emit(ModelCheckRequested(workspace=caller.workspace), once_a_minute)
        return answered

    async def respond(
        self, caller: Caller, briefing: Briefing, use: Use, reuse_since: float | None = None, rerun: int = 0
    ) -> Answered:
        calls = None
        if self._models and briefing.model != BUILT_IN:
            calls = self._models.session(caller.workspace, use, reuse_since, briefing.model, rerun)
        failing: HandOffReason = "model_unavailable"
        try:
            draft = await self._draft(briefing, calls)
            failing = "check_unavailable"
            reply, outage = await self._checked(draft, briefing, calls), None
        except Unavailable as error:
            reply, outage = Reply(outcome="handed_off", reason=failing, text=""), error
        return Answered(_finished(reply, briefing), calls.usage if calls else [], outage)

    async def _draft(self, briefing: Briefing, calls: Calls | None) -> Draft:
        if briefing.settled:
            return Draft(briefing.settled, True)
        if briefing.model == BUILT_IN:
            return await self._built_in.draft(briefing, None)
        if calls is None:
            raise UnknownModel(f"No model server is set for {briefing.model}: see GREENROOM_MODEL_URL.")
        return await ModelResponder().draft(briefing, calls)

    async def _checked(self, draft: Draft, briefing: Briefing, calls: Calls | None) -> Reply:
        reply = draft.reply
        if draft.fixed_text or not reply.text:
            return reply
        check = await self._checker.check(reply.text, _evidence(reply, briefing), calls)
        if check.passed:
            return reply.model_copy(update={"check": check})
        return Reply(
            outcome="handed_off",
            reason="no_answer" if check.faults[0].kind == "no_answer" else "check_stopped",
            text="",
            sources=reply.sources,
            skills=reply.skills,
            actions=[call for call in reply.actions if call.status != "offered"],  # the customer never saw it
            check=check.model_copy(update={"stopped_text": reply.text}),
        )


def _evidence(reply: Reply, briefing: Briefing) -> Evidence:
    sources = ["\n".join(filter(None, [each.title, each.text, each.source_url])) for each in reply.sources]
    if briefing.profile.name in reply.text:
        sources.append(f"The assistant's name is {briefing.profile.name}.")
    return Evidence(
        question=briefing.situation.question,
        history=briefing.situation.history,
        sources=sources,
        skills=[skill.instructions for skill in briefing.skills if skill.id in reply.skills],
        actions=reply.actions,
        handing_off=reply.outcome == "handed_off",
        answering=reply.outcome == "answered",
    )


def _finished(reply: Reply, briefing: Briefing) -> Reply:
    text = reply.text
    if reply.outcome == "handed_off":
        unsure = reply.reason in ("no_answer", "check_stopped")
        text = f"{text}\n\n{notice('no_answer' if unsure else 'hand_off', briefing.situation)}".lstrip()
    question_type = reply.question_type or briefing.question_type
    return reply.model_copy(
        update={"text": text, "question_type": question_type, "policies": briefing.policies_of(reply)}
    )
