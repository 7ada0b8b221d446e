"""A passage split into excerpts: the sentences, list items and table rows that an answer can rest on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from greenroom_chat.messages.keywords import keywords_of
from greenroom_text.blocks import Block, blocks
from greenroom_text.sentences import sentences, wording

_PROSE_BYTES = 330
_LIST_BYTES = 900

_WRAPPED_LINE = re.compile(
    r"\n(?=[a-z(])|(?<=[,，、])\n|(?<=[^\n]{50}[^\n.!?:。！？：])\n(?![-*•]|\d+[.)、])"
)
_MARKERS = re.compile(r"^(?:(?:[-*+]|\d+[.)])(?:\s+|$))+")
_QUESTION = re.compile(r"[?？][*_]*$")
_LABEL = re.compile(r"^(?:> ?|\**(?:A|Answer|答|答案)\**[:：]\** *)", re.MULTILINE)
_REFERS_BACK = re.compile(
    r"(?:It|Its|They|This|That|These|Those|Otherwise|However|But|Then)\b|但|否则|因此|它"
)


@dataclass(frozen=True)
class Excerpt:
    text: str
    topic: str
    """The heading or question that it stands under."""
    quotation: str
    """The text with what a reader needs around it, from its own paragraph or list."""
    place: int
    """How far into its quotation it starts. Among equals the first is best, wherever its paragraph moves."""
    keywords: frozenset[str]
    keywords_around: frozenset[str]
    """Those of the whole quotation, and of the topic."""


@lru_cache(2000)
def excerpts(markdown: str) -> tuple[Excerpt, ...]:
    return tuple(
        Excerpt(
            text,
            topic,
            quotation,
            quotation.find(text),
            keywords_of(text),
            keywords_of(topic) | keywords_of(quotation),
        )
        for topic, text, quotation in _read(blocks(markdown))
    )


def _read(found: list[Block]) -> Iterator[tuple[str, str, str]]:
    heading = topic = lead_in = ""
    for block, after in zip(found, [*found[1:], None], strict=False):
        if block.kind == "heading":
            heading = topic = block.text
        elif block.kind != "paragraph":
            yield from ((topic, text, quotation) for text, quotation in _rows(block, lead_in))
        lead_in = ""
        if block.kind == "paragraph":
            said = _sentences(block.text)
            if said and after and after.kind in ("list", "table", "code") and _introduces(said[-1]):
                lead_in = said.pop()
            for run, question in _runs(said):
                yield from ((topic, text, _around(run, at)) for at, text in enumerate(run))
                topic = f"{heading} {question}".strip() if question else topic


def _introduces(sentence: str) -> bool:
    return not _QUESTION.search(sentence) and not sentence.rstrip("*_").endswith((".", "。", "!", "！"))


def _runs(said: list[str]) -> Iterator[tuple[list[str], str]]:
    """A question in an article answers nothing, but it says what the sentences after it are about."""
    run: list[str] = []
    for sentence in said:
        if _QUESTION.search(sentence):
            yield run, sentence
            run = []
        else:
            run.append(sentence)
    yield run, ""


def _sentences(paragraph: str) -> list[str]:
    """A sentence that ends inside emphasis, code or brackets runs on until they close."""
    lines = "\n".join(" ".join(line.split()) for line in _LABEL.sub("", paragraph).split("\n"))
    whole: list[str] = []
    for sentence in sentences(_WRAPPED_LINE.sub(" ", lines)):
        if whole and _is_open(whole[-1]) and _size(whole[-1]) < _LIST_BYTES:
            whole[-1] = _joined([whole[-1], sentence])
        else:
            whole.append(sentence)
    return whole


def _is_open(text: str) -> bool:
    brackets = sum(text.count(opening) - text.count(closing) for opening, closing in ("[]", "()", "（）"))
    return brackets > 0 or text.count("**") % 2 == 1 or text.count("`") % 2 == 1


def _around(run: Sequence[str], at: int) -> str:
    if _size(*run) <= _PROSE_BYTES:
        return _joined(run)
    start, end = at - 1 if at and _REFERS_BACK.match(run[at]) else at, at + 1
    while end < len(run) and (_size(*run[start : end + 1]) <= _PROSE_BYTES or _is_unfinished(run[start:end])):
        end += 1
    return _joined(run[start:end])


def _is_unfinished(said: Sequence[str]) -> bool:
    return _introduces(said[-1]) and _size(*said) < _PROSE_BYTES


def _rows(block: Block, lead_in: str) -> Iterator[tuple[str, str]]:
    """A list or table is quoted whole with its lead-in. Of a long one, only the item that answers."""
    lines = block.text.split("\n")
    head = f"{lines[0]}\n{lines[1]}\n" if block.kind == "table" else ""
    found = {"list": block.items, "table": lines[2:], "code": [block.text]}[block.kind]
    rows = [row for row in found if wording(_MARKERS.sub("", row))]
    lead = f"{lead_in}\n\n" if lead_in else ""
    if lead_in and rows:
        yield lead_in, lead + head + _first_that_fit(rows)
    for row in rows:
        if block.kind == "list" and _QUESTION.search(row) and not lead_in:
            continue
        if len(rows) == 1 and block.kind == "list" and not lead_in and "\n" not in row:
            yield from ((text, quotation) for _, text, quotation in _read(blocks(_without_marker(row))))
        elif _size(block.text) <= (
            _LIST_BYTES if lead_in or head or block.text[0].isdigit() else _PROSE_BYTES
        ):
            yield row, lead + block.text
        elif block.kind != "list":
            yield row, lead + head + row
        else:
            inside = list(_read(blocks(_without_marker(row))))
            fits = _size(row) <= _LIST_BYTES / 2
            for _, text, quotation in inside:
                yield text, lead + row if fits and lead_in else _without_marker(row) if fits else quotation


def _without_marker(item: str) -> str:
    first, *rest = item.split("\n")
    text = _MARKERS.sub("", first)
    return "\n".join([text, *(line.removeprefix(" " * (len(first) - len(text))) for line in rest)])


def _first_that_fit(rows: Sequence[str]) -> str:
    count = max(1, sum(_size(*rows[: at + 1]) <= _LIST_BYTES for at in range(min(len(rows), 30))))
    return "\n".join(rows[:count]) + ("\n\n…" if count < len(rows) else "")


def _joined(said: Sequence[str]) -> str:
    gaps = ("" if each[-1] in "。！？" else "\n" if each[-1].isalnum() else " " for each in said)
    return "".join(each + gap for each, gap in zip(said, gaps, strict=True)).rstrip()


def _size(*texts: str) -> int:
    return sum(len(text.encode(errors="replace")) for text in texts)
