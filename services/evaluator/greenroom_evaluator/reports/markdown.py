"""A sheet as Markdown. Rows that passed are only counted."""

import re
from collections.abc import Iterator

from greenroom_evaluator.reports.sheet import Sheet, Status

_HEADINGS: dict[Status, str] = {
    "failed": "Failed",
    "error": "Not measured",
    "noted": "Worth a look",
    "passed": "Passed",
}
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
    for status, heading in _HEADINGS.items():
        if status != "passed" and (rows := [row for row in sheet.rows if row.status == status]):
            yield f"## {heading}"
            for row in rows:
                yield f"### {_text(row.name)}"
                yield _text(f"{row.group}. {row.message}")
                if row.details:
                    yield "\n".join(
                        f"- **{_text(label)}:** {_text(text)}" for label, text in row.details.items()
                    )
    for heading, lines in sheet.lists.items():
        if lines:
            yield f"## {_text(heading)}"
            yield "\n".join(f"- {_text(line)}" for line in lines)


def _counts(sheet: Sheet) -> str:
    table = [["", *_HEADINGS.values()], ["---", *["--:"] * len(_HEADINGS)]]
    for group in dict.fromkeys(row.group for row in sheet.rows):
        statuses = [row.status for row in sheet.rows if row.group == group]
        table.append([_text(group), *(str(statuses.count(status)) for status in _HEADINGS)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in table)


def _text(text: str) -> str:
    """On one line, and never markup."""
    unlinked = _LINK_TRIGGER.sub("\\g<0>\u2060", " ".join(text.split()))
    return _MARKUP.sub(r"\\\g<0>", unlinked)
