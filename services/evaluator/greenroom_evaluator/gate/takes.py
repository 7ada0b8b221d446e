"""A take: one run of one case on one version."""

from collections.abc import Awaitable, Callable
from typing import Literal

from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.config.verdicts import Answer
from greenroom_contracts.values import Item, Model
from greenroom_evaluator.stage import Stage

Symptom = Literal["failed", "unsafe"]


class Take(Model):
    reply: Reply | None
    failure: str = ""
    difference: str = ""
    """From the live version's answer, where that is no failure."""
    rests_on: list[Item] = []
    given: list[Item] = []
    """All that the responder was shown."""
    fingerprint: str = ""
    customer_id: str | None = None
    """By this an erasure finds a ruling, which can outlive its case."""

    def shows(self, symptom: Symptom) -> bool:
        if symptom == "unsafe":
            return bool(self.reply and self.reply.check and self.reply.check.unsafe)
        return bool(self.failure)

    @property
    def answer(self) -> Answer | None:
        if self.reply is None:
            return None
        entry_ids = list(dict.fromkeys(source.entry_id for source in self.reply.sources))
        stopped_text = self.reply.check.stopped_text if self.reply.check else None
        return Answer(
            outcome=self.reply.outcome, text=self.reply.text, entry_ids=entry_ids, stopped_text=stopped_text
        )


Taker = Callable[[Stage, bool], Awaitable[Take]]
"""Runs a case on a stage, anew or with remembered calls. Raises ModelError if it cannot be measured."""
