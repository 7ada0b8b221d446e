"""A verdict and its cases, laid out as a report."""

from greenroom_contracts.config.changes import Change
from greenroom_contracts.config.verdicts import Answer, Case, Record
from greenroom_contracts.evaluator.reports import Report, ReportFormat
from greenroom_contracts.values import File
from greenroom_evaluator.reports import Row, Sheet, Status, render
from greenroom_evaluator.reports.facts import ADVICE, conflict_row, fact_row
from greenroom_evaluator.wording import CASE_NAMES, named, titled


def report_file(report: Report, form: ReportFormat, name: str) -> File:
    if form == "json":
        content = report.model_dump_json(indent=2).encode()
        return File(name=f"{name}.json", media_type="application/json", content=content)
    return render(_sheet(report), form, name)


def _sheet(report: Report) -> Sheet:
    verdict = report.verdict
    rows = [*(fact_row(fact, verdict) for fact in verdict.facts), *map(_row, report.cases)]
    if verdict.outcome == "failed" and not rows:
        rows = [Row("Gate", "The evaluation", "error", verdict.summary)]
    rows += map(conflict_row, verdict.other_conflicts)
    duplicates = [
        f"The {titled(each.entry)} ({each.entry.id}) and the {titled(each.other)} ({each.other.id})"
        for each in verdict.duplicates
    ]
    uncovered = list(map(_change, verdict.uncovered))
    lists = {
        "Confirmations that match no fact": verdict.unknown_confirmations,
        "Near-duplicates": _first_of(duplicates, verdict.duplicate_count),
        "Text that still states an old value": [
            f'{each.policy}, in "{each.title or each.item.id}": {each.excerpt}'
            for each in verdict.stale_values
        ],
        "Changes that no test or past question covers": _first_of(uncovered, verdict.uncovered_count),
        "What ran": _record(verdict.record) if verdict.record else [],
    }
    return Sheet(report.title, verdict.summary, rows, lists, ADVICE)


def _first_of(lines: list[str], total: int) -> list[str]:
    return [*lines, f"and {total - len(lines):,} more"] if total > len(lines) else lines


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
    result = "Only a hint" if case.is_hint else case.result.capitalize()
    message = f"{result}{', as intended' if case.intended else ''}. {case.reason}".strip()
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
