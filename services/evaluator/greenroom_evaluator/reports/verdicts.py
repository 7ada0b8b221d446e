"""A verdict and its cases, laid out as a report."""

from greenroom_contracts.config.changes import Change
from greenroom_contracts.config.fact_wording import described
from greenroom_contracts.config.facts import Fact
from greenroom_contracts.config.verdicts import Answer, Case, Record, Verdict
from greenroom_contracts.evaluator.reports import Report, ReportFormat
from greenroom_contracts.values import File
from greenroom_evaluator.reports import Row, Sheet, Status, render
from greenroom_evaluator.wording import CASE_NAMES, named, titled

HOW_TO_CONFIRM = (
    "Mend each fact that is a mistake. Confirm each that is meant: add its id to the file of confirmations, "
    "or give it to the option --confirm."
)


def report_file(report: Report, form: ReportFormat, name: str) -> File:
    if form == "json":
        content = report.model_dump_json(indent=2).encode()
        return File(name=f"{name}.json", media_type="application/json", content=content)
    return render(_sheet(report), form, name)


def _sheet(report: Report) -> Sheet:
    verdict = report.verdict
    rows = [*(_fact_row(fact, verdict) for fact in verdict.facts), *map(_row, report.cases)]
    if verdict.outcome == "failed" and not rows:
        rows = [Row("Gate", "The evaluation", "error", verdict.summary)]
    unlisted = verdict.uncovered_count - len(verdict.uncovered)
    lists = {
        "To go on": [HOW_TO_CONFIRM] if any(map(verdict.holds_for, verdict.facts)) else [],
        "Confirmations that match no fact": verdict.unknown_confirmations,
        "Conflicts in the knowledge": [
            f"The {titled(each.cause)}: {each.after} The {titled(each.other)}: {each.before}"
            for each in verdict.conflicts
            if each.other
        ],
        "Near-duplicates": [
            f"The {titled(each.entry)} and the {titled(each.other)}" for each in verdict.duplicates
        ],
        "Text that still states an old value": [
            f'{each.policy}, in "{each.title or each.item.id}": {each.excerpt}'
            for each in verdict.stale_values
        ],
        "Changes that no test or past question covers": [
            *map(_change, verdict.uncovered),
            *([f"and {unlisted:,} more"] if unlisted else []),
        ],
        "What ran": _record(verdict.record) if verdict.record else [],
    }
    return Sheet(report.title, verdict.summary, rows, lists)


def _fact_row(fact: Fact, verdict: Verdict) -> Row:
    others = fact.item_count - 1 - len(fact.also_in)
    details = {
        f"The {titled(fact.other)} says" if fact.other else "Before": fact.before,
        "Now": fact.after,
        "Also in": ", ".join(
            [*(each.title for each in fact.also_in), *([f"{others:,} more"] if others else [])]
        ),
        "Judge": fact.note,
        "Confirmed by": fact.confirmed_by,
        "Id": fact.id,
    }
    status: Status = "failed" if verdict.holds_for(fact) else "noted"
    name = " › ".join(filter(None, [fact.cause.title, fact.heading]))
    return Row(
        "Facts", name, status, described(fact), {label: text for label, text in details.items() if text}
    )


def _row(case: Case) -> Row:
    details = {
        "Cause": "; ".join(map(_change, case.causes)),
        "Live": _answer(case.live),
        "Candidate": _answer(case.candidate),
    }
    if runs := case.runs:
        details["Confirmed earlier" if case.standing else "Fresh runs"] = (
            f"the candidate failed {runs.candidate_failures} of {runs.each}, "
            f"the live version {runs.live_failures}"
        )
    message = f"{case.result.capitalize()}{', as intended' if case.intended else ''}. {case.reason}".strip()
    shown = {label: text for label, text in details.items() if text}
    return Row(CASE_NAMES[case.kind][1].capitalize(), case.question, _status(case), message, shown)


def _status(case: Case) -> Status:
    if case.blocks:
        return "failed"
    if case.result == "error":
        return "error"
    return "passed" if case.result == "held" else "noted"


def _answer(answer: Answer | None) -> str:
    return f"({answer.outcome.replace('_', ' ')}) {answer.text}" if answer else ""


def _change(change: Change) -> str:
    return f"{named(change)} ({change.id}){f', by {change.author}' if change.author else ''}"


def _record(record: Record) -> list[str]:
    return [
        f"Configuration {record.configuration}",
        f"Responder {record.responder}, judge {record.judge}",
        f"{record.calls_made:,} model calls made and {record.calls_reused:,} reused, "
        f"at a cost of {record.cost:.2f}, in {record.seconds:.1f} s",
    ]
