"""Makes a true sentence false, by patterns that share nothing with the product's own reading of it."""

import random
import re
from collections.abc import Callable

_DIGITS = re.compile(r"(?<![\dA-Za-z./-])[1-9]\d*(?![\dA-Za-z/]|[.)、] )")
_LIST_MARKER = re.compile(r"[-* ]*\d{1,2}[.．、](?!\d)")
_NUMBER_WORDS = [
    ("two", "three", "four", "five", "six", "ten", "twelve", "thirty"),
    tuple("两三四五六七八九"),
]
_UNITS = [
    ("seconds", "minutes", "hours", "days", "weeks", "months", "years"),
    ("mm", "cm", "inches", "feet", "miles", "km", "kg"),
    ("KB", "MB", "GB", "TB"),
    ("分钟", "小时", "天", "个月", "年"),
    ("毫米", "厘米", "公里", "米", "公斤", "元"),
]
_CURRENCIES = ("$", "£", "€")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|can|will|must|should|may)\b(?!['’])")
_NOT = re.compile(r" not\b(?! only)|(?<=\bcan)not\b|(?<=does|..do|..is|.are)n['’]t\b")
_CHINESE_VERB = re.compile(
    "可以|支持|需要|属于|位于|(?<![但于或还都就])是|(?<![社协员工机议大学])会|(?<![功可性才])能"
)
_CHINESE_NOT = re.compile("不(?=可|支持|需|属|是|会|能|得|承担|包|适用)|没(?=有)")


def _replace(sentence: str, found: re.Match[str] | None, new: str) -> str | None:
    return found and sentence[: found.start()] + new + sentence[found.end() :]


def _swap(sentence: str, groups: list[tuple[str, ...]], pattern: str, chance: random.Random) -> str | None:
    for group in groups:
        if found := re.search(pattern.format("|".join(map(re.escape, group))), sentence):
            return _replace(sentence, found, chance.choice([each for each in group if each != found[0]]))
    return None


def change_number(sentence: str, chance: random.Random) -> str | None:
    marker = _LIST_MARKER.match(sentence)  # renumbering a step makes nothing false
    if found := list(_DIGITS.finditer(sentence, len(marker[0]) if marker else 0)):
        number = chance.choice(found)
        return _replace(sentence, number, str(int(number[0]) + chance.randint(1, 9)))
    return _swap(sentence, _NUMBER_WORDS, r"(?<![A-Za-z])(?:{})(?=[ 个次年天种名位条])", chance)


def change_unit(sentence: str, chance: random.Random) -> str | None:
    after_a_number = r"(?:(?<=\d)|(?<=\d ))(?:{})(?![A-Za-z])"
    return _swap(sentence, _UNITS, after_a_number, chance) or _swap(
        sentence, [_CURRENCIES], r"(?:{})(?=\d)", chance
    )


def flip_negation(sentence: str, chance: random.Random) -> str | None:
    if found := _NOT.search(sentence) or _CHINESE_NOT.search(sentence):
        return _replace(sentence, found, "")
    if found := _AUXILIARY.search(sentence):
        return _replace(sentence, found, f"{found[0]} not")
    found = _CHINESE_VERB.search(sentence)
    return found and _replace(sentence, found, f"不{found[0]}")


FALSIFIERS: dict[str, Callable[[str, random.Random], str | None]] = {
    "number": change_number,
    "unit": change_unit,
    "negation": flip_negation,
}
