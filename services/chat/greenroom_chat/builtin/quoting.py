"""Chooses what to quote: a pure function of the conversation and the passages' texts, in any order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from greenroom_chassis.embedding import Embedder
from greenroom_chat.builtin.answer_kinds import kinds_given
from greenroom_chat.builtin.excerpts import Excerpt, excerpts
from greenroom_chat.builtin.readings import could_answer, readings_of
from greenroom_chat.builtin.scoring import CHINESE, WITH_MEANING, WORDS_ALONE, ExcerptScorer
from greenroom_chat.messages.keywords import words_of
from greenroom_contracts.chat.replies import Source
from greenroom_contracts.values import Turn
from greenroom_text.scripts import same_script, script_of
from greenroom_text.sentences import wording

_EXCERPTS_A_PASSAGE = 2
_SHORTLIST_MARGIN = 2.5
"""An excerpt further than this behind the best by its words is not worth embedding."""
_EMBEDDED_CHARACTERS = 400
_EARLIER_TURNS = 16
_STORY = re.compile(r".*(?:[.!,]\s|[。！，])\s*(?=\w)", re.DOTALL)
_SHOP_TOPICS = words_of(
    "return refund exchange shipping tracking warranty coupon password "
    "退货 退款 换货 运费 发货 送达 保修 发票 密码"
)
_PART_NUMBER = re.compile(
    r"[(（](?:part )?(?:\d{1,2}|continued|[续上下一二三])[)）]$|\bpart \d+$", re.IGNORECASE
)


@dataclass(frozen=True)
class Quote:
    text: str
    passages: list[Source]


@dataclass(frozen=True)
class _Candidate:
    passage: Source
    excerpt: Excerpt
    scores: list[float]
    """One for each way of reading the question."""

    @property
    def score(self) -> float:
        return sum(self.scores) / len(self.scores)

    def rank(self, question: str) -> tuple[float, int, bool, int, str]:
        """Among equals, small words decide: "可以退货吗" asks for the sentence that says "可以".

        After that, one with a time or a price is likelier the rule than its exception.
        """
        text = self.excerpt.text
        echoed = set(wording(question).split()) & set(wording(text).split())
        return self.score, len(echoed), bool(kinds_given(text)), -len(text), self.passage.entry_id

    def place_in_passage(self) -> tuple[float, int, bool, str]:
        return -self.score, self.excerpt.place, not kinds_given(self.excerpt.text), self.excerpt.text

    @property
    def embedded(self) -> str:
        """Without case, spacing and punctuation, so that tidying those moves nothing."""
        place = wording(f"{_subject(self.passage)} {self.excerpt.topic}")[: _EMBEDDED_CHARACTERS // 2]
        return f"{place}: {wording(self.excerpt.text)}"[:_EMBEDDED_CHARACTERS]


async def quote(
    question: str, history: Sequence[Turn], passages: Sequence[Source], embedder: Embedder | None
) -> Quote | None:
    """None when no excerpt of the passages clearly answers."""
    if found := await _best(question, history, passages, embedder):
        return found
    # Try the last sentence alone, if it names its subject: "Can I return it?" does, "Am I eligible?" not.
    story = _STORY.match(question)
    if story and words_of(bare := question[story.end() :]) & _SHOP_TOPICS:
        return await _best(bare, [], passages, embedder)
    return None


async def _best(
    question: str, history: Sequence[Turn], passages: Sequence[Source], embedder: Embedder | None
) -> Quote | None:
    chinese = script_of(question) == "han"
    reader = embedder if embedder and embedder.reads(question) and not chinese else None
    weights = CHINESE if chinese else WITH_MEANING if reader else WORDS_ALONE
    earlier = {word for turn in history[-_EARLIER_TURNS:] for word in words_of(turn.text[:400])}
    readings = [ExcerptScorer(text, earlier, weights) for text in readings_of(question, history)]
    if not (candidates := _shortlist(question, readings, passages)):
        return None
    if reader:
        for at, reading in enumerate(readings):
            similarities = await reader.similarity(reading.message, [each.embedded for each in candidates])
            for candidate, similarity in zip(candidates, similarities, strict=True):
                candidate.scores[at] += weights.meaning * similarity
    best = max(candidates, key=lambda each: each.rank(question))
    return Quote(best.excerpt.quotation, [best.passage]) if max(best.score, best.scores[0]) > 0 else None


def _shortlist(question: str, readings: list[ExcerptScorer], passages: Sequence[Source]) -> list[_Candidate]:
    found: list[_Candidate] = []
    for passage in passages:
        title = _subject(passage)
        scored = (
            _Candidate(passage, each, [reading.by_words(each, title) for reading in readings])
            for each in excerpts(passage.text)
        )
        ranked = sorted(scored, key=_Candidate.place_in_passage)
        found += islice(
            (each for each in ranked if _quotable(each.excerpt, question, readings[0])),
            _EXCERPTS_A_PASSAGE,
        )
    least = max((each.score for each in found), default=0) - _SHORTLIST_MARGIN
    return [each for each in found if each.score >= least]


def _subject(passage: Source) -> str:
    return _PART_NUMBER.sub("", passage.title)


def _quotable(excerpt: Excerpt, question: str, scorer: ExcerptScorer) -> bool:
    return (
        same_script(question, excerpt.quotation)
        and could_answer(question, excerpt.quotation)
        and not scorer.is_echoed_by(excerpt)
    )
