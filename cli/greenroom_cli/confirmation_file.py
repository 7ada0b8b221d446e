"""Confirmations that live in git: a fact's id a line, with a comment that says what it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from greenroom_contracts.config.fact_wording import confirmation_line
from greenroom_contracts.config.facts import Fact
from greenroom_contracts.errors import Invalid
from greenroom_contracts.plain_text import clipped

HEADER = "# Each line confirms one fact: an exact change in what customers are told. See `greenroom facts`."

_LINE = re.compile(r"\s*(?:([0-9a-f]{8,64})\s*)?(?:#.*)?", re.IGNORECASE)
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")


@dataclass(frozen=True)
class ConfirmationFile:
    path: Path
    lines: Sequence[tuple[str, str]] = (("", HEADER),)
    """The id on each line, if any, and the line as it is written."""
    line_end: str = "\n"

    @classmethod
    def read(cls, path: Path) -> Self:
        from greenroom_chassis.tables import decode  # slow to import, and most publishes have no file

        content = path.read_bytes()
        try:
            text = decode(content) if content else ""
        except Invalid as error:
            raise Invalid(f"{path}: {error.detail}") from None
        written = re.split(r"\r\n?|\n", text.rstrip()) if text.strip() else [HEADER]
        lines = [(_id_on(line, f"{path}, line {number}"), line) for number, line in enumerate(written, 1)]
        return cls(path, lines, "\r\n" if "\r\n" in text else "\n")

    @property
    def ids(self) -> list[str]:
        return [fact_id for fact_id, _ in self.lines if fact_id]

    def write(self, add: Sequence[Fact], drop: set[str]) -> None:
        """The other lines stay as they are, so that people's comments last and the diff is small."""
        kept = [line for fact_id, line in self.lines if fact_id not in drop]
        content = "".join(f"{line}\n" for line in [*kept, *map(confirmation_line, add)])
        self.path.write_text(content, encoding="utf-8", newline=self.line_end)


def _id_on(line: str, where: str) -> str:
    if found := _LINE.fullmatch(line):
        return (found[1] or "").lower()
    if line.startswith(_CONFLICT_MARKS):
        raise Invalid(f"{where}: a merge conflict is left here. Keep the lines of both sides.")
    raise Invalid(
        f'{where}: expected one id of a fact, then perhaps "# a comment", but found "{clipped(line, 60)}".'
    )
