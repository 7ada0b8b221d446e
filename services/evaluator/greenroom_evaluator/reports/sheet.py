"""What a report says, before it has a format. All of it is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

Status = Literal["failed", "error", "noted", "passed"]  # noted: worth a look, but fails nothing


@dataclass(frozen=True)
class Row:
    group: str
    name: str
    status: Status
    message: str = ""
    details: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    title: str
    summary: str
    rows: Sequence[Row]
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Further sections by heading. An empty one is left out."""
