"""A statement, with the place in which it is made."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.tokens import Token, tokens
from greenroom_text.links import emails, links
from greenroom_text.sentences import wording
from greenroom_text.terms import terms

Role = Literal["sentence", "row", "label", "navigation"]
Cell = tuple[str, str]  # its column's header, and its text

OWN_SITE = "."  # the host of a link that names none

_TARGET = re.compile(r"\]\(\s*<?((?:[^\s()<>]|\([^\s()]*\))*)>?(?: \"[^\"]*\")?\)")
_ABSOLUTE = re.compile(r"(?:https?:|ftp:)?//|javascript:|mailto:|tel:", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|br|em|strong|span|div|img|[uo]l|li|t[rdh]|table|h\d)\b"
    r"(?:[^<>]{0,300}?href=[\"']([^\"'<>]*))?[^<>]{0,300}>"
)
_PLAIN_MARKS = str.maketrans("’‐‒−", "'---") | str.maketrans(
    dict.fromkeys("✓✔✅☑", " yes ") | dict.fromkeys("✗✘❌✖", " no ")
)
_MARKUP = re.compile(r"\*+|`+|\b__?|__?\b|!?\[|\]|\\(?=\W)|<(?=https?:)")


@dataclass(eq=False, slots=True)
class Statement:
    """What is worked out from its text is worked out when first asked for. Most statements are just kept."""

    item: TitledItem
    position: int
    written: str
    """As it stands in the Markdown."""
    filled: str
    """With the policy numbers written in."""
    role: Role
    """A label is a title, a heading, a question or a table's header."""
    heading: str
    lead_in: str = ""
    """What it completes: the line above its list, the opening of its list item, or its table's header."""
    procedure: int | None = None
    """If it is in a numbered step: the same for all the steps of that list."""
    step: int = 0
    cells: tuple[Cell, ...] = ()
    _text: str | None = field(default=None, repr=False)
    _key: str | None = field(default=None, repr=False)
    _topic: frozenset[str] | None = field(default=None, repr=False)
    _tokens: tuple[Token, ...] | None = field(default=None, repr=False)

    @property
    def states_something(self) -> bool:
        return self.role in ("sentence", "row")

    @property
    def text(self) -> str:
        """For a person to read."""
        if self._text is None:
            cells = (": ".join(filter(None, map(readable, cell))) for cell in self.cells if cell[1])
            self._text = "; ".join(cells) or readable(self.filled)
        return self._text

    @property
    def key(self) -> str:
        """Equal for statements that differ only in their layout."""
        if self._key is None:
            parts = sorted(f"{header}: {text}" for header, text in self.cells) or [self.filled]
            text = spoken(" | ".join(parts))
            addresses = (
                sorted(emails(text) | links(text)) if "." in text[:-1] else []
            )  # their punctuation counts
            self._key = " ".join([wording(f"· {text}"), *addresses])  # and a leading ">" is no quotation
        return self._key

    @property
    def topic(self) -> frozenset[str]:
        if self._topic is None:
            self._topic = frozenset(terms(_TARGET.sub("", self.filled)))
        return self._topic

    @property
    def spoken(self) -> str:
        """The text that its tokens are read from."""
        return spoken(" | ".join(text for _, text in self.cells) or self.filled)

    @property
    def tokens(self) -> tuple[Token, ...]:
        if self._tokens is None:
            local = (path for path in _TARGET.findall(self.filled) if not _ABSOLUTE.match(path))
            self._tokens = (
                *tokens(self.spoken),
                *(Token(OWN_SITE, "value", path, False, "host", True) for path in local),
            )
        return self._tokens

    @property
    def place(self) -> tuple[str, str]:
        return _wording(self.heading), _wording(self.lead_in)

    @property
    def completes(self) -> str:
        """The lead-in or the heading, if it ends in a colon."""
        above = self.lead_in or self.heading.rpartition(" › ")[2]
        return above if above.rstrip("*_").endswith((":", "：")) else ""

    @property
    def context(self) -> str:
        return f"{self.item.title}\n{self.heading}\n{self.lead_in and _TARGET.sub('', self.lead_in)}"


@lru_cache(1000)
def _wording(markdown: str) -> str:
    return wording(readable(markdown))


def spoken(markdown: str) -> str:
    return unicodedata.normalize("NFKC", readable(markdown)).translate(_PLAIN_MARKS)


def readable(markdown: str) -> str:
    """Without markup. A link to another site keeps its address, in brackets."""

    def address(match: re.Match[str]) -> str:
        target = match[1] or ""
        if not _ABSOLUTE.match(target) or match.string.endswith(target.partition(":")[2], 0, match.start()):
            return " " * match[0].startswith("<br")
        return f" ({re.sub('^//', 'https://', re.sub('^(?:mailto|tel):', '', target))}) "

    text = _TARGET.sub(address, markdown) if "](" in markdown else markdown
    text = _TAG.sub(address, text) if "<" in text else text
    return re.sub(r"(?<=\)) (?=[.,;:。，；])", "", " ".join(_MARKUP.sub("", text).split()))
