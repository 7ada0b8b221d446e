"""Which sentences a change takes out of a text. Spacing, markup and order are not content."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from greenroom_chassis.language.sentences import sentences, wording
from greenroom_contracts.config.configurations import Configuration, policy_keys
from greenroom_contracts.values import Item

SHORTEST_PART = 60  # characters; a shorter piece may stand inside another sentence by chance


@dataclass(frozen=True)
class Removal:
    """A sentence that the candidate no longer has in its place, with the change behind that."""

    sentence: str
    by: Item
    moved: bool = False
    """Another entry now has it, as after a split or a merge."""


def wordings(text: str) -> set[str]:
    return set(map(wording, sentences(text)))


def removals(
    item: Item, before: str, after: str, live: Configuration, candidate: Configuration
) -> list[Removal]:
    """The texts come with their placeholders, so that a policy number's change is laid at its own door."""
    kept, kept_as_written = wordings(candidate.fill(after)), wordings(after)
    found = []
    for written in sentences(before):
        if wording(sentence := live.fill(written)) in kept:
            continue
        keys = policy_keys(written) if wording(written) in kept_as_written else set()
        moved = sorted(key for key in keys if live.policy_values.get(key) != candidate.policy_values.get(key))
        found += [Removal(sentence, by) for by in [Item(kind="policy", id=key) for key in moved] or [item]]
    return found


def within(passage: str, removed: Sequence[Removal]) -> list[Removal]:
    """Those that the passage shows. It may show only a part of a very long sentence."""
    whole, parts = f" {wording(passage)} ", wordings(passage)
    return [each for each in removed if _overlaps(f" {wording(each.sentence)} ", whole, parts)]


def _overlaps(sentence: str, passage: str, parts: Collection[str]) -> bool:
    return sentence in passage or any(f" {part} " in sentence for part in parts if len(part) > SHORTEST_PART)
