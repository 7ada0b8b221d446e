"""The rules: how strongly a change touches a question, and how the places are shared among the changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from greenroom_chassis.language.terms import terms
from greenroom_chat.history.changes import Trace
from greenroom_chat.history.questions import StoredQuestion, key_of

K = TypeVar("K")

TURNS_OF_A_LOSS = 3  # only a change that takes text away can lose an answer that rested on it


def damage(question: StoredQuestion, trace: Trace) -> float:
    """From 0 to 1: how much of the last answer, or else of the question, is in the text taken away."""
    rested = trace.item in question.rests_on
    said = {*terms(question.answer if rested else question.situation.question)} if trace.lost else set()
    return sum(trace.lost.get(term, 0) for term in said) / max(1, len(said))


def promise(question: StoredQuestion, trace: Trace) -> float:
    """What is known of a question before it is searched."""
    return 3 * (key_of(trace.item) in question.keys) + 2 * damage(question, trace)


def strength(question: StoredQuestion, trace: Trace, live: Sequence[str], candidate: Sequence[str]) -> float:
    """Given the entries that each version finds for it, the best first. Zero: it is not touched."""
    ranks = [
        next((1 / rank for rank, entry in enumerate(found, 1) if entry in trace.entries), 0)
        for found in (live, candidate)
    ]
    if not any(ranks) and trace.entries:
        # What it rested on is stale, unless that was a policy number, which actions and skills use too.
        return 0.1 if trace.item.kind == "policy" and trace.item in question.rests_on else 0
    return promise(question, trace) + 1.5 * max(ranks) + abs(ranks[0] - ranks[1]) / 2


def turns(trace: Trace) -> int:
    return TURNS_OF_A_LOSS if trace.lost else 1


def share(queues: Sequence[tuple[int, Sequence[K]]], places: int) -> list[K]:
    """Each queue in turn gives its best that are not yet taken: one first, then as many as its number."""
    taken: dict[K, None] = {}
    waiting: list[tuple[int, Iterator[K]]] = [
        (n, (x for x in queue if x not in taken)) for n, queue in queues
    ]
    while waiting and len(taken) < places:
        first_round, still = not taken, []
        for number, queue in waiting:
            if given := list(islice(queue, 1 if first_round else number)):
                taken |= dict.fromkeys(given)
                still.append((number, queue))
        waiting = still
    return list(taken)[:places]


def strongest_first(strengths: Mapping[str, float]) -> list[str]:
    return sorted(strengths, key=lambda question: -strengths[question])
