"""A sheet as Markdown. Rows that passed are only counted, unless they have a section."""

import re
from collections.abc import Iterator, Sequence

from greenroom_contracts.plain_text import escaped
from greenroom_evaluator.reports.sheet import Detail, Row, Sheet, Status, spans_of

MOST_ROWS = 100  # in a section: GitHub refuses a job summary of more than 1 MiB

_HEADINGS: dict[Status, str] = {
    "failed": "Failed",
    "error": "Not measured",
    "noted": "Worth a look",
    "passed": "Passed",
}
_ORDER: list[Status] = ["failed", "error", "passed", "noted"]
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#!]|^[-+=]|(?<=\d)[.)](?= |$)")
# A pull request turns these into mentions and links whatever is escaped. A word joiner stops it, unseen.
_LINK_TRIGGER = re.compile(r"@|:(?=//)|(?<=\bwww)\.|#(?=\d)", re.IGNORECASE)


def markdown(sheet: Sheet) -> str:
    return "\n\n".join(_blocks(sheet)) + "\n"


def _blocks(sheet: Sheet) -> Iterator[str]:
    yield f"# {_text(sheet.title)}"
    yield _text(sheet.summary)
    if sheet.rows:
        yield _counts(sheet)
    sections: dict[str, list[Row]] = {}
    for row in sorted(sheet.rows, key=lambda row: _ORDER.index(row.status)):
        if row.section or row.status != "passed":
            sections.setdefault(row.section or _HEADINGS[row.status], []).append(row)
    for heading, rows in sections.items():
        yield from _section(heading, sheet.advice.get(heading, ""), rows)
    for heading, lines in sheet.lists.items():
        if lines:
            yield f"## {_text(heading)}"
            yield "\n".join(f"- {_text(line)}" for line in lines)


def _section(heading: str, advice: str, rows: Sequence[Row]) -> Iterator[str]:
    yield f"## {_text(heading)}"
    if advice:
        yield _text(advice)
    for row in rows[:MOST_ROWS]:
        yield f"### {_text(row.name)}"
        yield _text(row.message if row.section else f"{row.group}. {row.message}")
        if row.details:
            yield "\n".join(f"- **{_text(label)}:** {_marked(said)}" for label, said in row.details.items())
        if row.snippet:
            yield _code(row.snippet)
    if more := rows[MOST_ROWS:]:
        yield f"And {len(more):,} more, which the JUnit and JSON reports list."


def _counts(sheet: Sheet) -> str:
    table = [["", *_HEADINGS.values()], ["---", *["--:"] * len(_HEADINGS)]]
    for group in dict.fromkeys(row.group for row in sheet.rows):
        statuses = [row.status for row in sheet.rows if row.group == group]
        table.append([_text(group), *(str(statuses.count(status)) for status in _HEADINGS)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in table)


def _code(line: str) -> str:
    line = " ".join(escaped(line).splitlines())
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", line))])
    return f"{fence}\n{line}\n{fence}"


def _marked(detail: Detail) -> str:
    """In HTML, since ** is not read as bold beside punctuation or in Chinese."""
    pieces = ((span.differs, _inline(span.text)) for span in spans_of(detail))
    return "".join(f"<b>{text}</b>" if differs else text for differs, text in pieces).strip()


def _text(text: str) -> str:
    return _inline(text.strip())


def _inline(text: str) -> str:
    """On one line, and never markup."""
    unlinked = _LINK_TRIGGER.sub("\\g<0>\u2060", escaped(re.sub(r"\s+", " ", text)))
    return _MARKUP.sub(r"\\\g<0>", unlinked)
