"""Reads CSV, xlsx and JSON Lines. It takes CPU time, so call it off the event loop."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime, time
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, TypeVar
from zipfile import ZipFile

from pydantic_core import from_json

from greenroom_chassis.tables.files import check_archive, decode
from greenroom_chassis.tables.rows import HEADER_WITHIN, BadRow, Columns, Layout, Line, Table
from greenroom_chassis.tables.writing import LIKE_A_FORMULA
from greenroom_contracts.errors import Invalid, Problem, TooLarge
from greenroom_contracts.values import MAX_FILE_BYTES, File

T = TypeVar("T")

MAX_ROWS = 200_000
MAX_COLUMNS = 500
BAD_ROWS_NAMED = 20
SEPARATORS = ",;\t|，"
_REMARKS = re.compile(
    r"notes?|read[ _-]?me( first)?|instructions|how to (use|fill).*|cover|about|info|.{0,4}说明|备注|封面",
    re.IGNORECASE,
)
_CODE_FENCE = re.compile(r"\s*```\w*[ \t]*\r?(\n.*)\n```\s*", re.DOTALL)

csv.field_size_limit(MAX_FILE_BYTES)


def read_table(file: File, columns: Columns, required: Collection[str]) -> Table:
    """The rows that hold the required columns, and those that do not. Raises if the file is unreadable."""
    read = _READERS.get(PurePosixPath(file.name).suffix.lower())
    if not read:
        raise Invalid(f"{file.name} is not a table: its name must end in .csv, .tsv, .xlsx or .jsonl.")
    table = read(file.content, Layout(columns, required)) if file.content else Table()
    if not table.rows and not table.bad:
        raise Invalid("The file has no rows.")
    return table


def parse_rows(
    file: File, columns: Columns, required: Collection[str], make: Callable[[dict[str, Any]], T]
) -> list[T]:
    """A value for every row, or a refusal that names the bad ones. `make` may raise ValueError."""
    table = read_table(file, columns, required)
    built = table.build(make)
    if named := table.bad[:BAD_ROWS_NAMED]:
        more = f"; and {len(table.bad) - len(named)} more" if len(table.bad) > len(named) else ""
        errors = [{"field": bad.place, "message": bad.reason} for bad in named]
        raise Invalid(f"Nothing was imported. {'; '.join(map(str, named))}{more}", errors=errors)
    return [value for _, value in built]


def _text_of(content: bytes) -> str:
    """Without the code fence around a table that was copied from a chat."""
    text = decode(content)
    return fenced[1] if (fenced := _CODE_FENCE.fullmatch(text)) else text


def _read_csv(content: bytes, layout: Layout) -> Table:
    text = _text_of(content)

    def columns_found(separator: str) -> int:
        top: list[Line] = []
        with suppress(Invalid):
            top.extend(islice(_csv_lines(text[:100_000], separator), HEADER_WITHIN))
        return len(layout.header(top)[1])

    table = Table()
    if lines := _limited(_csv_lines(text, max(SEPARATORS, key=columns_found))):
        if len(lines[layout.header(lines)[0]][1]) == 1:  # a plain list, whose commas belong to its text
            lines = _limited(_csv_lines(text, "\x1f"))
        layout.add_grid(table, lines)
    return table


def _csv_lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(texts := [_unguarded(cell.strip()) for cell in cells]):
                yield number, texts
    except csv.Error:
        raise Invalid(f"row {number + 1}: a quotation mark is not closed, or text follows it.") from None


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith("'") and LIKE_A_FORMULA.match(cell) else cell


def _read_xlsx(content: bytes, layout: Layout) -> Table:
    import openpyxl  # slow to import, and seldom needed

    table = Table()
    try:
        check_archive(ZipFile(io.BytesIO(content)))
        with closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as book:
            for sheet in book.worksheets:
                if lines := _limited(_sheet_lines(sheet), len(table.rows)):
                    if len(book.worksheets) > 1 and _holds_remarks(sheet.title, lines, layout):
                        table.remarks.append(sheet.title)
                    else:
                        layout.add_grid(table, lines, f"sheet {sheet.title!r}")
    except Problem:
        raise
    except Exception as error:  # a damaged workbook can raise anything
        raise Invalid("The workbook is damaged, protected by a password, or not an xlsx file.") from error
    return table


def _holds_remarks(name: str, lines: list[Line], layout: Layout) -> bool:
    """One known heading among others is no header: notes on the columns often have a "Description"."""
    at, known = layout.header(lines)
    return bool(_REMARKS.fullmatch(name.strip())) and len(known) < min(2, sum(map(bool, lines[at][1])))


def _sheet_lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    for number, cells in enumerate(islice(sheet.iter_rows(), 2**20), 1):
        if any(texts := [_shown(cell) for cell in cells[:MAX_COLUMNS]]):
            yield number, texts


def _shown(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool() as value:
            return str(value).lower()
        case int() | float() as number:
            return f"{number * 100:.15g}%" if "%" in cell.number_format else f"{number:.15g}"
        case datetime() as moment:
            return (moment.date() if moment.time() == time() else moment).isoformat()
        case value:
            return str(value).replace("_x000D_", "").strip()  # how Excel stores a carriage return


def _read_json_lines(content: bytes, layout: Layout) -> Table:
    table = Table()
    positions: dict[tuple[str, ...], dict[str, int]] = {}
    for place, record in _limited(_json_records(_text_of(content), layout)):
        if isinstance(record, dict):
            keys = tuple(record)
            positions[keys] = positions.get(keys) or layout.locate(keys)
            layout.add_row(table, place, positions[keys], keys, list(record.values()))
        else:
            table.bad.append(BadRow(place, "it is not a JSON object on one line"))
    return table


def _json_records(text: str, layout: Layout) -> Iterator[tuple[str, object]]:
    if isinstance(whole := _json_or_none(text), list | dict):
        records = whole if isinstance(whole, list) else _unwrapped(whole, layout)
        return ((f"item {number}", record) for number, record in enumerate(records, 1))
    lines = enumerate(io.StringIO(text, None), 1)
    return ((f"line {number}", _json_or_none(line)) for number, line in lines if line.strip())


def _unwrapped(record: dict[str, Any], layout: Layout) -> list[Any]:
    """An API's reply has its rows under one key: {"articles": [...], "count": 2}."""
    lists = [value for value in record.values() if isinstance(value, list)]
    is_row = layout.locate(record).keys() >= set(layout.required)
    return lists[0] if len(lists) == 1 and not is_row else [record]


def _json_or_none(text: str) -> object:
    try:
        return from_json(text)
    except ValueError:
        return None


def _limited(rows: Iterable[T], earlier: int = 0) -> list[T]:
    most = MAX_ROWS - earlier + HEADER_WITHIN
    taken = list(islice(rows, most + 1))
    if len(taken) > most:
        raise TooLarge(f"The file has more than {MAX_ROWS:,} rows. Split it.")
    return taken


_READERS = {
    **dict.fromkeys([".csv", ".tsv"], _read_csv),
    **dict.fromkeys([".xlsx", ".xlsm"], _read_xlsx),
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], _read_json_lines),
}
SUFFIXES = frozenset(_READERS)
