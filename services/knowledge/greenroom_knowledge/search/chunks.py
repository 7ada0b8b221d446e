"""An entry in pieces small enough to embed. They follow its headings, and keep lists and tables whole."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from greenroom_text.blocks import Block, blocks

PROSE_SIZE = 700
WHOLE_SIZE = 2400
"""A list, table or piece of code that is larger still is cut between its items, rows or lines."""

_LONGEST_HEADING = 300
_CUTS = [re.compile(cut) for cut in (r"(?<=[.!?]\s)|(?<=[。！？])(?![”’」）])", r"(?<=\n)", r"(?<=[\s，；])")]


@dataclass(frozen=True, slots=True)
class Chunk:
    title: str
    heading: str
    """The headings above it, outermost first."""
    text: str

    @property
    def searchable(self) -> str:
        """What is embedded and matched."""
        return "\n".join(part for part in (self.title, self.heading, self.text) if part)


def split(title: str, body: str) -> list[Chunk]:
    """At least one chunk. Sizes are in UTF-8 bytes: a Chinese character says as much as several letters."""
    title = " ".join(title.split())
    chunks = [
        Chunk(title, heading, text)
        for heading, section in _sections(title, blocks(body))
        for text in _pack(_pieces(section), PROSE_SIZE, "\n\n")
    ]
    return chunks or [Chunk(title, "", body.strip()[:WHOLE_SIZE])]


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _sections(title: str, found: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    above: list[Block] = []
    section: list[Block] = []
    for block in [*found, Block("heading", "")]:
        if block.kind != "heading":
            section.append(block)
            continue
        if not section and above and above[-1].level >= block.level:
            section = [Block("paragraph", above.pop().text)]  # a heading with nothing under it is text
        if section:
            yield " › ".join(each.text[:_LONGEST_HEADING] for each in above if each.text != title), section
        above, section = [*(each for each in above if each.level < block.level), block], []


def _pieces(section: list[Block]) -> list[str]:
    pieces: list[str] = []
    for before, block in zip([None, *section], section, strict=False):
        if block.kind == "paragraph":
            pieces += _cut(block.text, PROSE_SIZE)
        else:
            lead_in = f"{pieces.pop()}\n\n" if before and before.kind == "paragraph" else ""
            pieces += [lead_in + part for part in _parts(block)]
    return pieces


def _parts(block: Block) -> list[str]:
    if size(block.text) <= WHOLE_SIZE:
        return [block.text]
    lines = block.text.split("\n")
    if block.kind == "list":
        head, rows, foot = "", list(block.items), ""
    elif block.kind == "table":
        head, rows, foot = f"{lines[0]}\n{lines[1]}\n", lines[2:], ""
    else:
        head, rows, foot = f"{lines[0]}\n", lines[1:], "\n" + lines[0][:3]
        rows = rows[:-1] if rows and rows[-1].strip().startswith(lines[0][:3]) else rows
    if size(head) > PROSE_SIZE:
        head, rows, foot = "", lines, ""
    fitting = (part for row in rows for part in _cut(row, WHOLE_SIZE))
    return [head + part + foot for part in _pack(fitting, PROSE_SIZE, "\n")]


def _cut(text: str, limit: int, depth: int = 0) -> list[str]:
    """Between sentences if that will do, else between lines, else between words."""
    if size(text) <= limit:
        return [text]
    if depth == len(_CUTS):
        return [text[at : at + limit // 4] for at in range(0, len(text), limit // 4)]
    parts = (part for each in _CUTS[depth].split(text) for part in _cut(each, limit, depth + 1))
    return [part if depth else part.strip() for part in _pack(parts, limit, "")]


def _pack(parts: Iterable[str], limit: int, joint: str) -> Iterator[str]:
    held: list[str] = []
    filled = 0
    for part in parts:
        if held and filled + size(part) > limit:
            yield joint.join(held)
            held, filled = [], 0
        held.append(part)
        filled += size(part) + len(joint)
    if held:
        yield joint.join(held)
