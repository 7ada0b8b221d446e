"""Facts, and what else can be said of an edit without a run."""

from collections.abc import Iterator, Sequence

from greenroom_cli.terminal import Cell, Terminal, counted, text
from greenroom_cli.views.changes import title_of, titles_of
from greenroom_contracts.config.fact_wording import described, in_one_line, place_of
from greenroom_contracts.config.facts import Fact
from greenroom_contracts.config.verdicts import EditReport
from greenroom_contracts.plain_text import clipped, word_diff
from greenroom_contracts.values import TitledItem

MOST_QUIET = 10


def show_facts(terminal: Terminal, facts: Sequence[Fact]) -> None:
    for fact in facts:
        terminal.labelled(_lines(terminal, fact))


def show_confirmed(terminal: Terminal, facts: Sequence[Fact], most: int | None = MOST_QUIET) -> None:
    confirmed = [fact for fact in facts if fact.confirmed]
    for fact in confirmed[:most]:
        terminal.paragraph(f"Confirmed by {fact.confirmed_by}: {in_one_line(fact)}", "dim")
    if more := len(confirmed) - len(confirmed[:most]):
        terminal.say(f"and {counted(more, 'more confirmed fact')}", "dim")


def show_loose_ends(terminal: Terminal, report: EditReport) -> None:
    if unknown := report.unknown_confirmations:
        terminal.paragraph(f"No fact has these ids, so they confirm nothing: {', '.join(unknown)}", "yellow")
    for stale in report.stale_values:
        where = title_of(TitledItem.of(stale.item, title=stale.title or stale.item.id))
        terminal.paragraph(f"The old value of {stale.policy} is still in {where}: {stale.excerpt}", "yellow")


def show_consistency(terminal: Terminal, found: EditReport, most: int | None) -> None:
    conflicts, duplicates = found.other_conflicts[:most], found.duplicates[:most]
    if conflicts:
        terminal.say("\nConflicts in the knowledge, which block nothing:", "bold")
        for conflict in conflicts:
            terminal.labelled(_lines(terminal, conflict, with_id=False))
    if duplicates:
        terminal.say("\nEntries that say nearly the same:", "bold")
        for pair in duplicates:  # their titles are often the same too
            both = (f"{title_of(each)} ({each.id})" for each in (pair.entry, pair.other))
            terminal.say(" and ".join(both), indent=2)
    if more := len(found.other_conflicts) - len(conflicts) + found.duplicate_count - len(duplicates):
        terminal.say(f"and {more:,} more{': `greenroom check --scan` lists them' if most else ''}", "dim")


def _lines(terminal: Terminal, fact: Fact, *, with_id: bool = True) -> Iterator[tuple[str, Cell]]:
    colour = "red" if fact.needs_own_confirmation and with_id else "yellow"
    heading = text(f"{clipped(place_of(fact), 120)}: ", "bold") + text(described(fact), f"bold {colour}")
    notes = [
        f"fact {fact.id}" if with_id else "",
        f"asked about {counted(fact.times_asked, 'time')}" if fact.times_asked else "",
    ]
    aside = ", ".join(filter(None, notes))
    yield "", ""
    yield "  ", heading + text(f"  ({aside})" if aside else "", "dim")

    before, after = word_diff(fact.before, fact.after)
    old = terminal.marked(before, "bold underline red", ("[-", "-]"))
    new = terminal.marked(after, "bold underline green", ("{+", "+}"))
    rows: list[tuple[str, Cell]] = [("was", old), ("now", new)]
    if fact.other:
        rows = [("says", new), ("but", text(f"{title_of(fact.other)} says: ", "bold") + old)]
    rows += [("also", titles_of(fact.also_in, fact.item_count - 1)), ("judge", fact.note)]
    yield from ((f"    {label:7}", said) for label, said in rows if said)
