"""How facts read, on a terminal and in the reports."""

from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from greenroom_cli.confirmation_file import ConfirmationFile
from greenroom_cli.terminal import Terminal
from greenroom_cli.views.next_steps import Command
from greenroom_cli.views.verdicts import show_check
from greenroom_contracts.config.fact_wording import confirmation_line, in_one_line
from greenroom_contracts.config.facts import Duplicate, Fact, StaleValue
from greenroom_contracts.config.verdicts import Case, RuleViolation, Verdict
from greenroom_contracts.evaluator.checks import DraftCheck
from greenroom_contracts.evaluator.reports import Report
from greenroom_contracts.plain_text import CONTROL, word_diff
from greenroom_contracts.values import TitledItem
from greenroom_evaluator.reports.verdicts import report_file

RETURNS = TitledItem(kind="entry", id="360011787880", title="Returns")
FAQ = TitledItem(kind="entry", id="360011787881", title="FAQ")
ODD_TEXT = st.text(min_size=1) | st.text("`*_[]<>#!-1.&\\\n\r\x1b\u202e\u2028 a退", min_size=1)


def fact(before="Within 30 days.", after="Within 14 days.", **fields):
    usual = {"id": "0123456789ab", "kind": "changed", "difference": "value", "cause": RETURNS}
    return Fact(**usual | fields, before=before, after=after)


def blocked(*facts, **fields):
    objection = RuleViolation(rule="facts", message="")
    return Verdict(outcome="blocked", summary="Blocked.", objections=[objection], facts=facts, **fields)


def report(verdict, form, cases=()):
    return report_file(Report(title="Check", verdict=verdict, cases=cases), form, "check").content.decode()


def shown(verdict, capsys, scan=False):
    check = DraftCheck.model_construct(
        status="blocked", summary="Blocked.", omitted=[], base_version=1, verdict=verdict
    )
    show_check(Terminal(), check, Command("check"), scan=scan)
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("before", "after", "marked"),
    [
        ("It costs $19.50 a year.", "It costs $195.0 a year.", ["$19.50", "$195.0"]),
        ("For orders < $50.", "For orders > $50.", ["<", ">"]),
        ("You can return it.", "You can not return it.", ["not"]),
        ("签收后30天内可以退货。", "签收后3天内不可以退货。", ["30", "3", "不"]),
        ("Call us any time.", "Support is by e-mail only", []),
    ],
)
def test_the_differing_words_are_marked(before, after, marked):
    assert [span.text for side in word_diff(before, after) for span in side if span.differs] == marked


@given(ODD_TEXT, ODD_TEXT)
def test_marking_loses_no_text(before, after):
    joined = ["".join(span.text for span in side).strip() for side in word_diff(before, after)]
    assert joined == [before.strip(), after.strip()]


def test_one_line_shows_a_difference_that_comes_late():
    long = "Some words come first. " * 10 + "Send it back within {} days."
    assert in_one_line(fact(long.format(30), long.format(14))) == (
        'Returns: "…first. Send it back within 30 days." → "…first. Send it back within 14 days."'
    )


@given(ODD_TEXT)
@example("a\nffffffffffff ``` <img src=x> \x1b[2J \u202e")
def test_a_facts_text_stays_text(tmp_path_factory, text):
    odd = fact(f"Pay now {text} or later", f"Pay now {text} and later", heading=text, note=f"So {text}")
    plain = fact("Pay now a or later", "Pay now a and later", heading="a", note="So a")
    file = ConfirmationFile(tmp_path_factory.getbasetemp() / "confirmations.txt")
    file.write([odd], set())

    def elements(fact):
        tokens = MarkdownIt().parse(report(blocked(fact), "markdown"))
        inner = [each for token in tokens for each in token.children or [token]]
        return [each.type for each in inner if each.type != "text" and each.content not in ("<b>", "</b>")]

    assert elements(odd) == elements(plain)
    assert ConfirmationFile.read(file.path).ids == [odd.id]
    for written in (report(blocked(odd), "markdown"), report(blocked(odd), "junit"), confirmation_line(odd)):
        assert not CONTROL.search(written)


def test_a_report_spells_control_characters_out():
    cases = [Case(kind="recent", id="q", question="a\x1b[2J\u202eb", result="lost", position=0, blocks=True)]

    assert r"a\u001b[2J\u202eb" in MarkdownIt().render(report(blocked(), "markdown", cases))
    assert (
        fromstring(report(blocked(), "junit", cases)).find(".//testcase").get("name") == r"a\u001b[2J\u202eb"
    )


def test_a_reviewer_reads_the_risky_facts_first_and_can_copy_their_lines():
    slip = fact(after="Within 300 days.", id="aaaaaaaaaaaa", risk="implausible")
    verdict = blocked(slip, fact(), fact(id="bbbbbbbbbbbb", confirmed=True, confirmed_by="mei"))

    markdown, junit = report(verdict, "markdown"), fromstring(report(verdict, "junit"))

    headings = [line[3:] for line in markdown.splitlines() if line.startswith("## ")]
    assert headings == ["Facts to confirm one by one", "Facts to confirm", "Confirmed facts"]
    assert "Within <b>300</b> days." in markdown
    fences = [token.content for token in MarkdownIt().parse(markdown) if token.type == "fence"]
    assert fences == [f"{confirmation_line(each)}\n" for each in verdict.facts[:2]]
    assert (junit.get("failures"), len({case.get("name") for case in junit.iter("testcase")})) == ("2", 3)


def test_thousands_of_facts_make_a_short_summary_and_a_short_command(capsys):
    causes = (TitledItem.of(RETURNS, id=str(number)) for number in range(2000))
    verdict = blocked(*(fact(id=f"{cause.id:0>12}", cause=cause) for cause in causes))

    assert "And 1,900 more" in report(verdict, "markdown")
    assert fromstring(report(verdict, "junit")).get("failures") == "2000"
    said = shown(verdict, capsys)
    assert ("1,980 more facts" in said, said.endswith("greenroom check --confirm-all\n")) == (True, True)


def test_a_conflict_that_holds_is_not_also_listed_as_harmless(capsys):
    conflicts = [
        fact(id=letter * 12, kind="conflict", difference="contradiction", other=FAQ) for letter in "ab"
    ]
    verdict = blocked(*conflicts, conflicts=conflicts)

    said = shown(verdict, capsys, scan=True)

    assert "block nothing" not in said + report(verdict, "markdown")
    assert "greenroom check --confirm aaaaaaaaaaaa\nAdd, if right:  --confirm bbbbbbbbbbbb" in said


def test_what_does_not_block_is_shown_by_its_title(capsys):
    probe = Case(kind="probe", id="p", question="Wax?", result="failing", position=0, blocks=False)
    verdict = blocked(
        conflicts=[fact(kind="conflict", difference="contradiction", other=FAQ)] * 7,
        duplicates=[Duplicate(entry=RETURNS, other=FAQ)],
        duplicate_count=1,
        stale_values=[StaleValue(policy="days", item=FAQ.item, title="FAQ", excerpt="In 30 days.")],
        uncovered=[{**RETURNS.model_dump(), "action": "edited"}],
        uncovered_count=1,
        notices=[probe],
    )

    brief, scanned = shown(verdict, capsys), shown(verdict, capsys, scan=True)

    assert "and 2 more: `greenroom check --scan` lists them" in brief
    assert scanned.count('"FAQ" says: Within [-30-] days.') == 7
    for said in ('still in "FAQ"', 'covers "Returns"', "Only a hint", '"Returns" (360011787880) and "FAQ"'):
        assert said in scanned
    markdown = report(verdict, "markdown", [probe])
    assert all(said in markdown for said in ("Only a hint", 'But the entry "FAQ" says', "Near-duplicates"))
