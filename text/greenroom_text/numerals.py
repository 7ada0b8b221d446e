"""The value of a number written in English words or Chinese numerals."""

from decimal import Decimal

from text_to_num import alpha2digit

CHINESE_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {
    "〇": 0,
    "两": 2,
    "兩": 2,
}
CHINESE_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_ENGLISH_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_ENGLISH_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ENGLISH_NUMBERS = (*_ENGLISH_SMALL, *_ENGLISH_TENS, "hundred", "thousand")


def english_values(words: str) -> list[Decimal]:
    """Several where the words are not one number, as in "two and three"."""
    digits = alpha2digit(words.lower().replace("-", " "), "en", 0).split()
    return [Decimal(number.rstrip("stndrh")) for number in digits if number[0].isdigit()]


def chinese_value(numeral: str) -> Decimal:
    whole, _, fraction = numeral.partition("点")
    return Decimal(f"{_whole_number(whole)}.{_digit_by_digit(fraction)}")


def _digit_by_digit(numeral: str) -> str:
    return "".join(str(CHINESE_DIGITS[digit]) for digit in numeral)


def _whole_number(numeral: str, after: int = 10) -> int:
    """Splits at the highest power. A lone digit `after` a power takes the next one down: 两百五 is 250."""
    powers = [sign for sign in numeral if sign in CHINESE_POWERS]
    if not powers:
        return int(_digit_by_digit(numeral) or 0) * (after // 10 if len(numeral) == 1 else 1)
    highest = max(powers, key=CHINESE_POWERS.__getitem__)
    times, _, rest = numeral.rpartition(highest)
    power = CHINESE_POWERS[highest]
    return (_whole_number(times) or 1) * power + _whole_number(rest, power)


def beginnings(value: Decimal) -> set[str]:
    """Pieces of text, one of which is in every spelling of the value, in digits, English or Chinese."""
    whole = abs(int(value))
    digits = f"{abs(value).normalize():f}"
    found = {digits, digits.replace(".", ","), f"{abs(value).normalize():,f}"}
    if whole < 20:
        found.add(_ENGLISH_SMALL[whole])
    elif whole < 100:
        found.add(_ENGLISH_TENS[whole // 10 - 2])
    else:
        found.add(("hundred", "thousand", "million", "billion")[min(3, (len(str(whole)) - 1) // 3)])
    if whole >= 1000:
        return found | {"千", "万", "亿"}
    power = ("", "十", "百")[len(str(whole)) - 1]
    leading = [digit for digit, worth in CHINESE_DIGITS.items() if worth == int(str(whole)[0])]
    return found | ({"十"} if 10 <= whole < 20 else {digit + power for digit in leading})
