"""Messages that are declined before anything is searched or any model is asked."""

from greenroom_chassis.embedding import Embedder
from greenroom_chat.guardrails.abuse import is_abuse
from greenroom_chat.guardrails.topics import touches_topic
from greenroom_contracts.chat.replies import GuardrailRule
from greenroom_contracts.config.settings import Guardrails
from greenroom_text.instructions import overrides_instructions


async def broken_rule(
    question: str, guardrails: Guardrails, embedder: Embedder | None
) -> GuardrailRule | None:
    if overrides_instructions(question):
        return "override_attempt"
    if is_abuse(question):
        return "abuse"
    return "forbidden_topic" if await touches_topic(question, guardrails.forbidden_topics, embedder) else None
