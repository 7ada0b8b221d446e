"""Values that the writer labels, as in "passport no. X1234567", or that answer a question for them."""

import re
from collections.abc import Iterator

from greenroom_evaluator.scrubbing.addresses import POSTCODE
from greenroom_evaluator.scrubbing.details import Category, Detail, KnownValues, matches, preceded_by
from greenroom_evaluator.scrubbing.shapes import DATE, REFERENCE_LABELS
from greenroom_evaluator.scrubbing.words import END, START, is_ordinary, is_stop_word
from greenroom_text.sentences import HAN

# Between a label and its value: "passport number is", "password for the app is", "订单号：".
_LINK = (
    r"(?: (?:for|on) (?:\w{1,20} ){1,3}?(?=is|was))?"
    r"(?:[ \n]?(?:(?:number|num|no|nr|id|code|is|was|it's|'s|are)(?![a-z])"
    r"|号码|编号|改成|改为|[号是为于:#.=,?-])){0,6}+[ \n'\"]{0,3}"
)
_CODE = r"(?=[A-Z-]{0,8}\d)[A-Z0-9][A-Z0-9-]{3,30}"
_ID = (  # six characters or more, perhaps in groups: "X1234567", "QQ 12 34 56 C"
    rf"(?:[A-Z]{{2}} (?=\d\d ))?(?=(?:[\w-]|[ ./](?=\d)){{6}})(?:{_CODE}|\d{{2,3}})"
    rf"(?:[ ./-]\d{{2,6}}){{0,5}}(?: [A-D](?= |$))?{END}"
)
_REFERENCE = rf"(?!\d{{3}}-\d\d\d?-\d{{4}}{END}|\d{{4}} \d{{3}}){_CODE}"  # unless shaped like a phone or SSN
_PREFIXED_REFERENCE = rf"{START}(?-i:(?!TEL|FAX|PH|MOB|SSN|ID)[A-Z]{{1,5}}-|#[A-Z]+)\d[A-Z\d-]*"
_FREE_TEXT = r"""(?<=['"])[^'"\n]{3,64}(?=['"])|[!-~]{2,63}(?![,.?'")])[!-~]"""
_NAMED = "(?: to| as)?"  # "changed my password to", "log in as"

_RULES: list[tuple[Category, str, str]] = [  # the category, its labels and the shape of its value
    ("address", r"zip(?: ?code)?|post(?:al)? ?code|pin ?code|邮编|邮政编码", rf"{POSTCODE}|\d{{4}}{END}"),
    ("secret", r"cvv|cvc|pin|otp|(?:security|verification) code|验证码|安全码", rf"\d{{3,8}}{END}"),
    ("secret", rf"(?:pass ?(?:word|code|phrase)|pwd?){_NAMED}|密码|口令", _FREE_TEXT),
    ("birth", r"(?:d\.?o\.?b|birth ?(?:date|day)?|born)(?:(?: is)? [oi]n(?: the)?)?", DATE),
    ("birth", r"生日|出生(?:日期|年月日?)?|生于", DATE),
    ("id", r"passport|licen[cs]e|ssn|social security|national insurance|nino|tin|nhs|aadhaa?r", _ID),
    ("id", r"(?:national|tax|my) id|id(?:entity)? (?:card|number|no)|身份证|护照|驾照|驾驶证|证件|社保", _ID),
    ("account", r"account|acct|a/c|sort code|routing|bsb|账号|帐号|账户|支付宝|qq", _ID),
    ("number", r"end(?:ing|s)(?: in| with)?|last (?:4|four)(?: digits)?|尾号", rf"\d{{4}}{END}"),
    ("user", rf"(?:(?:user|screen|account|login) ?(?:name|id)|log ?in){_NAMED}|wechat", _FREE_TEXT),
    ("user", r"用户名|昵称|账号|帐号|微信", _FREE_TEXT),
    ("user", r"用户名|昵称", rf"(?<=[是:])(?![什啥多哪不否])[{HAN}]{{2,12}}"),
]
_SENTENCE_GOES_ON = re.compile(r" (?!and\b|but\b|or\b)[a-z]", re.I)
_STATE = r"\w+(?:ed|ing|[ao]ken)|stolen|forgotten|wrong|right|(?:in)?(?:correct|valid)|ok|lost|reset"


def labelled_values(text: str, known: KnownValues) -> Iterator[Detail]:
    yield from matches(rf"{_label(REFERENCE_LABELS)}{_LINK}(?P<value>{_REFERENCE})", text, "kept")
    for category, labels, shape in _RULES:
        found = list(matches(rf"{_label(labels)}{_LINK}(?P<value>{shape})", text, category))
        if re.search(_label(labels), known.question, re.I):
            answer = rf"^(?:.{{0,20}}(?:\bis |'s |\bits |, ?|是))?(?P<value>{shape})[\s.。]*$"
            found += matches(answer, text, category)
        yield from (detail for detail in found if shape != _FREE_TEXT or _is_a_value(detail, text, known))
    yield from matches(rf"(?P<value>{DATE}) ?(?:出生|is my (?:birth|date of birth|dob))", text, "birth")
    yield from matches(_PREFIXED_REFERENCE, text, "kept")


def _label(labels: str) -> str:
    """Not within an alphabetic word."""
    boundary = r"(?:(?<![a-z])|(?![a-z]))"
    return rf"{boundary}(?:{labels}){boundary}"


def _is_a_value(detail: Detail, text: str, known: KnownValues) -> bool:
    """As in "my password is sunshine", and not "my password is wrong" or "password reset link"."""
    word = text[detail.start : detail.end].rstrip("!")
    if is_stop_word(word):
        return False
    if preceded_by(r"""[:=] ?|['"]""", text, detail.start):
        return True
    if not is_ordinary(word.partition("'")[0]):
        return not known.shop_uses(word)
    stated = preceded_by(r"\b(?:is|was) |[是为]", text, detail.start)
    return stated and not re.fullmatch(_STATE, word.lower()) and not _SENTENCE_GOES_ON.match(text, detail.end)
