"""What every reader of a whole document gives, and the readers of Markdown and plain text."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field

import yaml

from greenroom_chassis.tables import decode

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,10000}?)\n---[ \t]*(?:\n|$)", re.DOTALL)
_FIRST_HEADING = re.compile(r"#[ \t]+(\S.*)\n+|(\S.*)\n={3,}[ \t]*\n+")


@dataclass
class Prose:
    body: str
    title: str = ""
    id: str = ""
    url: str | None = None
    problems: list[str] = field(default_factory=list)


def titled(markdown: str, otherwise: str = "") -> Prose:
    """A top heading at the very start is the title."""
    text = markdown.strip()
    if heading := _FIRST_HEADING.match(text):
        return Prose(text[heading.end() :], (heading[1] or heading[2]).strip().removesuffix(" #"))
    return Prose(text, otherwise)


def read_text(content: bytes) -> Prose:
    return Prose(io.StringIO(decode(content), newline=None).read().strip())


def read_markdown(content: bytes) -> Prose:
    text = read_text(content).body
    facts: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        with suppress(yaml.YAMLError, RecursionError):  # then it was text between two rules
            if isinstance(loaded := yaml.load(front[1], yaml.BaseLoader), dict):
                facts = {name.lower(): value for name, value in loaded.items() if isinstance(value, str)}
                text = text[front.end() :]
    prose = titled(text)
    if facts.get("title", prose.title) != prose.title:
        prose = Prose(text.strip(), facts["title"])
    prose.id, prose.url = facts.get("id", ""), facts.get("source_url")
    return prose
