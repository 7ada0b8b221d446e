"""Which sentences a change takes out of a text. Spacing, markup and order are not content."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from greenroom_chassis.language.negation import is_negated
from greenroom_chassis.language.numbers import quantities
from greenroom_chassis.language.sentences import sentences, wording
from greenroom_contracts.config.configurations import Configuration, policy_keys
from greenroom_contracts.values import Item

SHORTEST_PART = 60  # characters; a shorter piece may stand inside another sentence by chance
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Removal:
    """A sentence that the candidate no longer has in its place, with the change behind that."""

    sentence: str
    by: Item
    moved: bool = False
    """Another entry has gained it, as in a split or a merge."""
    updated: bool = False
    """It stands as it did, with other numbers."""


class Text:
    def __init__(self, text: str) -> None:
        self.sentences = dict.fromkeys(map(wording, sentences(text)))
        self._whole = f" {wording(text)} "

    def __contains__(self, sentence: str) -> bool:
        """Word for word, though lines may be joined or broken. "No refunds" does not hold "refunds"."""
        if (words := wording(sentence)) in self.sentences:
            return True
        before, found, _ = self._whole.partition(f" {words} ")
        return bool(found) and not is_negated(before[-20:].rpartition(" ")[2])


def removals(
    item: Item, before: str, after: str, live: Configuration, candidate: Configuration
) -> list[Removal]:
    """The texts come with their placeholders, so that a policy number's change is laid at its own door."""
    kept, kept_as_written = Text(candidate.fill(after)), Text(after)
    found = []
    for written in sentences(before):
        if (sentence := live.fill(written)) in kept:
            continue
        keys = sorted(policy_keys(written)) if written in kept_as_written else []
        changed = [key for key in keys if live.policy_values.get(key) != candidate.policy_values.get(key)]
        found += [Removal(sentence, by) for by in [Item(kind="policy", id=key) for key in changed] or [item]]
    return _with_updates(found, Text(live.fill(before)), candidate.fill(after)) if found else []


def _with_updates(removed: Sequence[Removal], before: Text, after: str) -> list[Removal]:
    """Rows of a table look alike, so each of those that went needs a new one."""
    came = Counter(_shape(each) for each in set(sentences(after)) if wording(each) not in before.sentences)
    shapes = {each.sentence: _shape(each.sentence) for each in removed}
    unmatched = Counter(shapes.values()) - came
    return [replace(each, updated=shapes[each.sentence] not in unmatched) for each in removed]


def _shape(sentence: str) -> str:
    """Its wording, with every number made the same."""
    for quantity in sorted(quantities(sentence), key=lambda each: -len(each.text)):
        sentence = sentence.replace(quantity.text, " 0 ")
    return _NUMBER.sub("0", wording(sentence))


def within(passage: str, removed: Sequence[Removal]) -> list[Removal]:
    """Those that the passage shows. It may show only a part of a very long sentence."""
    shown = Text(passage)
    parts = [part for part in shown.sentences if len(part) > SHORTEST_PART]
    return [
        each
        for each in removed
        if each.sentence in shown or any(map(wording(each.sentence).__contains__, parts))
    ]


def gained(before: str, after: str) -> set[str]:
    """The wordings that an entry has taken in. One that keeps nothing of its own was overwritten instead."""
    had, has = Text(before).sentences.keys(), Text(after).sentences.keys()
    return set() if had and had.isdisjoint(has) else has - had


def with_moves(removed: Sequence[Removal], after: str, gains: Set[str]) -> list[Removal]:
    """Marks those that other entries have gained. A split may also fall in the middle of a sentence."""
    own = Text(after).sentences

    def has_moved(words: str) -> bool:
        cuts = ((words[:at], words[at + 1 :]) for at, letter in enumerate(words) if letter == " ")
        return words in gains or any(all(half in gains or half in own for half in cut) for cut in cuts)

    return [replace(each, moved=has_moved(wording(each.sentence))) for each in removed]
