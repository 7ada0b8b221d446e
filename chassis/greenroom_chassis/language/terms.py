"""The units in which texts are searched and compared: stemmed words, and pairs of CJK characters."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_CJK = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\U00020000-\U0002fa1f"
_TOKEN = re.compile(rf"([{_CJK}]+)|(\d+(?:\.\d+)*|[^\W\d_{_CJK}]+(?:'[a-z]+)?)")
_STOP_WORDS = frozenset(
    re.findall(
        r"\S+",
        """
        a about after again all also am an and any are aren't as at be because been before being both but by
        can can't cannot could couldn't did didn't do does doesn't doing don't during each for from had has
        hasn't have haven't having he hello her here hers hi him his how i if in into is isn't it its just
        may me might more most must my myself no nor not of on only or other our ours please shall she should
        so some such than thank thanks that the their theirs them then there these they this those through
        to too until us very was wasn't we were weren't what when where which while who whom whose why will
        with won't would wouldn't you your yours
        """,
    )
)


def terms(text: str) -> list[str]:
    """In order, with repeats, without stop words. Chinese has no spaces, so it comes in overlapping pairs."""
    found: list[str] = []
    for run, word in _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold().replace("’", "'")):
        if run:
            found += [run[at : at + 2] for at in range(max(1, len(run) - 1))]
        elif stem := _stem(word):
            found.append(stem)
    return found


def is_cjk(term: str) -> bool:
    return term[0] >= "\u3040" and bool(re.match(f"[{_CJK}]", term))


@lru_cache(100_000)
def _stem(word: str) -> str:
    bare = word.partition("'")[0]
    if word in _STOP_WORDS or bare in _STOP_WORDS:
        return ""
    # A stemmer must not be shared between threads, and one without a cache costs nothing to make.
    stem: str = Stemmer.Stemmer("english", 0).stemWord(bare)
    return stem
