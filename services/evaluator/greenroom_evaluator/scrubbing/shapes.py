"""Details with a shape of their own. A number or code is taken as personal unless it is known not to be."""

import re
from collections.abc import Iterator

from greenroom_chassis.clock import now
from greenroom_evaluator.scrubbing.details import Category, Detail, KnownValues, matches, preceded_by
from greenroom_evaluator.scrubbing.words import END, START
from greenroom_text.sentences import HAN

PHONE_REGIONS = ("CN", "US", "GB")  # for a number without a country code, and only to tell it from an order's
YOUNGEST_CUSTOMER_YEARS = 12  # a full date that is older is taken for a date of birth

REFERENCE_LABELS = (
    r"orders?|tracking|invoice|reference|ref|confirmation|booking|ticket|case|rma|sku|item|model|serial|error"
    r"|product|parcel|package|shipment|receipt|transaction|promo|coupon|voucher"
    r"|订单|单号|运单|快递|型号|货号|序列号|工单|发票"
)

_DAY, _YEAR = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|[ey]|ust|t|(?:t?em|o)?ber)?\.?"
_DAY_AND_MONTH = rf"(?:{_DAY}(?: of |[ -])?{_MONTH}|{_MONTH} (?:the )?{_DAY}|\d\d?月\d\d?[日号]?)"
_FULL_DATE = (
    rf"{_YEAR}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}"
    rf"|{_DAY_AND_MONTH},?[ -]?{_YEAR}|{_YEAR}年{_DAY_AND_MONTH}"
)
DATE = (
    rf"(?:{_FULL_DATE}|(?:\d\d年)?{_DAY_AND_MONTH}(?:,?[ -]'?\d\d)?|\d\d?(?:[-/. ]\d\d?){{1,2}}(?:\d\d)?"
    rf"|{_MONTH} (?:of )?{_YEAR}|{_YEAR}年(?:\d\d?月)?|\d{{4,8}})(?!\d)"
)
_AMOUNT_OR_TIME = (
    r"[$€£¥₹] ?\d[\d,]{0,12}(?:\.\d\d?)?(?: ?- ?\d[\d,]{0,6})?(?!\d)"
    r"|(?<![\d.-])\d{1,6}(?:\.\d\d?)?(?: ?- ?\d{1,5})? ?(?:[元块%]|(?:usd|eur|dollars|euros|rs|mm|cm|kg"
    r"|mah|hz|[gmt]b|(?:day|week|month|year|hour|min|minute|mile|time|item|pair|point)s?)\b)"
    rf"|(?<![\d:+./-])(?:\d\d?:\d\d(?::\d\d)?|{_YEAR} ?- ?{_YEAR})(?![./-]?\d)"
)

_CHARACTER = rf"[^\W{HAN}]"
_AT, _DOT = r"(?:@| @ |\s?[\[(]at[\])]\s?)", r"(?:\.|\s?[\[(]dot[\])]\s?| dot )"
_EMAIL = (
    rf"{_CHARACTER}(?:{_CHARACTER}|[.+%'-]){{0,63}}+"
    rf"(?:{_AT}(?:(?:{_CHARACTER}|-){{1,63}}+{_DOT}){{1,6}}[^\W\d{HAN}]{{2,24}}"
    r"| at [\w-]{1,63}+(?: dot [a-z]{2,24}){1,3}"
    r"|(?: at |@)(?:gmail|yahoo|hotmail|outlook|icloud|qq)(?:\.[a-z]{2,3})*\b)"
)
_IBAN = rf"{START}[A-Z]{{2}}\d\d(?:[ -]?[A-Z0-9]){{11,30}}"
_GROUPED_CARD = (
    rf"{START}(?:\d{{4}}([ .-])\d{{4}}\1\d{{4}}\1\d{{4}}(?:\d{{3}})?|\d{{4}}([ -])\d{{6}}\2\d{{4,5}}){END}"
    r"(?![ -]\d{3}(?![\d/]))"
)
_IP_ADDRESS = r"(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?!\.?\d)|(?<![\w:])(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}"
_LONG_NUMBER = (
    rf"(?:{START}|(?<=tel)|(?<=phone))[+(]{{0,2}}\d(?:(?:[ ./-]|[ .-]?\(|\)[ .-]?| - )?\d){{6,}}+"
    rf"(?: ?(?:x|ext\.? ?|转)\d{{1,6}}|x)?{END}"
)
_NATIONAL_ID = r"[1-8]\d{5} ?(?:19|20)\d\d[01]\d[0-3]\d ?\d{3}[\dXx]|\d{3}-\d\d-\d{4}"  # Chinese, or an SSN
_ABOUT_PHONES = (
    r"(?:phone|mobile|\b(?:cell|tel\b|fax|call|text|reach)|whatsapp|contact|电话|手机|联系|打)[\s\S]*"
)
# Such as "cminh730", "jo_bloggs" or "@jo". Brands and models have inner capitals, and links have slashes.
_HANDLE = (
    rf"{START}(?<![/.={{_-])(?:@[a-z][a-z0-9_.]{{1,30}}[a-z0-9]"
    r"|(?=(?-i:[A-Za-z][a-z.@$]{1,30})(?:_|(?-i:[a-z])\d))[a-z0-9_.@$*!]{5,40}[a-z0-9])[!$*]*"
)


def emails(text: str, known: KnownValues) -> Iterator[Detail]:
    return matches(_EMAIL, text, "email")


def cards_and_ibans(text: str, known: KnownValues) -> Iterator[Detail]:
    """These are sure even after the word "order". An IBAN with a typing slip is still private."""
    from stdnum import iban, luhn

    for start, longest, _ in matches(_IBAN, text, "account"):
        for end in range(longest, start + 14, -1):
            country, rest = text[start : start + 2], text[start + 4 : end]
            corrected = country + iban.calc_check_digits(text[start:end]) + rest
            whole = rest[-1].isalnum() and re.match(END, text[end : end + 1])
            if whole and iban.is_valid(corrected, check_country=False):
                yield Detail(start, end, "account")
    for detail in matches(_GROUPED_CARD, text, "card"):
        if luhn.is_valid(re.sub(r"\D", "", text[detail.start : detail.end])):
            yield detail


def dates_and_amounts(text: str, known: KnownValues) -> Iterator[Detail]:
    for date in re.finditer(rf"(?<![\d+./-])(?:{_FULL_DATE})(?![./-]?\d)", text, re.I):
        age = now().year - int(re.findall(_YEAR, date[0])[0])
        personal = age >= YOUNGEST_CUSTOMER_YEARS and not known.shop_uses(date[0])
        yield Detail(*date.span(), "birth" if personal else "kept")
    yield from matches(_AMOUNT_OR_TIME, text, "kept")


def long_numbers(text: str, known: KnownValues) -> Iterator[Detail]:
    """Those of a known kind. The others may yet be part of an address."""
    yield from matches(_IP_ADDRESS, text, "number")
    for start, end, _ in matches(_LONG_NUMBER, text, "number"):
        if category := _category_of(text, start, end):
            yield Detail(start, end, category)


def other_identifiers(text: str, known: KnownValues) -> Iterator[Detail]:
    """Any other number of five digits or more, as most postcodes are, and what looks like a user name."""
    about_orders = re.search(rf"{START}(?:{REFERENCE_LABELS})", f"{known.question} {text}", re.I)
    for detail in matches(rf"{_LONG_NUMBER}|{START}(?<![#.])\d{{5,6}}(?<!000){END}", text, "number"):
        number = text[detail.start : detail.end]
        bare = number.isdigit() or preceded_by("#", text, detail.start)
        if not (about_orders and bare) and not known.shop_uses(number):
            yield detail
    for detail in matches(_HANDLE, text, "user"):
        if not known.shop_uses(text[detail.start : detail.end]):
            yield detail


def _category_of(text: str, start: int, end: int) -> Category | None:
    from phonenumbers import PhoneNumberMatcher
    from stdnum import luhn

    number = text[start:end]
    digits = re.sub(r"\D", "", number)
    if re.fullmatch(_NATIONAL_ID, number):
        return "id"
    if number[0] in "+(" or any(PhoneNumberMatcher(number, region).has_next() for region in PHONE_REGIONS):
        return "phone"
    if 12 <= len(digits) <= 19 and (
        luhn.is_valid(digits) or preceded_by(r"(?:card|visa|amex|卡).*", text, start)
    ):
        return "card"
    return "phone" if len(digits) <= 17 and preceded_by(_ABOUT_PHONES, text, start) else None
