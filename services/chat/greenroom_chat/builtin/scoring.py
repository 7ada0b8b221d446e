"""How well an excerpt answers a question. Above zero is well enough to quote.

Nothing here knows of other entries, so adding or removing one cannot move a score.
"""

import math
from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np

from greenroom_chat.builtin.answer_kinds import kind_asked_for, kinds_given
from greenroom_chat.builtin.excerpts import Excerpt
from greenroom_chat.messages.keywords import keywords_of, words_of
from greenroom_text.sentences import sentences
from greenroom_text.terms import is_cjk


@dataclass(frozen=True)
class ScoringWeights:
    meaning: float
    """The similarity of the question's embedding and the excerpt's."""
    asked: float
    """The share of the words asked about that the quotation and its title have."""
    said: float
    """The share of the whole message that the excerpt itself has."""
    phrases: float
    """Pairs of words in common."""
    named: float
    """The share of the title, or of the heading, that the customer has said."""
    thresholds: tuple[float, float]
    """For a short message and for a long one, which matches more by chance."""


WITH_MEANING = ScoringWeights(meaning=11, asked=3, said=2, phrases=1.6, named=1.5, thresholds=(7.7, 12.9))
WORDS_ALONE = ScoringWeights(meaning=0, asked=6, said=5, phrases=1, named=5, thresholds=(7, 12))
CHINESE = replace(WORDS_ALONE, named=4, thresholds=(5.5, 7.9))

_WORDS_AT_THE_THRESHOLDS = (3, 7)
_OF_THE_KIND_ASKED_FOR = 1.5


class ExcerptScorer:
    """A customer's message, read once for all the excerpts that it is scored against."""

    def __init__(self, message: str, earlier_words: Set[str], weights: ScoringWeights) -> None:
        self.message = message
        self._weights = weights
        self._words = words_of(message)
        self._known = self._words | earlier_words
        # Customers tell their story and then ask, so the last question says what is wanted.
        questions = [words_of(each) for each in sentences(message) if each.endswith(("?", "？"))]
        self._asked = next(filter(None, reversed(questions)), self._words)
        self._kind = kind_asked_for(message)
        self._threshold = float(np.interp(len(self._words), _WORDS_AT_THE_THRESHOLDS, weights.thresholds))
        found = keywords_of(message)
        self._pairs = {each for each in found if " " in each}
        self._smallest = {each for each in found if (len(each) == 1 if is_cjk(each) else each in self._words)}

    def by_words(self, excerpt: Excerpt, title: str) -> float:
        weights, titled = self._weights, keywords_of(title)
        asked = _share(self._asked, excerpt.keywords_around, titled)
        phrases = len(self._pairs & excerpt.keywords_around | self._pairs & titled)
        named = max(self._named(words_of(each), asked) for each in (title, excerpt.topic))
        return (
            weights.asked * asked
            + weights.said * _share(self._smallest, excerpt.keywords)
            + weights.phrases * math.log1p(phrases)
            + weights.named * named
            + _OF_THE_KIND_ASKED_FOR * bool(self._kind and self._kind in kinds_given(excerpt.text))
            - self._threshold
        )

    def is_echoed_by(self, excerpt: Excerpt) -> bool:
        """A stray label or menu line that only repeats the question matches best, and says nothing."""
        return not excerpt.quotation.endswith((".", "。", "!", "！")) and bool(
            words_of(excerpt.quotation) and words_of(excerpt.quotation) <= self._words
        )

    def _named(self, title: Set[str], asked: float) -> float:
        """What was named in earlier turns counts only as far as the excerpt fits the question."""
        now = _share(title, self._words)
        return now + asked * (_share(title, self._known) - now)


def _share(wanted: Set[str], *among: Set[str]) -> float:
    missing = wanted
    for each in among:
        missing = missing - each
    return 1 - len(missing) / len(wanted) if wanted else 0
