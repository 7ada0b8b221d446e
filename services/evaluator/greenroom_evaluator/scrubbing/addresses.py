"""Street addresses and postcodes. A town or a country alone stays: "Do you ship to Lyon?" is a question."""

import re
from collections.abc import Iterator

from greenroom_evaluator.scrubbing.details import Detail, KnownValues, matches
from greenroom_evaluator.scrubbing.words import END, LETTER, START, is_ordinary, is_stop_word
from greenroom_text.sentences import HAN

_LETTERED_POSTCODE = (
    rf"{START}(?:[a-z]{{1,2}}\d[a-z\d]? ?\d[abd-hjlnp-uw-z]{{2}}|[a-z]\d[a-z] ?\d[a-z]\d){END}"
)
POSTCODE = rf"{_LETTERED_POSTCODE}|{START}\d{{5,6}}(?:-\d{{4}})?{END}"

_WORD = rf"(?:{LETTER}(?:{LETTER}|['-]){{0,30}}+\.?|\d{{1,3}}(?:st|nd|rd|th))"
_NAME = rf"(?!(?:an?|the|my|your|to|of|in|on|at|for|and|or|is|was|by|from|with|it|i|hard|usb|flash)\b){_WORD}"
_PROPER = rf"(?-i:(?![a-z])){_NAME}"
_HOUSE = r"\d{1,6}[a-z]?(?:[-/]\d{1,4})?\b"
_STREET_TYPE = (
    r"(?:street|st|str|road|rd|avenue|ave|av|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|square|sq"
    r"|terrace|crescent|highway|hwy|parkway|pkwy|circle|cir|plaza|alley|gardens|mews|broadway|nagar|marg"
    r"|(?-i:Way|Close|Row|Hill|Park|Walk|Grove|Trail|Loop|Green|Heights|View|Ridge|Run|Point|Parade))\b"
)
_STREET_SUFFIX = (
    r"(?:stra(?:ss|ß)e|str\.|gasse|weg|platz|allee|straat|laan|gracht|gade|vej|gatan?|vägen|veien|vegen|katu"
    r"|kuja|tie|utca|ulice|cesta)"
)
_STREET_PREFIX = r"(?:rue|avenue|chemin|calle|avenida|avda?\.|carrer|rua|viale|piazza|corso|ul\.|(?-i:Via))"
_UNIT = r"(?:apt|apartment|suite|flat|p\.? ?o\.? box|postbox|psc)\b\.? ?#?\d{1,6}[a-z]?\b"
_LEAD_IN = (
    r"(?:address(?: is| to|:)|(?:lives?|living|reside|located) (?:at|on)"
    r"|(?:moved|ship(?: it)?|deliver(?: it)?|send it) to)[:\s]{1,4}"
)
_GAP = r"[ ,\n>]{1,6}"  # an address may be quoted from an e-mail

# Each marks an address for sure. The words that follow are added to it by `_end_of`.
_STARTS = [
    rf"(?:{_UNIT}{_GAP})?(?:\d{{1,5}} )?{START}(?:{street})"
    for street in [
        rf"{_HOUSE},? (?:{_NAME} ){{1,4}}{_STREET_TYPE}",
        rf"(?:{_PROPER} (?=stra))?(?-i:(?![a-z])){LETTER}{{0,30}}{_STREET_SUFFIX} {_HOUSE}",
        rf"{_HOUSE},? {_STREET_PREFIX} {_WORD}|{_STREET_PREFIX} (?:{_WORD},? ){{1,5}}{_HOUSE}",
        rf"(?:{_HOUSE},? )?(?:{_NAME} ){{1,4}}{_HOUSE}{_GAP}{_UNIT}",
        rf"{_HOUSE},? (?:{_NAME}{_GAP}){{1,6}}(?:{_UNIT}|{_LETTERED_POSTCODE}|\b[a-z]{{2}} (?:{POSTCODE}))",
        rf"{_HOUSE},? (?:{_PROPER}{_GAP}){{2,6}}(?:{POSTCODE})",
    ]
] + [
    rf"{_LEAD_IN}(?P<value>{_HOUSE},? {_PROPER}|(?:{_PROPER} ){{1,3}}{_HOUSE})",
    rf"{START}(?:{_UNIT}|[adf]po,? a[aep] \d{{5}}\b)|{_LETTERED_POSTCODE}",
    rf"(?-i:, [A-Z]{{2}} )(?P<value>{POSTCODE})",
]
_NEXT_WORD = re.compile(
    rf"(?:(?<!{LETTER}{{5}})\.(?=,| \d| apt| suite))?{_GAP}[(#]?(?P<word>[^\W{HAN}](?:[^\W{HAN}]|['/-])*)\)?",
    re.I,
)

_PLACE = rf"(?:(?![是到在为至成址往给寄住改送的了吗我你请把从])[{HAN}]|成(?=都))"
_NUMBERED = r"(?:[0-9A-Za-z一二三四五六七八九十百零-]{1,8} ?(?:号楼|号院|号|弄|栋|幢|座|单元|楼|层|室|组))"
_CHINESE = [
    rf"{_PLACE}{{2,30}}(?:路|街|大道|巷|胡同|村|小区|花园|大厦|公寓|苑|广场|中心)"
    rf"(?:{_PLACE}{{0,8}}? ?{_NUMBERED}){{1,6}}(?:\d{{3,4}}(?!\d))?",
    rf"(?:地址|住址|住在)(?:是|为|改成|改为|改到|[: ]){{0,3}}"
    rf"(?P<value>[{HAN}]{{1,8}}[省市区县镇][{HAN}0-9A-Za-z-]{{0,40}}"
    r"(?:区|镇|路|街|道|巷|村|小区|园|厦|寓|苑|号|栋|楼|室|\d))",
]


def addresses(text: str, known: KnownValues) -> Iterator[Detail]:
    starts = (detail for pattern in _STARTS for detail in matches(pattern, text, "address"))
    for detail in sorted(starts, key=lambda detail: (detail.start, -detail.end)):
        yield detail._replace(end=_end_of(text, detail.end))
    for pattern in _CHINESE:
        yield from matches(pattern, text, "address")


def _end_of(text: str, end: int) -> int:
    """An address goes on over names and numbers, and over ordinary words that lead to a number."""
    position, ordinary = end, 0
    for _ in range(12):
        if not (match := _NEXT_WORD.match(text, position)):
            break
        word, position = match["word"], match.end()
        if word[0].isdigit() or (len(word) == 2 and word.isupper()):
            end, ordinary = position, 0
        elif is_stop_word(word) or ordinary == 2:
            break
        elif not ordinary and (word[0].isupper() or not is_ordinary(word)):
            end = position
        else:
            ordinary += 1
    return end
