"""The units that support texts use, under every common spelling."""

import re
from decimal import Decimal

_SPELLINGS = {
    "second": "seconds second secs sec 秒钟 秒",
    "minute": "minutes minute mins min 分钟",
    "hour": "hours hour hrs hr h 个小时 小时 小時",
    "day": "days day calendar_days calendar_day 个自然日 自然日 天 日",
    "business day": "business_days business_day working_days working_day workdays 个工作日 工作日 工作天",
    "night": "nights night 晚",
    "week": "weeks week 个星期 星期 周 週",
    "month": "months month 个月 個月 月",
    "year": "years year yrs yr 周年 周岁 年 岁",
    "percent": "% percent per_cent",
    "tenths of the price": "折",
    "dollar": "$ usd dollars dollar 美元 美金",
    "cent": "cents cent",
    "euro": "€ eur euros euro 欧元",
    "pound": "£ gbp pounds pound lbs lb 英镑 磅",
    "yuan": "¥ cny rmb yuan 元 块钱 块",
    "yen": "jpy yen 日元",
    "rupee": "₹ inr rupees rupee",
    "millimetre": "mm millimetres millimeters millimetre millimeter 毫米",
    "centimetre": "cm centimetres centimeters centimetre centimeter 厘米 公分",
    "metre": "m metres meters metre meter 米 公尺",
    "kilometre": "km kilometres kilometers kilometre kilometer 公里 千米",
    "inch": "inches inch 英寸",
    "foot": "ft feet foot 英尺",
    "yard": "yards yard",
    "mile": "miles mile mi 英里",
    "square metre": "square_metres square_meters 平方米",
    "square kilometre": "square_kilometres square_kilometers 平方公里 平方千米",
    "acre": "acres acre 英亩",
    "hectare": "hectares hectare 公顷",
    "milligram": "mg milligrams 毫克",
    "gram": "g grams gram 克",
    "kilogram": "kg kilograms kilogram kilos 公斤 千克",
    "catty": "斤",
    "ton": "tons ton tonnes tonne 吨",
    "ounce": "oz ounces ounce 盎司",
    "millilitre": "ml millilitres milliliters 毫升",
    "litre": "l litres liters litre liter 升",
    "gallon": "gallons gallon",
    "celsius": "°c degrees_celsius celsius 摄氏度",
    "fahrenheit": "°f degrees_fahrenheit fahrenheit 华氏度",
    **{name: name for name in ("kb", "mb", "gb", "tb", "kbps", "mbps", "gbps", "hz", "khz", "mhz", "ghz")},
    "watt": "w watts watt 瓦",
    "volt": "v volts volt 伏",
}
_UNITS = {word.replace("_", " "): unit for unit, words in _SPELLINGS.items() for word in words.split()}
# Exact conversions only: a month is not 30 days.
_MULTIPLES = {
    "minute": (60, "second"),
    "hour": (3600, "second"),
    "day": (86_400, "second"),
    "week": (604_800, "second"),
    "year": (12, "month"),
    "centimetre": (10, "millimetre"),
    "metre": (1000, "millimetre"),
    "kilometre": (1_000_000, "millimetre"),
    "kilogram": (1000, "gram"),
    "litre": (1000, "millilitre"),
    "dollar": (100, "cent"),
}

UNIT_PATTERN = "|".join(
    re.escape(word).replace(r"\ ", "[ -]")
    + ("(?![a-z])" if word[-1].isascii() and word[-1].isalpha() else "")
    for word in sorted(_UNITS, key=len, reverse=True)
)


def unit_named(spelling: str) -> str | None:
    return _UNITS.get(spelling.strip().lower().replace("-", " ").replace("￥", "¥").replace("％", "%"))


def in_base_unit(value: Decimal, unit: str) -> tuple[Decimal, str]:
    factor, base = _MULTIPLES.get(unit, (1, unit))
    return value * factor, base


def equivalents(value: Decimal, unit: str) -> set[Decimal]:
    """The value in each unit that it converts to without a long fraction."""
    amount, base = in_base_unit(value, unit)
    factors = [1, *(factor for factor, other in _MULTIPLES.values() if other == base)]
    return {value} | {amount / factor for factor in factors if amount * 100 % factor == 0}


def unit_in(label: str) -> str | None:
    """The spelling of the last unit that a label names, as a column "Return period (days)" does."""
    found: list[str] = re.findall(rf"(?<![a-z'])(?:{UNIT_PATTERN})", label.lower())
    return found[-1] if found else None
