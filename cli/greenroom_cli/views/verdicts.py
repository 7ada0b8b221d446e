"""A verdict, as a support lead reads it: the sentence, each regression with its cause, then what to do."""

import shlex
from collections.abc import Iterable

from greenroom_cli.arguments import name_of
from greenroom_cli.terminal import Cell, Terminal, clipped, counted, text
from greenroom_contracts.config.releases import Release
from greenroom_contracts.config.verdicts import Answer, Finding, Record, Verdict
from greenroom_contracts.evaluator.checks import DraftCheck

COLOURS = {
    "published": "green",
    "passed": "green",
    "blocked": "red",
    "failed": "yellow",
    "evaluating": "blue",
}
KINDS = {
    "recent": "past question",
    "affected": "past question",
    "golden": "golden question",
    "answer_test": "answer test",
    "scenario": "scenario",
}
MOST_NOTICES = 5


def show_release(terminal: Terminal, release: Release) -> None:
    _show(terminal, f"Version {release.version}", release)
    if release.force:
        terminal.say(f"Forced by {release.force.actor}: {release.force.reason}", "yellow")
    for intent in release.intended:
        terminal.say(f"Intended, {name_of(intent)}: {intent.reason}", "yellow")
    if release.status == "blocked":
        _show_ways_on(terminal, release)


def show_check(terminal: Terminal, check: DraftCheck) -> None:
    _show(terminal, "Check", check)
    if check.status == "blocked":
        _show_ways_on(terminal, check)


def _show(terminal: Terminal, title: str, gated: Release | DraftCheck) -> None:
    terminal.say()
    terminal.say(f"{title}: {gated.status.upper()}", f"bold {COLOURS[gated.status]}")
    terminal.say(gated.summary)
    if gated.omitted:
        terminal.say(f"Left out, as they were not Ready: {', '.join(gated.omitted)}", "yellow")
    if verdict := gated.verdict:
        for finding in verdict.regressions:
            _show_finding(terminal, finding, "red")
        for finding in verdict.notices[:MOST_NOTICES]:
            _show_finding(terminal, finding, "yellow")
        terminal.say()
        if (more := len(verdict.notices) - MOST_NOTICES) > 0:
            terminal.say(
                f"{counted(more, 'more finding')} that do not block: save them with --report.", "dim"
            )
        _show_gaps(terminal, verdict)
        if verdict.record:
            terminal.say(_what_ran(verdict.record), "dim")


def _show_finding(terminal: Terminal, finding: Finding, colour: str) -> None:
    terminal.say()
    result = finding.result.capitalize() + (", as intended" if finding.intended else "")
    heading = text(f"{result}: ", f"bold {colour}") + text(clipped(finding.question, 300), "bold")
    terminal.say(heading + text(f"  ({KINDS[finding.kind]})", "dim"), indent=2)
    rows: list[tuple[str, Cell]] = [
        ("live", _answer(finding.live)),
        ("draft", _answer(finding.candidate)),
        ("why", finding.reason),
        *(
            ("cause", text(f"{c.action} {name_of(c)}, {clipped(c.title, 60)}", "bold"))
            for c in finding.causes
        ),
    ]
    terminal.rows(((text(label, "dim"), said) for label, said in rows if said), indent=4)


def _answer(answer: Answer | None) -> str:
    if answer is None:
        return ""
    if answer.stopped_text:
        return f"[stopped by the check] {clipped(answer.stopped_text, 400)}"
    outcome = "" if answer.outcome == "answered" else f"[{answer.outcome.replace('_', ' ')}] "
    return outcome + clipped(answer.text, 400)


def _show_gaps(terminal: Terminal, verdict: Verdict) -> None:
    for stale in verdict.stale_values:
        terminal.say(
            f"{name_of(stale.item)} still has the old value of {stale.policy}: {stale.excerpt}", "yellow"
        )
    if verdict.uncovered:
        named = ", ".join(map(name_of, verdict.uncovered[:MOST_NOTICES]))
        more = verdict.uncovered_count - MOST_NOTICES
        terminal.say(f"No test or past question covers {named}{f' and {more:,} more' if more > 0 else ''}.")


def _what_ran(record: Record) -> str:
    calls = f"{counted(record.calls_made, 'model call')}, {record.calls_reused:,} reused"
    facts = [
        f"{counted(sum(record.cases.values()), 'case')} in {record.seconds:.1f} s",
        f"responder {record.responder}, judge {record.judge}",
        calls if record.calls_made or record.calls_reused else "",
        f"cost {record.cost:.4f}" if record.cost else "",
    ]
    return "; ".join(filter(None, facts))


def _show_ways_on(terminal: Terminal, gated: Release | DraftCheck) -> None:
    """Before the first publish, an undo would delete the part. No intent excuses an unsafe answer."""
    regressions = gated.regressions if gated.base_version else []
    causes, excusable = _causes(regressions), _causes(each for each in regressions if each.result != "unsafe")
    ways = {}
    if causes:
        guard = f" --version {gated.version}" if isinstance(gated, Release) else ""
        ways["Take it back"] = f"undo {' '.join(causes)}{guard}"
    if excusable:
        ways["It is intended"] = f"publish --intended {' --intended '.join(excusable)} --reason WHY"
    if isinstance(gated, Release):
        ways["Publish anyway"] = f"force {gated.version} --reason WHY"
    terminal.say()
    for label, command in ways.items():
        terminal.say(text(f"{label + ':':16}") + text(f"greenroom {command}", "cyan"))


def _causes(findings: Iterable[Finding]) -> list[str]:
    return list(dict.fromkeys(shlex.quote(name_of(cause)) for each in findings for cause in each.causes))
