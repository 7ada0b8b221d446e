"""Details that have a shape of their own, or that the writer labels."""

import re
from collections.abc import Iterator

from greenroom_chassis.language.sentences import HAN
from greenroom_evaluator.scrubbing.spans import END, START, Detail, Known, Span, matches

_LETTER = rf"[^\W{HAN}]"
_AT = r"(?:@| @ |\s?[\[(]at[\])]\s?)"
_DOT = r"(?:\.|\s?[\[(]dot[\])]\s?| dot )"
_EMAIL = re.compile(
    rf"{_LETTER}(?:{_LETTER}|[.+%'-]){{0,63}}+{_AT}(?:(?:{_LETTER}|-){{1,63}}+{_DOT}){{1,6}}"
    rf"[^\W\d{HAN}]{{2,24}}"
    rf"|{START}[\w.+-]{{1,64}}+ at [\w-]{{1,63}}+(?: dot [a-z]{{2,24}}){{1,3}}"
    rf"|{START}[a-z0-9._+-]{{1,64}}+(?: at |@)(?:gmail|yahoo|hotmail|outlook|icloud|qq)"
    r"(?:\.[a-z]{2,3})*\b",
    re.I,
)
_IBAN = re.compile(rf"{START}[A-Z]{{2}}\d\d(?:[ -]?[A-Z0-9]){{11,30}}", re.I)
_IP_ADDRESS = re.compile(
    r"(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)|(?<![\w:])(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}", re.I
)

# Between a label and its value: "passport number is", "订单号：".
_LINK = (
    r"(?:[ \n]?(?:number|num|no|nr|id|code|is|was|it's|are|号码|编号|号|是|为|[:#.=,'\"?-])){0,6}[ \n]{0,2}"
)
_CODE = r"(?=[A-Z-]{0,8}\d)[A-Z0-9][A-Z0-9-]{3,30}"
_SPACED = rf"(?:[A-Z]{{2}} (?=\d\d ))?(?:{_CODE}|\d{{2,3}})(?:[ ./-]\d{{2,6}}){{0,5}}(?: [A-D](?= |$))?{END}"

REFERENCE_WORDS = (
    r"orders?|tracking|invoice|reference|ref|confirmation|booking|ticket|case|rma|sku|item|model|serial"
    r"|product|parcel|package|shipment|receipt|transaction|订单|单号|运单|快递|型号|货号|序列号|工单|发票"
)
_REFERENCE = re.compile(rf"(?:{START}(?:{REFERENCE_WORDS}){_LINK}|(?<![\w#])#(?=[A-Z]))(?P<it>{_CODE})", re.I)
_PREFIXED_CODE = re.compile(rf"{START}(?!TEL|FAX|PH|MOB|SSN|ID)[A-Z]{{1,5}}-\d[\d-]{{0,30}}")
_LOOKS_PERSONAL = re.compile(r"\d{3}-\d{3}-\d{4}|\d{3}-\d\d-\d{4}")


def _after(labels: str, value: str = _SPACED) -> re.Pattern[str]:
    return re.compile(rf"{START}(?:{labels}){_LINK}(?P<it>{value})", re.I)


_LABELLED: list[tuple[re.Pattern[str], Detail]] = [
    (
        _after(
            r"passport|licen[cs]e|ssn|social security|national insurance|nino|national id|tax id|tin|nhs"
            r"|aadhaa?r|id(?:entity)? card|my id|id(?= ?(?:number|no))|身份证|护照|驾照|驾驶证|证件|社保"
        ),
        "id",
    ),
    (_after(r"account|acct|a/c|sort code|routing|bsb|账号|帐号|账户|支付宝|qq"), "account"),
    (_after(r"微信|wechat", r"[A-Z][A-Z0-9_-]{5,19}(?![A-Z0-9_ -])"), "account"),
    (_after(r"cvv|cvc|security code|pin|otp|verification code|验证码|安全码", rf"\d{{3,8}}{END}"), "secret"),
    (_after(r"password|passcode|密码", r"(?=[!-~]{0,30}\d)[!-~]{3,63}[^\s,.\x00\x80-\uffff]"), "secret"),
    (
        _after(r"ending(?: in| with)?|ends (?:in|with)|last (?:4|four)(?: digits)?|尾号", rf"\d{{4}}{END}"),
        "number",
    ),
]


def emails(text: str, known: Known) -> Iterator[Span]:
    return matches(_EMAIL, text, "email")


def bank_accounts(text: str, known: Known) -> Iterator[Span]:
    """An IBAN has its country's length and layout. One with a typing slip is still private."""
    from stdnum import iban
    from stdnum.exceptions import ValidationError

    for found in _IBAN.finditer(text):
        for end in range(found.end(), found.start() + 14, -1):
            written = text[found.start() : end]
            if written[-1].isalnum() and not re.match("[A-Za-z0-9]", text[end : end + 1]):
                try:
                    iban.validate(
                        written[:2] + iban.calc_check_digits(written) + written[4:], check_country=False
                    )
                except ValidationError:
                    continue
                yield Span(found.start(), end, "account")
                break


def references(text: str, known: Known) -> Iterator[Span]:
    """Order, tracking and model numbers, without which a message would test nothing."""
    for span in matches(_REFERENCE, text, "kept"):
        a_first_group = span.end - span.start < 5 and re.match(r" \d{3}", text[span.end : span.end + 4])
        if not a_first_group and not _LOOKS_PERSONAL.fullmatch(text, span.start, span.end):
            yield span


def labelled(text: str, known: Known) -> Iterator[Span]:
    yield from matches(_IP_ADDRESS, text, "number")
    for pattern, detail in _LABELLED:
        for span in matches(pattern, text, detail):
            if detail in ("secret", "number") or span.end - span.start >= 6:
                yield span


def product_codes(text: str, known: Known) -> Iterator[Span]:
    return matches(_PREFIXED_CODE, text, "kept")
