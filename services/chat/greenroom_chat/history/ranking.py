"""How relevant a question is to a change, and how the picks are divided among the changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from greenroom_chat.history.changes import ChangeQuery
from greenroom_chat.history.questions import StoredQuestion, key_of
from greenroom_text.terms import terms

K = TypeVar("K")


def lost_share(question: StoredQuestion, query: ChangeQuery) -> float:
    """From 0 to 1: how much of the last answer, or else of the question, is in the text taken away."""
    rested = query.item in question.rests_on
    said = {*terms(question.answer if rested else question.situation.question)} if query.lost else set()
    return sum(query.lost.get(term, 0) for term in said) / max(1, len(said))


def prior(question: StoredQuestion, query: ChangeQuery) -> float:
    """What is known of a question before it is searched."""
    return 3 * (key_of(query.item) in question.keys) + 2 * lost_share(question, query)


def relevance(
    question: StoredQuestion, query: ChangeQuery, live: Sequence[str], candidate: Sequence[str]
) -> float:
    """Given the entries that each version finds for it, the best first. Zero: it is not affected."""
    ranks = [
        next((1 / rank for rank, entry in enumerate(found, 1) if entry in query.entries), 0)
        for found in (live, candidate)
    ]
    if not any(ranks) and query.entries:
        # What it rested on is stale, unless that was a policy number, which actions and skills use too.
        return 0.1 if query.item.kind == "policy" and query.item in question.rests_on else 0
    return prior(question, query) + 1.5 * max(ranks) + abs(ranks[0] - ranks[1]) / 2


def round_robin(queues: Sequence[tuple[int, Sequence[K]]], limit: int) -> list[K]:
    """Each queue in turn gives its best that are not yet taken: one first, then as many as its number."""
    taken: dict[K, None] = {}
    waiting: list[tuple[int, Iterator[K]]] = [
        (n, (x for x in queue if x not in taken)) for n, queue in queues
    ]
    while waiting and len(taken) < limit:
        first_round, still = not taken, []
        for number, queue in waiting:
            if given := list(islice(queue, 1 if first_round else number)):
                taken |= dict.fromkeys(given)
                still.append((number, queue))
        waiting = still
    return list(taken)[:limit]


def best_first(relevances: Mapping[str, float]) -> list[str]:
    return sorted(relevances, key=lambda question: -relevances[question])
