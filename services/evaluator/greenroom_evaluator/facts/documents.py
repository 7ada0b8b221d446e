"""Markdown as statements. It is read line by line, as leniently as people indent it."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

from greenroom_contracts.values import TitledItem
from greenroom_evaluator.facts.statements import Role, Statement, readable
from greenroom_text.sentences import sentences
from greenroom_text.units import unit_in

LONGEST_STATEMENT = 600
LONGEST_CONTEXT = 300
_WORDS_A_PIECE = 20  # on average, where a text has no full stops

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_NUMBERING = (
    r"\d{1,3}[.)](?=\s)|\d{1,3}[、．.](?=[^\d\s])|[（(]\d{1,2}[)）]"
    r"|\**(?i:step|part) \d{1,3}\b[.:)]\**|(?:第[\d一二三四五六七八九十]{1,3}步|步骤 ?\d{1,3})[：:，、.]"
)
_MARKER = re.compile(rf"(?:[-*+•]\s+)?(?P<number>{_NUMBERING})\s*|[-*+•]\s+")
_QUOTATION = re.compile(r"^(?:\s*>(?! ?=? ?[-$€£¥]?\d))+ ?")
_RULE = re.compile(r"[-=_*:| ]+|(?:```|~~~)\w*")
_WRAPPED = re.compile(r"\n(?<=[\w,]\n)[ \t]*(?=[a-z]{2})")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_LINKS_ALONE = re.compile(r"(?:[\W_]{0,5}?\[[^\[\]]*\]\([^()\s]*\))+[\W_]*")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_.!。！]{1,60}\1:?")
_BARE_NUMBER = re.compile(r"[*_<>≤≥ -]*\d[\d.,–~ -]*[*_]*")
_WORD = re.compile(r"[!-~]{1,40}\s*|.", re.DOTALL)


@dataclass(eq=False)
class Document:
    """An entry, a skill or a policy number. One that a version lacks has no body."""

    item: TitledItem
    body: str = ""
    fill: Callable[[str], str] = str

    @cached_property
    def statements(self) -> list[Statement]:
        return _Reader(self).read() if self.body else []

    @cached_property
    def topic(self) -> frozenset[str]:
        return frozenset().union(*(each.topic for each in self.statements[1:]))


@dataclass
class _List:
    indent: int
    lead_in: str
    start: int
    steps: int = 0
    opening: str = ""
    """Of its latest item."""


@dataclass
class _Reader:
    document: Document
    found: list[Statement] = field(default_factory=list)
    headings: dict[int, str] = field(default_factory=dict)
    heading: str = ""
    lead_in: str = ""
    lists: list[_List] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)

    def read(self) -> list[Statement]:
        self._add(self.document.item.title, "label")
        text = _WRAPPED.sub(" ", self.document.body.replace("\r\n", "\n"))
        lines = [_QUOTATION.sub("", line).expandtabs(4).rstrip() for line in text.splitlines()]
        for line, below in zip_longest(lines, lines[1:], fillvalue=""):
            text = line.lstrip()
            if not text or _RULE.fullmatch(text):
                self.headers = self.headers if text else []
            elif heading := _HEADING.match(text):
                self._heading(len(heading[1]), heading[2])
            elif "|" in text and (self.headers or ("|" in below and _RULE.fullmatch(below))):
                self._row(text)
            elif below.startswith("===") and len(text) < LONGEST_CONTEXT:
                self._heading(1, text)
            else:
                self._line(len(line) - len(text), text)
        return self.found

    def _heading(self, level: int, text: str) -> None:
        text = text[marker.end() :] if (marker := _MARKER.match(text)) else text
        self.headings = {above: each for above, each in self.headings.items() if above < level}
        self.headings[level] = readable(self.document.fill(text[:LONGEST_CONTEXT]))
        self.heading = " › ".join(self.headings.values())
        self.lists, self.headers, self.lead_in = [], [], ""
        for piece in _pieces(text):
            self._add(piece, "sentence" if piece.endswith((".", "。")) else "label")

    def _row(self, text: str) -> None:
        cells = [cell.strip() for cell in _CELL_BORDER.split(text.strip("|"))]
        if len(text) > 2 * LONGEST_STATEMENT:
            for piece in (piece for cell in cells for each in sentences(cell) for piece in _pieces(each)):
                self._add(piece, "sentence", lead_in=cells[0][:LONGEST_CONTEXT])
        elif self.headers:
            pairs = zip_longest(self.headers[: len(cells)], map(self.document.fill, cells), fillvalue="")
            filled = tuple((header, _with_unit(cell, header, cells[0])) for header, cell in pairs)
            self._add(text, "row", lead_in=" | ".join(sorted(self.headers)), cells=filled)
        else:
            self._add(text, "label", cells=tuple(("", self.document.fill(cell)) for cell in cells))
        self.headers = self.headers or [cell[:LONGEST_CONTEXT] for cell in cells]

    def _line(self, indent: int, text: str) -> None:
        marker = _MARKER.match(text)
        while self.lists and self.lists[-1].indent >= indent + bool(marker):
            self.lists.pop()
        if marker:
            text = text[marker.end() :]
            if not self.lists or self.lists[-1].indent < indent:
                self.lists.append(
                    _List(indent, self.lists[-1].opening if self.lists else self.lead_in, len(self.found))
                )
            self.lists[-1].opening = ""
            self.lists[-1].steps += bool(marker["number"])
        within = self.lists[-1] if self.lists else None
        numbered = next((each for each in reversed(self.lists) if each.steps), None)
        place = {"procedure": numbered.start, "step": numbered.steps} if numbered else {}
        for piece in [text] if _is_navigation(text) else _sentences(text):
            ending = piece.rstrip("*_")[-1:]
            role: Role = "label" if ending in "?？" or _BOLD_LINE.fullmatch(piece) else "sentence"
            role = "navigation" if _is_navigation(piece) else role
            self._add(piece, role, lead_in=(within.opening or within.lead_in) if within else "", **place)
            leads_in = role == "label" or ending in ":："
            if within:
                within.opening = piece[:LONGEST_CONTEXT] if leads_in or not within.opening else within.opening
            else:
                self.lead_in = piece[:LONGEST_CONTEXT] if leads_in else ""

    def _add(self, written: str, role: Role, **place: Any) -> None:
        filled = self.document.fill(written) if "{{" in written else written
        self.found.append(
            Statement(self.document.item, len(self.found), written, filled, role, self.heading, **place)
        )


def _with_unit(cell: str, *labels: str) -> str:
    """A bare number has the unit that its column or its row names."""
    unit = next(filter(None, map(unit_in, labels)), None) if _BARE_NUMBER.fullmatch(cell) else None
    return f"{cell.strip('*_')} {unit}" if unit else cell


def _is_navigation(text: str) -> bool:
    return "](" in text and len(text) <= LONGEST_STATEMENT and bool(_LINKS_ALONE.fullmatch(text))


def _sentences(line: str) -> list[str]:
    found: list[str] = []
    for sentence in sentences(line):
        if found and sentence[0] == "]" and len(found[-1]) < LONGEST_STATEMENT:  # a link's text held the stop
            sentence = found.pop() + sentence
        found += _pieces(sentence) if len(sentence) > LONGEST_STATEMENT else [sentence]
    return found


def _pieces(sentence: str) -> Iterator[str]:
    """The words themselves choose the cuts, so an edit of a very long sentence moves only those near it."""
    start = 0
    if len(sentence) > LONGEST_STATEMENT:
        for word in _WORD.finditer(sentence):
            end = word.end()
            chosen = (
                not zlib.crc32(sentence[max(0, end - 16) : end].encode(errors="replace")) % _WORDS_A_PIECE
            )
            if end - start > (
                LONGEST_STATEMENT // 4 if chosen or word[0].strip()[-1:] in "；;" else LONGEST_STATEMENT
            ):
                yield sentence[start:end].strip()
                start = end
    if rest := sentence[start:].strip():
        yield rest
