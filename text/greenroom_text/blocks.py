"""The top-level blocks of a Markdown text, each with its own source text."""

from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt

Kind = Literal["heading", "paragraph", "list", "table", "code"]

# Pasted text is often indented without being code, and nothing inside a block matters here.
_PARSER = MarkdownIt("commonmark").enable("table").disable(["code", "html_block", "reference", "inline"])
_KINDS: dict[str, Kind] = {
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "blockquote_open": "paragraph",
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "table_open": "table",
    "fence": "code",
}


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str
    level: int = 0
    """Of a heading, whose text comes without its marks."""
    items: tuple[str, ...] = ()
    """A list's items, each with its marker and whatever is nested in it."""


def blocks(markdown: str) -> list[Block]:
    lines = [line.rstrip() for line in markdown.replace("\r\n", "\n").replace("\r", "\n").split("\n")]
    tokens = _PARSER.parse("\n".join(lines))
    found: list[Block] = []
    items: list[str] = []
    for at in reversed(range(len(tokens))):  # backwards, so a list's items are known before the list
        token = tokens[at]
        if token.level > 1 or not token.map:
            continue
        text = "\n".join(lines[token.map[0] : token.map[1]]).strip()
        kind = _KINDS.get(token.type) if token.level == 0 else None
        if token.type == "list_item_open":
            items.append(text)
        elif kind == "heading":
            found.append(Block(kind, " ".join(tokens[at + 1].content.split()), level=int(token.tag[1])))
        elif kind:
            found.append(Block(kind, text, items=tuple(reversed(items))))
            items = []
    return [block for block in reversed(found) if block.text]
