"""Facts and conflicts, as rows of a report."""

from collections.abc import Mapping

from greenroom_contracts.config.fact_wording import confirmation_line, described, place_of
from greenroom_contracts.config.facts import Fact
from greenroom_contracts.config.verdicts import Verdict
from greenroom_contracts.plain_text import word_diff
from greenroom_evaluator.reports.sheet import Detail, Row, Status
from greenroom_evaluator.wording import counted, titled

RISKY, ORDINARY = "Facts to confirm one by one", "Facts to confirm"
ADVICE = {
    RISKY: "Each of these is often a mistake. If one is meant, add its line to the file of confirmations, "
    "or give its id to the option --confirm.",
    ORDINARY: "Customers would be told something else. Mend what is a mistake. Add the lines of the rest "
    "to the file of confirmations, or give their ids to the option --confirm.",
}


def fact_row(fact: Fact, verdict: Verdict) -> Row:
    status: Status
    if verdict.holds_for(fact):
        status, section = "failed", RISKY if fact.needs_own_confirmation else ORDINARY
    elif fact.confirmed:
        status, section = "passed", "Confirmed facts"
    else:
        status, section = "noted", "Facts that are not confirmed"
    asked = f" It was asked about {counted(fact.times_asked, 'time', 'times')}." if fact.times_asked else ""
    snippet = confirmation_line(fact) if status == "failed" else ""
    return Row(
        "Facts", place_of(fact), status, described(fact) + asked, _details(fact), section, fact.id, snippet
    )


def conflict_row(fact: Fact) -> Row:
    section = "Conflicts in the knowledge, which block nothing"
    return Row("Conflicts", place_of(fact), "noted", described(fact), _details(fact), section, fact.id)


def _details(fact: Fact) -> Mapping[str, Detail]:
    before, after = word_diff(fact.before, fact.after)
    texts = {"Was": before, "Now": after}
    if fact.other:
        texts = {"It says": after, f"But the {titled(fact.other)} says": before}
    unnamed = fact.item_count - 1 - len(fact.also_in)
    also_in = [*(each.title for each in fact.also_in), *([f"and {unnamed:,} more"] if unnamed else [])]
    details: dict[str, Detail | None] = {
        **texts,
        "Also in": ", ".join(also_in),
        "Judge": fact.note,
        "Confirmed by": fact.confirmed_by,
    }
    return {label: detail for label, detail in details.items() if detail}
