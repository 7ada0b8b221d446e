"""What a responder is, and the built-in one."""

from dataclasses import dataclass
from typing import Protocol

from greenroom_chassis.embedding import Embedder
from greenroom_chassis.language.scripts import same_script
from greenroom_chassis.models import Calls
from greenroom_chat.quoting import quote
from greenroom_chat.replies.briefing import Briefing
from greenroom_chat.replies.notices import notice
from greenroom_chat.replies.small_talk import small_talk
from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.knowledge.search import Passage


@dataclass(frozen=True)
class Draft:
    """A reply before the check. One that hands off does not yet hold the notice."""

    reply: Reply
    fixed_text: bool = False
    """Greenroom's own wording, which needs no check."""


class Responder(Protocol):
    async def draft(self, briefing: Briefing, calls: Calls | None) -> Draft: ...


class BuiltInResponder:
    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder

    async def draft(self, briefing: Briefing, calls: Calls | None) -> Draft:
        situation = briefing.situation
        if kind := small_talk(situation.question):
            text = notice(kind, situation)
            return Draft(Reply(outcome="answered" if kind == "thanks" else "asked_back", text=text), True)
        if about_an_order := briefing.toolbox.builtin_reply():
            return Draft(about_an_order, fixed_text=True)

        # A score moves with every edit of any entry, so no reply may depend on one.
        sources = {Passage(**vars(source), score=0): source for source in briefing.passages}
        quoted = await quote(situation.question, situation.history, list(sources), self._embedder)
        if quoted is None or not same_script(situation.question, quoted.text):
            return Draft(Reply(outcome="handed_off", reason="no_answer", text=""))
        return Draft(
            Reply(outcome="answered", text=quoted.text, sources=[sources[each] for each in quoted.passages])
        )
