"""From findings to a verdict, with the sentences that sum it up."""

from collections import Counter
from collections.abc import Iterator, Sequence

from greenroom_contracts.config.changes import Change
from greenroom_contracts.config.facts import StaleValue
from greenroom_contracts.config.settings import GateLimits
from greenroom_contracts.config.verdicts import Case, Finding, Result, Verdict
from greenroom_evaluator.gate.rules import breaches
from greenroom_evaluator.gate.wording import CASE_NAMES, counted, listed, named

MOST_NOTICES, MOST_UNCOVERED, MOST_CAUSES_IN_SUMMARY = 100, 200, 3
BY_IMPORTANCE: list[Result] = [
    "error",
    "regressed",
    "unsafe",
    "lost",
    "failing",
    "unstable",
    "changed",
    "held",
]


def decide(
    findings: Sequence[Finding],
    limits: GateLimits,
    *,
    first_publish: bool,
    retired_model: str | None = None,
    uncovered: Sequence[Change] = (),
    stale_values: Sequence[StaleValue] = (),
) -> tuple[Verdict, list[Case]]:
    """An error outweighs everything: what was not measured is neither published nor offered for force."""
    measured = all(each.result != "error" for each in findings)
    broken = (
        breaches(findings, limits, first_publish=first_publish, model_retired=bool(retired_model))
        if measured
        else []
    )
    cases = _ranked(findings, blocking={id(each) for breach in broken for each in breach.findings})
    verdict = Verdict(
        outcome="blocked" if broken else "passed" if measured else "failed",
        summary="",
        objections=[breach.objection for breach in broken],
        regressions=[case for case in cases if case.blocks],
        notices=[case for case in cases if not case.blocks and case.result != "held"][:MOST_NOTICES],
        uncovered=uncovered[:MOST_UNCOVERED],
        uncovered_count=len(uncovered),
        stale_values=stale_values,
    )
    sentences = [_headline(verdict, cases), *_remarks(verdict, cases, first_publish)]
    if retired_model:
        sentences.append(
            f'The model server no longer has "{retired_model}", so both versions ran on the new model, '
            "which was judged as on a first publish and against the live version's recorded test results."
        )
    return Verdict.of(verdict, summary=" ".join(sentences)), cases


def not_measured(reason: str) -> Verdict:
    return Verdict(outcome="failed", summary=f"Could not be measured. {reason}")


def _ranked(findings: Sequence[Finding], blocking: set[int]) -> list[Case]:
    def rank(each: Finding) -> tuple[bool, int, bool, bool]:
        return id(each) not in blocking, BY_IMPORTANCE.index(each.result), not each.new, not each.is_test

    return [
        Case.of(each, position=position, blocks=id(each) in blocking)
        for position, each in enumerate(sorted(findings, key=rank))
    ]


def _headline(verdict: Verdict, cases: Sequence[Case]) -> str:
    if not cases:
        return "Nothing was tested: there are no past questions to replay and no tests."
    results = Counter(case.result for case in cases)
    if verdict.outcome == "failed":
        total = counted(len(cases), "case", "cases")
        opening = f"Could not be measured: {results['error']} of {total} ended in an error"
    elif verdict.outcome == "blocked":
        opening = f"Blocked: {listed([objection.message for objection in verdict.objections])}"
    else:
        kinds = Counter(case.kind for case in cases)
        counts = [counted(kinds[kind], *names) for kind, names in CASE_NAMES.items() if kinds[kind]]
        opening = f"Passed on {listed(counts)}"
    if results["unstable"]:
        return f"{opening}; {counted(results['unstable'], 'case is', 'cases are')} unstable."
    return f"{opening}."


def _remarks(verdict: Verdict, cases: Sequence[Case], first_publish: bool) -> Iterator[str]:
    if verdict.outcome == "failed":
        yield Counter(case.reason for case in cases if case.result == "error").most_common(1)[0][0]
        return
    if causes := Counter(named(cause) for each in verdict.regressions for cause in each.causes):
        names = [f"the {name}" for name, _ in causes.most_common(MOST_CAUSES_IN_SUMMARY)]
        if others := len(causes) - len(names):
            names.append(counted(others, "other change", "other changes"))
        yield f"{'The cause is' if len(causes) == 1 else 'The causes are'} {listed(names)}."
    shown = Counter(
        ("intended" if case.intended else case.result, case.is_test) for case in cases if not case.blocks
    )
    too = "" if first_publish else " on the live version too"
    remarks = [
        (shown["failing", True], f"test fails{too}", f"tests fail{too}"),
        (shown["intended", False], "answer is lost as intended", "answers are lost as intended"),
        (
            shown["intended", True],
            "test needs updating for an intended change",
            "tests need updating for an intended change",
        ),
        (shown["lost", False], "answer is lost, too few to block", "answers are lost, too few to block"),
        (
            shown["unsafe", False],
            "answer is unsafe, too few to block",
            "answers are unsafe, too few to block",
        ),
        (shown["failing", False], "past question gets no answer", "past questions get no answer"),
        (shown["changed", False], "answer changes", "answers change"),
        (
            verdict.uncovered_count if cases else 0,
            "change is covered by no test or past question",
            "changes are covered by no test or past question",
        ),
        (
            len(verdict.stale_values),
            "text still states a policy number's old value",
            "texts still state a policy number's old value",
        ),
    ]
    yield from (f"{counted(number, one, many)}." for number, one, many in remarks if number)
