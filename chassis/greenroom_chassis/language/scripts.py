"""Which writing system a text is in. Latin-alphabet languages count as one."""

import re
import unicodedata
from collections import Counter
from typing import Literal

from greenroom_chassis.language.links import without_addresses
from greenroom_chassis.language.sentences import HAN

Language = Literal["en", "zh"]

_CODE_SPAN = re.compile(r"`[^`]*`")
_WORD = re.compile(rf"[{HAN}]|[\u3040-\u30ff]|[^\W{HAN}\u3040-\u30ff]+(?:[-.'][^\W{HAN}\u3040-\u30ff]+)*")
_SCRIPT_OF_NAME = {
    "CJK": "han",
    "HIRAGANA": "japanese",
    "KATAKANA": "japanese",
    "KATAKANA-HIRAGANA": "japanese",
}
# Text in any other script borrows Latin words freely, and Latin text hardly borrows at all.
_LATIN_WEIGHT = 0.7


def script_of(text: str) -> str | None:
    """Such as "latin", "han" or "cyrillic". None for a text of only numbers, codes, links and emoji."""
    weights: Counter[str] = Counter()
    names = 0
    for word in _WORD.findall(without_addresses(_CODE_SPAN.sub(" ", unicodedata.normalize("NFKC", text)))):
        if not word[0].isalpha() or any(letter.isdigit() or letter == "_" for letter in word):
            continue
        block = "LATIN" if word.isascii() else unicodedata.name(word[0], "LATIN").split()[0]
        if block == "LATIN" and not word.islower():
            names += 1
        else:
            weights[_SCRIPT_OF_NAME.get(block, block.lower())] += 1
    if weights["japanese"] * 4 > weights["han"]:
        weights["japanese"] += weights.pop("han", 0)
    if not weights.total():
        return "latin" if names else None
    return max(weights, key=lambda script: weights[script] * (_LATIN_WEIGHT if script == "latin" else 1))


def same_script(question: str, reply: str) -> bool:
    """Product names, codes and links do not count, so a text of nothing else fits any script."""
    asked, answered = script_of(question), script_of(reply)
    return asked == answered or _says_nothing(question, asked) or _says_nothing(reply, answered)


def _says_nothing(text: str, script: str | None) -> bool:
    words = _WORD.findall(without_addresses(text))
    only_names = len(words) <= 4 and not any(word.isalpha() and word.islower() for word in words)
    a_product = any(not word.isalpha() or word[1:] != word[1:].lower() for word in words)
    return script is None or (script == "latin" and only_names and a_product and not text.isupper())


def language_of(*texts: str) -> Language:
    """The language for fixed notices. Give the latest message first: "#1042" leaves it to the one before."""
    for text in texts:
        if not _says_nothing(text, script := script_of(text)):
            return "zh" if script == "han" else "en"
    return "en"
