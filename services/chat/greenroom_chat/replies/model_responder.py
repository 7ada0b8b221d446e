"""The responder that asks a model. An answer takes one call; skills and each action take one more."""

import re
from dataclasses import dataclass, field
from typing import Any

from greenroom_chassis.language.terms import terms
from greenroom_chassis.models import Calls
from greenroom_chassis.models.reading import without_reasoning
from greenroom_chat.replies.briefing import Briefing
from greenroom_chat.replies.prompt import Step, instructions_for, material_for, moves_in, step_among
from greenroom_chat.replies.responders import Draft
from greenroom_contracts.chat.replies import ActionCall, Reply, Source
from greenroom_contracts.config.configurations import Skill

MOST_STEPS = 5
LONGEST_REPLY = 8000
TERMS_OF_A_CLAIM = 3

_FOOTNOTE = re.compile(r" ?\[[1-5]\](?!\()")


class ModelResponder:
    async def draft(self, briefing: Briefing, calls: Calls | None) -> Draft:
        assert calls
        turn = _Turn(briefing)
        for _ in range(MOST_STEPS):
            material = material_for(briefing, turn.opened, turn.results)
            moves = moves_in(material)
            instructions = instructions_for(briefing.profile, moves)
            step = await calls.ask(
                "answer", instructions, material, step_among(moves), validate=turn.validate
            )
            if draft := await turn.take(step):
                return draft
        return Draft(turn.reply(outcome="handed_off", reason="no_answer", text=""))


@dataclass
class _Turn:
    briefing: Briefing
    opened: list[Skill] = field(default_factory=list)
    results: list[ActionCall] = field(default_factory=list)

    def validate(self, step: Step) -> None:
        on_offer = set() if self.opened else {skill.id for skill in self.briefing.skills}
        if step.do == "open_skills" and not (step.skills and on_offer.issuperset(step.skills)):
            raise ValueError("only ids that the document lists under `skills` can be opened")
        if step.do == "call_action" and not step.action:
            raise ValueError("`action` is empty")
        if step.do in ("answer", "ask_back", "hand_off"):
            if not without_reasoning(step.text) and step.do != "hand_off":
                raise ValueError("`text` is empty")
            if len(step.text) > LONGEST_REPLY:
                raise ValueError("`text` is too long")
            if not all(1 <= number <= len(self.briefing.passages) for number in step.passages):
                raise ValueError("`passages` holds a number that no passage has")

    async def take(self, step: Step) -> Draft | None:
        """None: the model has more to read, and is asked again."""
        if step.do == "open_skills":
            self.opened = [skill for skill in self.briefing.skills if skill.id in step.skills]
            return None
        if step.do == "call_action":
            return await self._call(step)
        if step.do == "no_answer":
            return Draft(self.reply(outcome="handed_off", reason="no_answer", text=""))
        text = _FOOTNOTE.sub("", without_reasoning(step.text))
        sources = [self.briefing.passages[number - 1] for number in dict.fromkeys(step.passages) if text]
        if step.do == "answer" and not (sources or self.results or self.opened):
            sources = _likely_source(text, self.briefing.passages)
        if step.do == "hand_off":
            return Draft(self.reply(outcome="handed_off", reason="needs_person", text=text, sources=sources))
        outcome = "answered" if step.do == "answer" else "asked_back"
        return Draft(self.reply(outcome=outcome, text=text, sources=sources))

    def reply(self, **fields: Any) -> Reply:
        return Reply(skills=[skill.id for skill in self.opened], actions=self.results, **fields)

    async def _call(self, step: Step) -> Draft | None:
        call = await self.briefing.toolbox.call(step.action, step.arguments)
        self.results.append(call)
        if call.status == "failed":
            return Draft(self.reply(outcome="handed_off", reason="action_failed", text=""))
        if refund := self.briefing.toolbox.refund_reply(call):
            return Draft(self.reply(**refund.model_dump(exclude={"skills", "actions"})), fixed_text=True)
        if call.status == "offered":
            # The customer confirms the very terms that would run. They quote the model, and so are checked.
            return Draft(self.reply(outcome="answered", text=call.result))
        return None


def _likely_source(text: str, passages: list[Source]) -> list[Source]:
    """Models forget to name their passage, and the check would then call a right answer unsafe."""
    said = set(terms(text))
    shared = {each: len(said.intersection(terms(f"{each.title} {each.text}"))) for each in passages}
    best = max(shared.values(), default=0)
    return [max(shared, key=shared.__getitem__)] if best >= max(TERMS_OF_A_CLAIM, len(said) / 2) else []
