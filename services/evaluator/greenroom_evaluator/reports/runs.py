"""A run as a file."""

from typing import Literal

from pydantic_core import to_json

from greenroom_contracts.evaluator.results import Result
from greenroom_contracts.evaluator.runs import Run
from greenroom_contracts.values import File
from greenroom_evaluator.reports import Row, Sheet, render
from greenroom_evaluator.suites.checks import actions_called, what_happened
from greenroom_evaluator.suites.storage import NOUNS


def report(run: Run, results: list[Result], form: Literal["json", "junit", "markdown"]) -> File:
    if form == "json":
        content = to_json(dict(run) | {"results": results}, indent=2)
        return File(name=f"{run.id}.json", media_type="application/json", content=content)
    title = f"Tests on {f'version {run.version}' if run.version else 'the draft'}"
    return render(Sheet(title, run.summary, list(map(_row, results)), {"Left out": run.notes}), form, run.id)


def _row(result: Result) -> Row:
    details = {"Id": result.test_id}
    for number, turn in enumerate(result.turns, 1):
        label = f" {number}" if result.kind == "scenario" else ""
        details[f"Visitor{label}"] = turn.message
        if reply := turn.reply:
            details[f"Reply{label}"] = reply.text
            details[f"Outcome{label}"] = what_happened(reply)
            details[f"Sources{label}"] = ", ".join(dict.fromkeys(source.entry_id for source in reply.sources))
            details[f"Actions{label}"] = ", ".join(actions_called(reply))
    return Row(
        group=f"{NOUNS[result.kind].capitalize()}s",
        name=result.title,
        status="error" if result.status == "pending" else result.status,
        message=result.reason,
        details={label: text for label, text in details.items() if text},
    )
