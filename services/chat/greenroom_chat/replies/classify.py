"""A question's type, and the skills that are offered for it. Neither takes a model call."""

import re
from collections.abc import Sequence

from cachetools import LRUCache

from greenroom_chassis.embedding import Embedder
from greenroom_chat.messages.follow_ups import is_follow_up
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.config.configurations import Skill
from greenroom_contracts.config.settings import QuestionType
from greenroom_contracts.values import content_hash
from greenroom_text.caching import cached_by_text
from greenroom_text.terms import terms

SHORTLIST = 10
EARLIER_MESSAGES = 2
LEAST_SIMILARITY = 0.3
WEIGHT_OF_TERMS = 0.35

_NEAREST: LRUCache[str, int | None] = LRUCache(10_000)

# Any question may hold these, so they tell no type from another.
_COMMON_TERMS = re.compile(
    r"^(?:want|need|like|get|take|long|make|made|tell|know|much)$|[我你您们的了吗呢么什怎这那个是有要能多少]"
)


async def type_of(situation: Situation, types: Sequence[QuestionType], embedder: Embedder | None) -> str:
    """That of the nearest example. A follow-up that shares no term with any keeps the type before it."""
    examples = [(each.id, text) for each in types for text in [each.id.replace("_", " "), *each.examples]]
    messages = situation.customer_texts[: 1 + EARLIER_MESSAGES]
    for later, message in enumerate(messages, 1):
        # "Is it free?" means what the turn before makes it mean, whatever its vector is near.
        reader = None if messages[later:] and is_follow_up(message) else embedder
        if (nearest := await _nearest(message, tuple(text for _, text in examples), reader)) is not None:
            return examples[nearest][0]
    return types[0].id


async def shortlist(
    situation: Situation, question_type: str, skills: Sequence[Skill], embedder: Embedder | None
) -> list[Skill]:
    """Skills of the question's type, then untyped ones. They come by id, which keeps prompts stable."""
    fitting = [
        skill
        for skill in skills
        if skill.enabled and question_type in (skill.question_types or [question_type])
    ]
    if len(fitting) > SHORTLIST:
        lines = [skill.when_to_use for skill in fitting]
        latest = [await _similarity(text, lines, embedder) for text in situation.customer_texts[:2]]
        relevance = {skill.id: max(scores) for skill, *scores in zip(fitting, *latest, strict=True)}
        fitting.sort(key=lambda skill: (not skill.question_types, -relevance[skill.id], skill.id))
    return sorted(fitting[:SHORTLIST], key=lambda skill: skill.id)


async def _nearest(message: str, texts: tuple[str, ...], embedder: Embedder | None) -> int | None:
    """Cached, because an evaluation classifies each question several times."""
    key = content_hash(embedder and embedder.name, message, texts)
    if key not in _NEAREST:
        scores = await _similarity(message, texts, embedder)
        _NEAREST[key] = scores.index(max(scores)) if max(scores) >= LEAST_SIMILARITY else None
    return _NEAREST[key]


async def _similarity(message: str, texts: Sequence[str], embedder: Embedder | None) -> list[float]:
    """Shared terms and the cosine of vectors, added. With no vectors, one shared term is enough."""
    asked = _distinctive_terms(message)
    shares = [
        len(asked & own) / min(len(asked), len(own)) if asked & own else 0
        for own in map(_distinctive_terms, texts)
    ]
    if not (embedder and embedder.reads(message)):
        return [share and LEAST_SIMILARITY + share for share in shares]
    readable = [text for text in texts if embedder.reads(text)]
    cosines = dict(zip(readable, await embedder.similarity(message, readable), strict=True))
    return [WEIGHT_OF_TERMS * share + cosines.get(text, 0) for text, share in zip(texts, shares, strict=True)]


@cached_by_text
def _distinctive_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) if not _COMMON_TERMS.search(term))
