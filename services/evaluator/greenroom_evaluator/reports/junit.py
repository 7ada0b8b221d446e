"""A sheet as JUnit XML: a suite for each group, a test case for each row."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from greenroom_contracts.plain_text import escaped
from greenroom_evaluator.reports.sheet import Row, Sheet, Status, spans_of

_OUTSIDE_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_ELEMENTS = {"failed": "failure", "error": "error", "noted": "skipped"}


def junit(sheet: Sheet) -> bytes:
    # A report with no test case at all would look like a broken upload, or like a pass.
    rows = sheet.rows or [Row(sheet.title, "Nothing was tested", "noted", sheet.summary)]
    root = Element("testsuites", _counts(rows), name=sheet.title)
    for group in dict.fromkeys(row.group for row in rows):
        members = [row for row in rows if row.group == group]
        SubElement(root, "testsuite", _counts(members), name=group).extend(
            _test_case(row, sheet.advice.get(row.section, "")) for row in members
        )
    sections = ("\n- ".join([f"{heading}:", *lines]) for heading, lines in sheet.lists.items() if lines)
    SubElement(root[0], "system-out").text = "\n\n".join([sheet.summary, *sections])
    indent(root)
    return _OUTSIDE_XML.sub("\ufffd", escaped(tostring(root, "unicode", xml_declaration=True))).encode()


def _test_case(row: Row, advice: str) -> Element:
    case = Element("testcase", classname=row.group, name=f"{row.name} ({row.id})" if row.id else row.name)
    texts = {label: "".join(span.text for span in spans_of(said)) for label, said in row.details.items()}
    lines = [f"{label}: {text}" for label, text in texts.items()]
    details = "\n".join(filter(None, [*lines, advice, row.snippet]))
    if row.status in _ELEMENTS:
        SubElement(case, _ELEMENTS[row.status], message=row.message).text = details
    elif details:
        SubElement(case, "system-out").text = details
    return case


def _counts(rows: Sequence[Row]) -> dict[str, str]:
    statuses = [row.status for row in rows]
    names: dict[str, Status] = {"failures": "failed", "errors": "error", "skipped": "noted"}
    return {"tests": str(len(rows))} | {name: str(statuses.count(status)) for name, status in names.items()}
