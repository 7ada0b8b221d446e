"""Chinese names: a surname and up to two characters, found by the words around them or by jieba's tagger."""

import re
from collections.abc import Iterator

from greenroom_chassis.language.sentences import HAN
from greenroom_evaluator.scrubbing.spans import TAKEN, Known, Span
from greenroom_evaluator.scrubbing.word_lists import chinese_surnames

# Surnames that seldom begin an ordinary word. jieba's dictionary also calls 马克杯 and 谢谢 names.
_PLAINLY_SURNAMES = frozenset("王李张刘陈杨赵吴徐孙朱郭郑梁宋邓冯曹彭蒋蔡贾魏薛阎潘吕卢姚廖邹崔袁韩")
_NOT_IN_A_NAME = "的了是在想要说和跟或吗呢吧啊呀请我你他她它们这那就也都不没有给把被收买电手地订帮刚已"
_GIVEN = rf"(?:(?![{_NOT_IN_A_NAME}])[{HAN}])"
_ANNOUNCED = re.compile(
    r"(?:(?P<sure>我叫|名叫|姓名|名字|收件人|收货人|联系人|寄件人|持卡人|户名|本人)|我是|寄给|转给|联系|老公|老婆|朋友|同事)"
    rf"(?:是|叫|为|改成|改为|写|[: ]){{0,3}}(?P<it>[{HAN}]{_GIVEN}{{1,3}})"
)
_TITLED = re.compile(
    rf"(?P<it>[{HAN}]{{1,2}})(?=先生|女士|小姐|太太|经理|师傅|老师)|(?<=姓)[{HAN}](?![{HAN}])"
)
_HAS_HAN = re.compile(f"[{HAN}]")


def names(text: str, known: Known) -> Iterator[Span]:
    if not _HAS_HAN.search(text):
        return
    for found in _ANNOUNCED.finditer(text):
        if surname := _surname_of(found["it"]):
            name = found["it"][: len(surname) + 2]
            if (found["sure"] and not _is_a_word(name[:2])) or _is_tagged_as_a_name(name):
                yield Span(found.start("it"), found.start("it") + len(name), "name")
    yield from _tagged(text, known)
    for found in _TITLED.finditer(text):
        surname = found[0] if found[0] in chinese_surnames() else found[0][-1]
        if surname in chinese_surnames():
            yield Span(found.end() - len(surname), found.end(), "name")


def _tagged(text: str, known: Known) -> Iterator[Span]:
    position = 0
    for word, tag in _tags(text.replace(TAKEN, " ")):
        start, position = position, position + len(word)
        if tag.startswith("nr") and _could_be_a_name(word) and word not in known.shop_text:
            yield Span(start, position, "name")


def _could_be_a_name(word: str) -> bool:
    if not 2 <= len(word) <= 4 or not _surname_of(word):
        return False
    return word[0] in _PLAINLY_SURNAMES or (len(word) == 3 and not _in_the_dictionary(word))


def _is_tagged_as_a_name(name: str) -> bool:
    word, tag = _tags(name)[0]
    return tag.startswith("nr") and (len(word) > 1 or word in _PLAINLY_SURNAMES)


def _is_a_word(text: str) -> bool:
    """As 可以 and 能不 are in 收件人可以改吗."""
    return _in_the_dictionary(text) and text[0] not in _PLAINLY_SURNAMES and _tags(text)[0][1][0] != "n"


def _surname_of(name: str) -> str | None:
    return next((name[:length] for length in (2, 1) if name[:length] in chinese_surnames()), None)


def _tags(text: str) -> list[tuple[str, str]]:
    import rjieba

    return list(rjieba.tag(text))


def _in_the_dictionary(word: str) -> bool:
    import rjieba

    return len(rjieba.cut(word, False)) == 1
