"""From a context to a checked reply. Autonomy, and whatever is done with the reply, is up to the caller."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from greenroom_chassis.models import (
    Batches,
    Calls,
    ContentFiltered,
    ModelBusy,
    ModelError,
    Models,
    UnknownModel,
    Use,
)
from greenroom_chat.check import Case, Checker, Evidence
from greenroom_chat.messages.texts import say
from greenroom_chat.replies.context import ReplyContext
from greenroom_chat.replies.model_responder import ModelResponder
from greenroom_chat.replies.progress import Wait
from greenroom_chat.replies.responder import Responder, UncheckedReply
from greenroom_chat.replies.searches import Found
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.replies import UNANSWERED, HandOffReason, Reply
from greenroom_contracts.config.configurations import BUILT_IN
from greenroom_contracts.config.usage import ModelUsage
from greenroom_contracts.errors import Unavailable


@dataclass(frozen=True)
class PipelineResult:
    reply: Reply
    usage: list[ModelUsage]
    outage: Unavailable | None = None
    """Why the reply is a hand-off that says nothing about the configuration."""
    found: Sequence[Found] = ()
    """By the model's own searches."""


@dataclass
class _Attempt:
    """How far a reply had got, should it end in an error."""

    context: ReplyContext
    checks: Batches[Case] | None
    found: list[Found] = field(default_factory=list)
    checking: bool = False

    def reason_for(self, error: Unavailable) -> HandOffReason:
        if self.checking:
            return "check_unavailable"
        return "model_unavailable" if isinstance(error, ModelError) else "outage"


@dataclass
class Pipeline:
    _built_in: Responder
    _models: Models | None
    _checker: Checker

    async def run(
        self,
        caller: Caller,
        context: ReplyContext,
        use: Use,
        reuse_since: float | None = None,
        rerun: int = 0,
        *,
        wait: Wait | None = None,
        on_unchecked: Callable[[PipelineResult], Awaitable[None]] | None = None,
        checks: Batches[Case] | None = None,
    ) -> PipelineResult:
        """An outage of the model ends as a hand-off. A long queue for it raises `ModelBusy`."""
        calls = None
        if self._models and context.model != BUILT_IN:
            calls = self._models.session(caller.workspace, use, reuse_since, context.model, rerun)
            calls.saves_usage = False
            if wait:
                calls.waiting_since, calls.on_step = wait.since.timestamp(), wait.at_step
        attempt = _Attempt(context, checks)
        try:
            unchecked = await self._respond(attempt, calls)
            if on_unchecked:
                await on_unchecked(
                    PipelineResult(_finished(unchecked.reply, attempt), [], None, attempt.found)
                )
            reply, outage = await self._checked_reply(unchecked, attempt, calls), None
        except ModelBusy:
            raise
        except ContentFiltered:  # it is about this message, and another try would end the same
            reply, outage = Reply.hand_off("content_filter"), None
        except Unavailable as error:
            reply, outage = Reply.hand_off(attempt.reason_for(error)), error
        if self._models:
            await self._models.meter.save()
        return PipelineResult(_finished(reply, attempt), calls.usage if calls else [], outage, attempt.found)

    async def _checked_reply(
        self, unchecked: UncheckedReply, attempt: _Attempt, calls: Calls | None
    ) -> Reply:
        """A reply that is stopped gets one repair."""
        reply = await self._check(unchecked, attempt, calls)
        if not (reply.reason == "check_stopped" and reply.check and unchecked.repair):
            return reply
        faults = reply.check.faults
        repaired = await self._check(await unchecked.repair(faults), attempt, calls)
        if repaired.reason == "no_answer":  # staff and the gate should still see what was stopped
            return reply
        check = repaired.check and repaired.check.model_copy(update={"repaired": faults})
        return repaired.model_copy(update={"check": check})

    async def _respond(self, attempt: _Attempt, calls: Calls | None) -> UncheckedReply:
        context = attempt.context
        if context.fixed_reply:
            return UncheckedReply(context.fixed_reply, fixed_text=True)
        if context.model != BUILT_IN and calls is None:
            raise UnknownModel.of("model_server_not_set", model=context.model)
        if calls:
            return await ModelResponder(calls, context, attempt.found).respond()
        return await self._built_in.respond(context)

    async def _check(self, unchecked: UncheckedReply, attempt: _Attempt, calls: Calls | None) -> Reply:
        reply = unchecked.reply
        if unchecked.fixed_text or not reply.text:
            return reply
        attempt.checking = True
        check = await self._checker.check(
            reply.text, _evidence(reply, attempt.context), calls, attempt.checks
        )
        attempt.checking = False
        if check.passed:
            return reply.model_copy(update={"check": check})
        return Reply.hand_off(
            "no_answer" if check.faults[0].kind == "no_answer" else "check_stopped",
            sources=reply.sources,
            skills=reply.skills,
            actions=[call for call in reply.actions if call.status != "offered"],  # the customer never saw it
            check=check,
        )


def _evidence(reply: Reply, context: ReplyContext) -> Evidence:
    situation, name = context.situation, context.profile.name
    return Evidence(
        question=situation.question,
        history=situation.history,
        sources=["\n".join(filter(None, [each.title, each.text, each.source_url])) for each in reply.sources],
        skills=[skill.instructions for skill in context.skills if skill.id in reply.skills],
        actions=[*situation.earlier_actions, *filter(None, [situation.offer]), *reply.actions],
        background=context.background + ([f"The assistant's name is {name}."] if name in reply.text else []),
        today=context.today,
        handing_off=reply.outcome == "handed_off",
        answering=reply.outcome == "answered",
        offering=reply.offer is not None,
    )


def _finished(reply: Reply, attempt: _Attempt) -> Reply:
    text, context = reply.text, attempt.context.having(attempt.found)
    if reply.outcome == "handed_off":
        notice = say("no_answer" if reply.reason in UNANSWERED else "hand_off", context.situation)
        text = f"{text}\n\n{notice}".lstrip()
    return reply.model_copy(
        update={
            "text": text,
            "question_type": reply.question_type or context.question_type,
            "policies": context.policies_of(reply),
            "searches": [each.query for each in attempt.found],
        }
    )
