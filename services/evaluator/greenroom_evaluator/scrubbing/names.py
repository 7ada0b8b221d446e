"""Names in alphabetic scripts: from lists of names, a dictionary, capitals and the words before."""

import re
from collections.abc import Iterator

from greenroom_evaluator.scrubbing import word_lists
from greenroom_evaluator.scrubbing.spans import Known, Span, before
from greenroom_evaluator.scrubbing.words import WORD, Word

# After these a name is all but certain, whatever the word and its letter case.
_ANNOUNCED = re.compile(
    r"(?:(?<!product )(?<!brand )(?<!file )(?<!model )\b(?:sur)?name(?: is|'s| was|:| to| should be)"
    r"|\b(?:mrs?|ms|miss|dr|prof|mx)\.?"
    r"|\b(?:attn|recipient|cardholder):?|\bnamed|我叫|姓名:?|收件人:?)\s{0,2}$",
    re.I,
)
# After these a word is a name if it looks like one at all.
_INTRODUCED = re.compile(
    r"\b(?:i am|i'?m|this is|it's|call me|called|dear|hi|hello|hey|thanks|thank you|regards|sincerely|cheers"
    r"|best|signed|(?:spoke|speak|talked|talk|chatted) (?:to|with)|ask for|addressed to|wife|husband|partner"
    r"|son|daughter|mother|father|mum|mom|dad|sister|brother|friend|colleague|neighbou?r|boss|agent|manager"
    r"|driver)[,!:]?\s{1,3}$",
    re.I,
)
_OF_A_THING = re.compile(
    r"\b(?:an?|the|my|your|our|any|some|new|these|those|which|sell|buy|bought|size|in stock) $", re.I
)
_OF_A_PLACE = re.compile(r"\b(?:in|to|from|near|at|on|of|via) $", re.I)
_SENTENCE_START = re.compile(r"""(?:^|[.!?:\n"])[\s"'(*>-]*$""")
_AN_OBJECT = re.compile(r" (?:i|you|it|we|me|my|the|an?|this|that|them|us|of|to|for)\b", re.I)
_OF_A_BRAND = re.compile(
    r"\b(?:in|on|at|via|with|using|use|through|accept|take|have|carry|stock|all|over) $", re.I
)
_A_MODEL_NUMBER = re.compile(r" [A-Za-z]{1,3}-?\d")
_IN_A_MODEL_NAME = re.compile(r"\b[A-Z]?\d{1,2} [A-Z][a-z]+ $")  # "15 Pro Max"
_AFTER_A_PERSON = re.compile(r"'s\b|[,:]| (?:here|said|says|told|had|has|asked|wrote|called|lives|ordered)\b")
_PARTICLES = {
    "van",
    "von",
    "der",
    "den",
    "de",
    "da",
    "di",
    "del",
    "la",
    "le",
    "bin",
    "al",
    "dos",
    "ten",
    "ter",
}
_NEVER = re.compile(
    "i|an?|the|my|me|is|am|are|was|and|or|but|so|if|it|in|on|at|to|of|for|from|with|not|no|yes|ok|do|did|can"
    "|he|she|we|you|they|his|her|here|there|this|that|what|when|where|why|how|hi|hey|hello|dear|please|thanks"
    "|mrs?|ms|miss|dr|sir|madam|team|support|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february"
    "|march|may|july|september|october|november|december|christmas|easter|english|wrong|spelled|spelt",
    re.I,
)
_MONTHS = {"april", "june", "august"}


def names(text: str, known: Known) -> Iterator[Span]:
    words = [Word(found[0], *found.span()) for found in WORD.finditer(text)]
    shop_words = set(WORD.findall(known.shop_text.casefold()))
    at, met = 0, set()
    while at < len(words):
        run = _run_from(words[at : at + 5], text)
        if len(run) > 1 and not _is_a_name(run, text, shop_words) and run[1].ordinary:
            run = run[:1]
        if run and _is_a_name(run, text, shop_words):
            yield Span(run[0].start, run[-1].end, "name")
            met |= {word.text for word in run if len(word.text) > 2 and (word.capital or not word.ordinary)}
            at += len(run)
        else:
            at += 1
    for word in words:
        if word.text in met and not (word.ordinary and _AN_OBJECT.match(text, word.end)):
            yield Span(word.start, word.end, "name")


def _run_from(words: list[Word], text: str) -> list[Word]:
    """The first word, with those after it that could belong to the same name."""
    run = words[:1]
    if _NEVER.fullmatch(words[0].text) or len(words[0].text) < 2:
        return []
    for word in words[1:]:
        gap = text[run[-1].end : word.start]
        if gap != " " and not (gap == ". " and len(run[-1].text) == 1):
            break
        if not (_joins(word) or _continues(word, run[0]) or _is_the_surname(word, run, text)):
            break
        run.append(word)
    while _joins(run[-1]) and len(run) > 1 and not run[-1].capital:
        run.pop()
    return run


def _joins(word: Word) -> bool:
    return len(word.text) == 1 or word.text in _PARTICLES


def _continues(word: Word, first: Word) -> bool:
    if _NEVER.fullmatch(word.text):
        return False
    if word.capital:
        return word.listed or word.namelike or (first.capital and first.could_be_given)
    return not first.capital and word.namelike and (word.listed or word.unknown) and len(word.text) > 2


def _is_the_surname(word: Word, run: list[Word], text: str) -> bool:
    """In "my name is jane doe" only its place shows it."""
    first, lead_in = run[0], before(text, run[0].start)
    if len(run) > 1 or first.capital or not first.could_be_given or word.text.endswith("ing"):
        return False
    announced = _ANNOUNCED.search(lead_in) or lead_in.lower().endswith(("this is ", "i am ", "i'm "))
    return bool(announced) and not _NEVER.fullmatch(word.text)


def _is_a_name(run: list[Word], text: str, shop_words: set[str]) -> bool:
    first, lead_in = run[0], before(text, run[0].start)
    if _ANNOUNCED.search(lead_in):
        return first.capital or first.namelike or first.could_be_given
    if _INTRODUCED.search(lead_in) and _fits_an_introduction(first):
        return True
    if _OF_A_THING.search(lead_in) or all(word.text.casefold() in shop_words for word in run):
        return False
    a_place = word_lists.fold(text[first.start : run[-1].end]) in word_lists.places()
    if a_place and (_OF_A_PLACE.search(lead_in) or not first.given_name):
        return False
    if len(run) > 1:
        return _is_a_full_name(first, run[-1])
    return _is_a_name_alone(first, lead_in, text[first.end : first.end + 12])


def _fits_an_introduction(word: Word) -> bool:
    if word.capital:
        return word.unknown or (word.listed and (word.namelike or word.could_be_given))
    return word.given_name or (word.listed and not word.ordinary and len(word.text) > 3)


def _is_a_full_name(first: Word, last: Word) -> bool:
    if first.chinese_surname and (first.capital or last.listed):
        return True
    if first.capital:
        sure = first.given_name or (first.listed and not first.ordinary)
        plausible = first.unknown or first.could_be_given
        return sure or ((plausible or (first.listed and word_lists.is_proper(first.text))) and last.namelike)
    foreign = first.listed and last.listed and not first.ordinary and min(len(first.text), len(last.text)) > 3
    return foreign or (first.given_name and (last.listed or not first.ordinary))


def _is_a_name_alone(word: Word, lead_in: str, follows: str) -> bool:
    if word.parts[0] in _MONTHS or _A_MODEL_NUMBER.match(follows) or _IN_A_MODEL_NAME.search(lead_in):
        return False
    if not word.capital:
        return word.given_name and not word.ordinary and len(word.text) > 3
    if word.listed and not word.ordinary:
        return len(word.text) > 3 or word.given_name
    if _SENTENCE_START.search(lead_in):  # where a capital says nothing, and an unknown word may be a typo
        as_a_subject = word.unknown and _AFTER_A_PERSON.match(follows)
        return bool(as_a_subject) or (word.given_name and not _AN_OBJECT.match(follows))
    if word.unknown:  # a brand has inner capitals, or is what one pays or ships with
        return word.text.istitle() and len(word.text) > 3 and not _OF_A_BRAND.search(lead_in)
    return word.given_name or word.could_be_given
