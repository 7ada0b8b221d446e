"""What is known of a word: names and places from Mimesis, and English from Simplemma's dictionary."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from greenroom_text.sentences import HAN
from greenroom_text.terms import terms

LETTER = rf"[^\W\d_{HAN}]"
# Chinese has no spaces, so \b would not see where a number or an e-mail address starts.
START, END = r"(?<![A-Za-z0-9])", r"(?![A-Za-z0-9])"


def tokens(text: str) -> list[str]:
    """Words, numbers and single Chinese characters."""
    return re.findall(rf"[{HAN}]|\d+|{LETTER}+", text)


def is_stop_word(word: str) -> bool:
    return not terms(word)


def is_ordinary(word: str) -> bool:
    """An English word that is written in lower case, as "order" is, and "smith"."""
    return all(part in _dictionary() for part in word.lower().split("-"))


def is_proper(word: str) -> bool:
    """One that English knows with a capital, as "Smith" and "Monday"."""
    return word.capitalize() in _dictionary()


def is_given_name(word: str, locale: str = "") -> bool:
    return _fold(word).split("-")[0] in _word_list(locale, "person", "names")


def is_surname(word: str, locale: str = "") -> bool:
    return _fold(word).split("-")[0] in _word_list(locale, "person", "surnames")


def is_place(words: str) -> bool:
    return _fold(words) in _word_list("en", "address", "city", "country", "state")


def _fold(word: str) -> str:
    """Without letter case and accents, which people leave out."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


@cache
def _dictionary() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


@cache
def _word_list(locale_prefix: str, topic: str, *keys: str) -> frozenset[str]:
    folders = (each for each in files("mimesis.datasets").iterdir() if each.name.startswith(locale_prefix))
    paths = (folder / f"{topic}.json" for folder in folders)
    datasets = (json.loads(path.read_bytes()) for path in paths if path.is_file())
    lists = [data.get(key, []) for data in datasets for key in keys]
    return frozenset(_fold(text.strip()) for text in _texts(lists))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
