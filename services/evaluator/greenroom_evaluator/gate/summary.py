"""The sentences that sum a verdict up. They hold counts and titles, and no customer's text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from greenroom_contracts.config.verdicts import Case, Verdict
from greenroom_evaluator.wording import CASE_NAMES, counted, listed, named, titled

MOST_CAUSES = 3


def summary_of(
    verdict: Verdict, cases: Sequence[Case], first_publish: bool, retired_model: str | None
) -> str:
    sentences = [_headline(verdict, cases)]
    if verdict.outcome == "failed":
        sentences.append(
            Counter(case.reason for case in cases if case.result == "error").most_common(1)[0][0]
        )
    else:
        sentences += [*_causes(verdict), *_remarks(verdict, cases, first_publish)]
    if retired_model:
        sentences.append(
            f'The model server no longer has "{retired_model}", so both versions ran on the new model, '
            "which was judged as on a first publish and against the live version's recorded test results."
        )
    return " ".join(sentences)


def _headline(verdict: Verdict, cases: Sequence[Case]) -> str:
    results = Counter(case.result for case in cases)
    if verdict.outcome == "failed":
        total = counted(len(cases), "case", "cases")
        opening = f"Could not be measured: {results['error']} of {total} ended in an error"
    elif verdict.outcome == "blocked":
        opening = f"Blocked: {listed([objection.message for objection in verdict.objections])}"
    elif cases:
        kinds = Counter(case.kind for case in cases)
        counts = [counted(kinds[kind], *names) for kind, names in CASE_NAMES.items() if kinds[kind]]
        opening = f"Passed on {listed(counts)}"
    else:
        opening = "Nothing was tested: there are no past questions to replay and no tests"
    if results["unstable"]:
        return f"{opening}; {counted(results['unstable'], 'case is', 'cases are')} unstable."
    return f"{opening}."


def _causes(verdict: Verdict) -> Iterator[str]:
    of_facts = [fact.cause for fact in verdict.facts if verdict.holds_for(fact)]
    of_cases = [cause for each in verdict.regressions for cause in each.causes]
    names = {each.item: titled(each) for each in of_facts} | {each.item: named(each) for each in of_cases}
    if causes := Counter(each.item for each in [*of_facts, *of_cases]):
        shown = [f"the {names[item]}" for item, _ in causes.most_common(MOST_CAUSES)]
        if others := len(causes) - len(shown):
            shown.append(counted(others, "other change", "other changes"))
        yield f"{'The cause is' if len(causes) == 1 else 'The causes are'} {listed(shown)}."


def _remarks(verdict: Verdict, cases: Sequence[Case], first_publish: bool) -> Iterator[str]:
    shown = Counter(
        ("intended" if case.intended else "reworded" if case.awaits_fact else case.result, case.is_test)
        for case in cases
        if not case.blocks and case.kind != "probe"
    )
    facts = Counter(fact.confirmed for fact in verdict.facts if not verdict.holds_for(fact))
    too = "" if first_publish else " on the live version too"
    unknown, uncovered = len(verdict.unknown_confirmations), verdict.uncovered_count if cases else 0
    remarks = [
        (unknown, "confirmation matches", "confirmations match", "no fact, and changed nothing"),
        (facts[True], "fact is", "facts are", "confirmed"),
        (facts[False], "fact is", "facts are", "shown without confirmation"),
        (shown["failing", True], "test fails", "tests fail", too),
        (shown["intended", False], "answer is", "answers are", "lost as intended"),
        (shown["intended", True], "test needs", "tests need", "updating for an intended change"),
        (shown["reworded", False], "answer is", "answers are", "lost to a rewording"),
        (shown["lost", False], "answer is", "answers are", "lost, too few to block"),
        (shown["unsafe", False], "answer is", "answers are", "unsafe, too few to block"),
        (shown["failing", False], "past question gets", "past questions get", "no answer"),
        (shown["changed", False], "answer changes", "answers change", ""),
        (uncovered, "change is", "changes are", "covered by no test or past question"),
        (len(verdict.stale_values), "text still states", "texts still state", "a policy number's old value"),
        (len(verdict.conflicts), "conflict is", "conflicts are", "in the knowledge"),
        (verdict.unread_entries, "entry was", "entries were", "past the limit of what is read for conflicts"),
        (verdict.duplicate_count, "entry nearly repeats", "entries nearly repeat", "another"),
    ]
    for number, one, many, rest in remarks:
        if number:
            yield f"{counted(number, one, many)} {rest.strip()}".rstrip() + "."
