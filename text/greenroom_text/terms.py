"""The units in which texts are searched and compared: stemmed words, and pairs of CJK characters."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from greenroom_text.synonyms import in_common_words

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
_CHINESE_STOP_WORDS = re.compile(
    "为什么|什么时候|什么样?|怎么[样办]?|怎样|如何|哪[些个里儿一种]?|多少钱?|多久|多长时间|几[天年点]|是不是|是否|能不能|能否|可不可以|有没有"
    "|请问|[你您]好|谢谢|好的|一下|知道|了解|告诉|[我你您]们?|[这那][个些么]?|可以|(?<!目)的|[是了吗呢啊吧呀啥谁]"
)


def terms(text: str) -> list[str]:
    """In order, with repeats, without stop words. Chinese has no spaces, so it comes in overlapping pairs."""
    found: list[str] = []
    for run, word in _TOKEN.findall(_folded(text)):
        if run:
            found += [run[at : at + 2] for at in range(max(1, len(run) - 1))]
        elif term := _term(word):
            found.append(term)
    return found


def keywords(text: str) -> list[str]:
    """What search matches: stems and CJK characters, each alone and paired with the one before."""
    found: list[str] = []
    before = ""
    text = in_common_words(_folded(text))
    for run, word in _TOKEN.findall(text if text.isascii() else _CHINESE_STOP_WORDS.sub(" ", text)):
        if run:
            found += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
            before = ""
        elif term := _term(word):
            found += [term, f"{before} {term}"] if before else [term]
            before = term
    return found


def is_word(keyword: str) -> bool:
    """A stem, or a pair of CJK characters. The other keywords are larger or smaller than a word."""
    return len(keyword) == 2 if is_cjk(keyword) else " " not in keyword


def is_cjk(term: str) -> bool:
    return term[0] >= "\u3040" and bool(re.match(f"[{_CJK}]", term))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


@lru_cache(100_000)
def _term(word: str) -> str:
    bare = word.partition("'")[0]
    return "" if word in _STOP_WORDS or bare in _STOP_WORDS else stem(bare)


@lru_cache(100_000)
def stem(word: str) -> str:
    # A stemmer must not be shared between threads, and one without a cache costs nothing to make.
    found: str = Stemmer.Stemmer("english", 0).stemWord(word)
    return found
