"""The tokens in which two texts differ."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import simplemma

from greenroom_evaluator.facts.grammar import are_opposite_words
from greenroom_evaluator.facts.tokens import Token

SMALL_EDIT = 4  # tokens
SHORTEST_WITH_A_TYPO, SHORTEST_WITH_TWO = 4, 9  # letters

Tokens = Sequence[Token]


class Replacement(NamedTuple):
    old: tuple[Token, ...]
    new: tuple[Token, ...]
    set_off: bool
    """The new tokens stand between pauses, or are joined on with "and" or "or"."""

    @property
    def key(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(dict.fromkeys(each.key for each in firm(side))) for side in (self.old, self.new))

    @property
    def is_small(self) -> bool:
        return len(self.old + self.new) <= SMALL_EDIT


class Diff:
    """`lost` and `gained` are the tokens that neither just moved nor were respelled."""

    def __init__(self, old: Tokens, new: Tokens) -> None:
        self.old, self.new = old, new
        matcher = SequenceMatcher(
            None, [each.key for each in old], [each.key for each in new], autojunk=False
        )
        self.replacements = [
            Replacement(
                tuple(old[left:right]),
                tuple(new[start:end]),
                _is_a_break(new, start) and _is_a_break(new, end),
            )
            for action, left, right, start, end in matcher.get_opcodes()
            if action != "equal" and not _is_respelling(old[left:right], new[start:end])
        ]
        self.taken = [token for each in self.replacements for token in each.old]
        self.put = [token for each in self.replacements for token in each.new]
        self.lost, self.gained = _surplus(self.taken, self.put), _surplus(self.put, self.taken)


def firm(tokens: Iterable[Token]) -> list[Token]:
    return [each for each in tokens if not each.weak]


def keys(tokens: Iterable[Token]) -> set[str]:
    return {each.key for each in tokens}


def distance(one: str, other: str) -> int:
    """In letters."""
    same = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return max(len(one), len(other)) - same


def _is_a_break(tokens: Tokens, at: int) -> bool:
    return at == len(tokens) or tokens[at].after_pause or "joint" in (tokens[at].axis, tokens[at - 1].axis)


def _is_respelling(old: Tokens, new: Tokens) -> bool:
    if not (old and new) or any(each.kind == "value" or each.axis == "negation" for each in (*old, *new)):
        return False
    if "".join(each.text for each in old).lower() == "".join(each.text for each in new).lower():
        return True
    return len(old) == len(new) and all(map(_is_same_word, old, new))


def _is_same_word(one: Token, other: Token) -> bool:
    """Another form of it, or a typo: a letter or two away, and no word. Names and codes have no typos."""
    short, long = words = sorted((one.text.lower(), other.text.lower()), key=len)
    if not (short + long).isascii() or one.is_name or other.is_name or are_opposite_words(short, long):
        return False
    if all(simplemma.is_known(word, lang="en") for word in words):
        return simplemma.lemmatize(short, lang="en") == simplemma.lemmatize(long, lang="en")
    return distance(short, long) <= (len(long) >= SHORTEST_WITH_A_TYPO) + (len(long) >= SHORTEST_WITH_TWO)


def _surplus(ours: Tokens, theirs: Tokens) -> list[Token]:
    spare, found = Counter(each.key for each in theirs), []
    for each in ours:
        spare[each.key] -= 1
        if spare[each.key] < 0:
            found.append(each)
    return found
