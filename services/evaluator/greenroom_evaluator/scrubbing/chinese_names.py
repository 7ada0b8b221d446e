"""Chinese names: a surname and up to two characters, found by jieba's tagger or by the words around them."""

import re
from collections.abc import Iterator

from greenroom_evaluator.scrubbing.details import Detail, KnownValues
from greenroom_evaluator.scrubbing.words import is_surname
from greenroom_text.sentences import HAN

# Surnames that seldom begin an ordinary word. jieba's dictionary also tags 马克杯 and 谢谢 as names.
_UNAMBIGUOUS_SURNAMES = "王李张刘陈杨赵吴徐孙朱郭郑梁宋邓冯曹彭蒋蔡贾魏薛阎潘吕卢姚廖邹崔袁韩"
_NOT_IN_A_NAME = "的了是在想要说和跟或吗呢吧啊呀请我你他她它们这那就也都不没有给把被收买电手地订帮刚已"
_LABELLED = re.compile(
    r"(?:我叫|名叫|姓名|名字|收件人|收货人|联系人|寄件人|持卡人|户名|本人)(?:是|叫|为|改成|改为|写|[: ]){0,3}"
    rf"(?P<name>[{HAN}](?:(?![{_NOT_IN_A_NAME}])[{HAN}]){{1,3}})"
)
_TITLED = re.compile(rf"[{HAN}](?=先生|女士|小姐|太太|经理|师傅|老师)|(?<=姓)[{HAN}](?![{HAN}])")


def names(text: str, known: KnownValues) -> Iterator[Detail]:
    if not re.search(f"[{HAN}]", text):
        return
    import rjieba

    def could_be_a_name(word: str) -> bool:
        in_dictionary = len(rjieba.cut(word, False)) == 1
        length = _surname_length(word)
        return length == 2 or (length == 1 and (word[0] in _UNAMBIGUOUS_SURNAMES or not in_dictionary))

    for match in _LABELLED.finditer(text):
        name = match["name"][: _surname_length(match["name"]) + 2]
        if could_be_a_name(name[:2]) or rjieba.tag(name)[0][1] == "nr":
            yield Detail(match.start("name"), match.start("name") + len(name), "name")
    end = 0
    for word, tag in rjieba.tag(text):
        end += len(word)
        if (
            tag.startswith("nr")
            and 2 <= len(word) <= 4
            and could_be_a_name(word)
            and not known.shop_uses(word)
        ):
            yield Detail(end - len(word), end, "name")
    yield from (
        Detail(*match.span(), "name") for match in _TITLED.finditer(text) if _surname_length(match[0])
    )


def _surname_length(name: str) -> int:
    return next((length for length in (2, 1) if is_surname(name[:length], "zh")), 0)
