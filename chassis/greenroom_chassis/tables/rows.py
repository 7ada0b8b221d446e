"""From a grid of cells to rows by column name."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import ValidationError

from greenroom_contracts.errors import Invalid

T = TypeVar("T")
Columns = Mapping[str, Sequence[str]]  # each column's name, and its other headings, the preferred first
Line = tuple[int, list[str]]  # a row's number, as a spreadsheet shows it, and its cells

HEADER_WITHIN = 20


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    values: dict[str, Any]  # by column name, without the empty; text, except from JSON Lines


@dataclass(frozen=True, slots=True)
class BadRow:
    place: str
    reason: str

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


@dataclass
class Table:
    rows: list[Row] = field(default_factory=list)
    bad: list[BadRow] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)  # the headings of other columns that hold something
    remarks: list[str] = field(default_factory=list)  # the names of sheets that were taken for notes

    def build(self, make: Callable[[dict[str, Any]], T]) -> list[tuple[str, T]]:
        """Each row's place and value. A row that `make` refuses joins the bad ones."""
        built = []
        for row in self.rows:
            try:
                built.append((row.place, make(row.values)))
            except ValidationError as error:
                self.bad.append(BadRow(row.place, Invalid.because(error).detail))
            except (ValueError, Invalid) as error:
                self.bad.append(BadRow(row.place, str(error)))
        return built


@dataclass(frozen=True)
class Layout:
    """The columns that a reader wants."""

    columns: Columns
    required: Collection[str]

    def locate(self, headings: Iterable[str]) -> dict[str, int]:
        """Where each column stands among these headings."""
        plain = [_plain(heading) for heading in headings]
        return {
            name: plain.index(heading)
            for name, aliases in self.columns.items()
            if (heading := next((each for each in map(_plain, [name, *aliases]) if each in plain), None))
        }

    def header(self, lines: Sequence[Line]) -> tuple[int, dict[str, int]]:
        """The line that names most columns, since a title may stand above it. No columns: there is none."""
        located = enumerate(self.locate(cells) for _, cells in lines[:HEADER_WITHIN])
        complete = [(at, found) for at, found in located if found.keys() >= set(self.required)]
        return max(complete, key=lambda each: len(each[1]), default=(0, {}))

    def add_grid(self, table: Table, lines: Sequence[Line], sheet: str = "") -> None:
        at, positions = self.header(lines)
        if not positions:
            table.bad.append(BadRow(sheet or "the file", self._no_header(lines[0][1])))
            return
        header = lines[at][1]
        plain = [_plain(heading) for heading in header]
        if twice := [header[position] for position in positions.values() if plain.count(plain[position]) > 1]:
            table.bad.append(BadRow(sheet or "the file", f"two columns are headed {twice[0]!r}"))
            return
        for number, cells in lines[at + 1 :]:
            place = f"{sheet}, row {number}" if sheet else f"row {number}"
            if not sheet and any(cells[len(header) :]):
                table.bad.append(
                    BadRow(place, "it has more cells than the header: is a text missing its quotes?")
                )
            elif cells != header:
                self.add_row(table, place, positions, header, cells)

    def add_row(
        self,
        table: Table,
        place: str,
        positions: Mapping[str, int],
        header: Sequence[str],
        cells: Sequence[Any],
    ) -> None:
        filled = {heading for heading, cell in zip(header, cells, strict=False) if cell not in (None, "")}
        table.unread |= filled.difference(header[at] for at in positions.values())
        values = {name: cells[at] for name, at in positions.items() if at < len(cells)}
        values = {name: value for name, value in values.items() if value not in (None, "")}
        if missing := [name for name in self.required if name not in values]:
            table.bad.append(BadRow(place, f"it has no {' and no '.join(missing)}"))
        else:
            table.rows.append(Row(place, values))

    def _no_header(self, first: Sequence[str]) -> str:
        needed = self.required or self.columns
        wanted = " and ".join(f"{name} (or {', '.join(self.columns[name][:4])})" for name in needed)
        start = " | ".join(first)[:80]
        return f"no header row names {wanted.replace(' (or )', '')}; the first row is {start!r}"


@lru_cache(maxsize=4096)
def _plain(heading: str) -> str:
    """Without letter case, spacing, punctuation or a remark in brackets."""
    return re.sub(r"\([^()]*\)|[\W_]", "", unicodedata.normalize("NFKC", heading[:100]).casefold())
