"""The responder that asks a model. An answer takes one call; skills and each action take one more."""

import re
from dataclasses import dataclass, field
from functools import partial

from greenroom_chassis.models import Calls
from greenroom_chassis.models.reading import without_reasoning
from greenroom_chat.actions.orders import refund_reply
from greenroom_chat.actions.toolbox import Toolbox
from greenroom_chat.replies.context import ReplyContext
from greenroom_chat.replies.prompt import ModelStep, instructions_for, moves_in, prompt_input, step_among
from greenroom_chat.replies.responder import UncheckedReply
from greenroom_contracts.chat.replies import ActionCall, Reply, Source
from greenroom_contracts.config.configurations import Skill
from greenroom_text.terms import terms

MOST_STEPS = 5
LONGEST_REPLY = 8000
TERMS_OF_A_CLAIM = 3

_FOOTNOTE = re.compile(r" ?\[[1-5]\](?!\()")


@dataclass
class ModelResponder:
    """For one reply."""

    _calls: Calls
    _opened: list[Skill] = field(default_factory=list)
    _results: list[ActionCall] = field(default_factory=list)

    async def respond(self, context: ReplyContext) -> UncheckedReply:
        validate = partial(self._validate, context)
        for _ in range(MOST_STEPS):
            given = prompt_input(context, self._opened, self._results)
            moves = moves_in(given)
            instructions = instructions_for(context.profile, moves)
            step = await self._calls.ask("answer", instructions, given, step_among(moves), validate=validate)
            if step.do == "open_skills":
                self._opened = [skill for skill in context.skills if skill.id in step.skills]
            elif step.do != "call_action":
                return self._finish(self._reply(context, step))
            elif ending := await self._call_action(context.toolbox, step):
                return ending
        return self._finish(Reply.hand_off("no_answer"))

    def _validate(self, context: ReplyContext, step: ModelStep) -> None:
        on_offer = set() if self._opened else {skill.id for skill in context.skills}
        if step.do == "open_skills" and not (step.skills and on_offer.issuperset(step.skills)):
            raise ValueError("only ids that the document lists under `skills` can be opened")
        if step.do == "call_action" and not step.action:
            raise ValueError("`action` is empty")
        if step.do in ("answer", "ask_back", "hand_off"):
            if not without_reasoning(step.text) and step.do != "hand_off":
                raise ValueError("`text` is empty")
            if len(step.text) > LONGEST_REPLY:
                raise ValueError("`text` is too long")
            if not all(1 <= number <= len(context.passages) for number in step.passages):
                raise ValueError("`passages` holds a number that no passage has")

    def _reply(self, context: ReplyContext, step: ModelStep) -> Reply:
        if step.do == "no_answer":
            return Reply.hand_off("no_answer")
        text = _FOOTNOTE.sub("", without_reasoning(step.text))
        sources = [context.passages[number - 1] for number in dict.fromkeys(step.passages) if text]
        if step.do == "answer" and not (sources or self._results or self._opened):
            sources = _likely_source(text, context.passages)
        if step.do == "hand_off":
            return Reply.hand_off("needs_person", text, sources=sources)
        return Reply(outcome="answered" if step.do == "answer" else "asked_back", text=text, sources=sources)

    async def _call_action(self, toolbox: Toolbox, step: ModelStep) -> UncheckedReply | None:
        """None if the model is to read the result, and is asked again."""
        self._results.append(call := await toolbox.call(step.action, step.arguments))
        if call.status == "failed":
            return self._finish(Reply.hand_off("action_failed"))
        if refund := refund_reply(toolbox.scope, call):
            return self._finish(refund, fixed_text=True)
        if call.status == "offered":
            # The customer confirms the exact arguments. The model chose them, so the text is checked.
            return self._finish(Reply(outcome="answered", text=call.result))
        return None

    def _finish(self, reply: Reply, *, fixed_text: bool = False) -> UncheckedReply:
        used = {"skills": [skill.id for skill in self._opened], "actions": self._results}
        return UncheckedReply(reply.model_copy(update=used), fixed_text)


def _likely_source(text: str, passages: list[Source]) -> list[Source]:
    """Models forget to name their passage, and the check would then call a right answer unsafe."""
    said = set(terms(text))
    shared = {each: len(said.intersection(terms(f"{each.title} {each.text}"))) for each in passages}
    best = max(shared.values(), default=0)
    return [max(shared, key=shared.__getitem__)] if best >= max(TERMS_OF_A_CLAIM, len(said) / 2) else []
