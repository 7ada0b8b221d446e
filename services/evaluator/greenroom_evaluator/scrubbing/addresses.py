"""Street addresses and postcodes. A town or a country alone stays: "Do you ship to Lyon?" is a question."""

import re
from collections.abc import Iterator

from greenroom_chassis.language.sentences import HAN
from greenroom_evaluator.scrubbing.spans import Known, Span, matches

_WORD = rf"(?:[^\W\d_{HAN}](?:[^\W\d_{HAN}]|['-]){{0,30}}+\.?|\d{{1,3}}(?:st|nd|rd|th))"
_PROPER = rf"(?-i:(?![a-z])){_WORD}"
_FILLER = (
    r"(?:an?|the|my|your|our|to|of|in|on|at|for|and|or|is|are|was|by|from|with|it|this|that|down|up|per|i"
    r"|days?|weeks?|months?|hours?|min(?:ute)?s?|miles?|times?|items?|pairs?|[gt]b|hard|usb|flash)\b"
)
_HOUSE = r"\d{1,6}[a-z]?(?:[-/]\d{1,4})?"
_STREET = (
    r"(?:street|st|str|road|rd|avenue|ave|av|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|square|sq"
    r"|terrace|crescent|highway|hwy|parkway|pkwy|circle|cir|plaza|alley|gardens|mews|broadway|nagar|marg)"
)
_ALSO_A_WORD = r"(?:way|close|row|hill|park|walk|grove|trail|loop|green|heights|view|ridge|run|point|parade)"
_STREET_ENDING = (
    r"(?:stra(?:ss|ß)e|str\.|gasse|weg|platz|allee|straat|laan|gracht|gade|vej|gatan?|vägen|veien|vegen|katu"
    r"|kuja|tie|utca|ulice|cesta)"
)
_STREET_OPENING = r"(?:rue|avenue|chemin|calle|avenida|avda?\.|carrer|rua|viale|piazza|corso|ul\.|(?-i:Via))"
_UNIT = r"(?:(?:apt|apartment|suite|ste|flat|unit|floor|room)\b\.? ?#?\d{1,5}[a-z]?|#\d{1,4}[a-z]?)\b"
_LETTERED_POSTCODE = r"(?:[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}|[a-z]\d[a-z] \d[a-z]\d)"
_POSTCODE = rf"(?:\d{{4,6}}(?:-\d{{4}})?|{_LETTERED_POSTCODE})\b"
_GAP = r"[ ,\n>]{1,6}"  # an address may be quoted from an e-mail
_TOWN_AND_POSTCODE = (
    rf"(?:(?:{_GAP}(?:(?-i:[A-Z]{{2}})|(?!{_FILLER}|order|phone|call){_WORD})){{0,5}}"
    rf"{_GAP}{_POSTCODE}(?: {_PROPER}(?<!I)(?<!\.))?"
    rf"|, (?!I\b|please|thank|can|could){_PROPER}(?: {_PROPER})?(?<!\.)(?=[.,\n]|$))?"
)
_LEAD_IN = (
    r"(?:address(?: is| to|:)|(?:live|lives|living|reside|located) (?:at|on)"
    r"|(?:moved|ship(?: it)?|deliver(?: it)?|send it) to)[:\s]{1,4}"
)
# After a lead-in, capitals and a house number are enough.
_ANY_STREET = (
    rf"{_HOUSE},?(?: (?!{_FILLER}){_PROPER}){{1,4}}(?<!\.)(?: \d{{1,4}}\b)?"
    rf"|(?:{_PROPER} ){{1,3}}{_HOUSE}\b"
)

_STREETS = [
    rf"{_HOUSE},? (?:(?!{_FILLER}){_WORD} ){{1,4}}{_STREET}\b"
    rf"(?:\.(?=[ ,]+(?:{_UNIT}|\d)|,))?(?: (?-i:[NS][EW]?|[EW])\b)?",
    rf"{_HOUSE},? (?:{_PROPER} ){{1,3}}(?-i:(?![a-z])){_ALSO_A_WORD}\b",
    rf"(?:{_PROPER} (?=stra))?(?-i:(?![a-z]))[^\W\d]{{0,30}}{_STREET_ENDING} {_HOUSE}\b",
    rf"(?:{_HOUSE},? )?{_STREET_OPENING} (?:{_WORD} ){{0,4}}{_WORD},? \d{{1,4}}[a-z]?\b",
    rf"{_HOUSE},? {_STREET_OPENING} (?:(?:de|du|des|la|le|del) ){{0,2}}{_WORD}(?: {_PROPER}){{0,2}}(?<!\.)",
    r"(?:p\.? ?o\.? box|postbox|psc \d{1,5},? box) \d{1,6}\b",
    rf"(?:{_HOUSE} )?(?:{_PROPER} ){{1,3}}{_HOUSE}(?={_GAP}(?:apt|apartment|suite|flat)\b)",
]


def _whole(street: str) -> str:
    return rf"(?P<it>(?:{_UNIT}{_GAP})?(?:\d{{1,5}} )?(?:{street})(?:{_GAP}{_UNIT})?{_TOWN_AND_POSTCODE})"


_LEFT_OF_A_PLACE = "是到在为至成址往给寄住改送的了吗我你请把从"
_PLACE = rf"(?:(?![{_LEFT_OF_A_PLACE}])[{HAN}]|成(?=都))"
_NUMBERED = r"(?:[0-9A-Za-z一二三四五六七八九十百零-]{1,8} ?(?:号楼|号院|号|弄|栋|幢|座|单元|楼|层|室|组))"

_PATTERNS = [
    re.compile(pattern, re.I)
    for pattern in [
        rf"(?<![^\W{HAN}]){_whole('|'.join(_STREETS))}",
        _LEAD_IN + _whole(_ANY_STREET),
        rf"\b(?:apt|apartment|suite)\b\.? ?#?\d{{1,5}}[a-z]?\b{_TOWN_AND_POSTCODE}",
        r"\b[adf]po,? a[aep] \d{5}\b",
        rf"(?:zip|post(?:al)? ?code|pin ?code|邮编)(?: code)?(?: is|是)?[: ]{{0,3}}(?P<it>{_POSTCODE})",
        r"(?-i:, [A-Z]{2} )(?P<it>\d{5}(?:-\d{4})?)\b",
        rf"{_PLACE}{{2,30}}(?:路|街|大道|巷|胡同|村|小区|花园|大厦|公寓|苑|广场|中心)"
        rf"(?:{_PLACE}{{0,8}}? ?{_NUMBERED}){{1,6}}(?:\d{{3,4}}(?!\d))?",
        rf"(?:地址|住址|住在)(?:是|为|改成|改为|改到|[: ]){{0,3}}"
        rf"(?P<it>[{HAN}]{{1,8}}[省市区县镇][{HAN}0-9A-Za-z-]{{0,40}}"
        r"(?:区|镇|路|街|道|巷|村|小区|园|厦|寓|苑|号|栋|楼|室|\d))",
    ]
]


def addresses(text: str, known: Known) -> Iterator[Span]:
    for pattern in _PATTERNS:
        yield from matches(pattern, text, "address")
