"""Names and places from Mimesis, and English words from Simplemma. Each list loads at its first use."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

ENGLISH = ("en", "en-gb", "en-au", "en-ca")
# Mimesis has Chinese surnames in characters only. These are the commonest as English text spells them.
ROMANISED_SURNAMES = frozenset(
    "wang li zhang liu chen yang huang zhao wu zhou xu zhu hu guo lin gao luo zheng liang xie tang deng "  # noqa: SIM905
    "feng cao peng zeng xiao tian yuan cai jiang yu ye cheng wei lu ren shen wong chan leung cheung".split()
)


def fold(word: str) -> str:
    """Without letter case and accents, which people leave out."""
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


def is_ordinary(word: str) -> bool:
    """An English word that is written in lower case, as "order" is, and "smith"."""
    return word.lower() in _dictionary()


def is_proper(word: str) -> bool:
    """One that English also knows with a capital, as "Smith" and "Monday"."""
    return word.capitalize() in _dictionary()


@cache
def all_names() -> frozenset[str]:
    return given_names() | _words(_locales(), "person", "surnames") | ROMANISED_SURNAMES


@cache
def given_names() -> frozenset[str]:
    return _words(_locales(), "person", "names")


@cache
def english_given_names() -> frozenset[str]:
    return _words(ENGLISH, "person", "names")


@cache
def english_surnames() -> frozenset[str]:
    return _words(ENGLISH, "person", "surnames")


@cache
def chinese_surnames() -> frozenset[str]:
    return _words(["zh"], "person", "surnames")


@cache
def places() -> frozenset[str]:
    return _words(ENGLISH, "address", "city", "country", "state")


@cache
def _dictionary() -> Mapping[str, str]:
    from simplemma.strategies import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary("en")


def _locales() -> list[str]:
    return [folder.name for folder in files("mimesis").joinpath("datasets").iterdir()]


def _words(locales: Iterable[str], topic: str, *lists: str) -> frozenset[str]:
    paths = (files("mimesis").joinpath("datasets", locale, f"{topic}.json") for locale in locales)
    datasets = (json.loads(path.read_bytes()) for path in paths if path.is_file())
    return frozenset(
        fold(text.strip()) for data in datasets for name in lists for text in _texts(data.get(name, []))
    )


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
