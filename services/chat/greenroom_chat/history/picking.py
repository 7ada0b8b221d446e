"""Picks the questions that a set of changes affects.

Suspects come from two indexes: what questions were answered from, and their terms. Since the first goes
stale and the second only guesses, each suspect is then really searched for, in both versions.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from greenroom_chat.history import ranking
from greenroom_chat.history.changes import Trace
from greenroom_chat.history.questions import StoredQuestion
from greenroom_chat.history.repository import IN_USE, MOST_ASKED_FIRST, QuestionRepository
from greenroom_chat.history.term_index import TermIndex
from greenroom_chat.replies.searches import Searches
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.history import AffectedQuestion

SEARCHES_A_PLACE = 1.5  # in each of the two rounds
SEARCHED_AT_ONCE = 50
SUSPECTS_A_PLACE = 20
CHANGES_A_PLACE = 3  # more changes than that cannot all get a place, so the least harmful are passed over
UNCONFIRMED_SUSPECTS = 10
CONVINCING = 1.5  # the strength of a question for which the entry is found first


@dataclass
class _Lead:
    trace: Trace
    suspects: list[str] = field(default_factory=list)
    strengths: dict[str, float] = field(default_factory=dict)


@dataclass
class Picker:
    """For one request."""

    repository: QuestionRepository
    searches: Searches
    caller: Caller
    live_snapshot: str | None
    snapshot: str
    places: int
    passed_over: set[str]
    _questions: dict[str, StoredQuestion] = field(default_factory=dict)

    async def pick(self, traces: Sequence[Trace]) -> list[AffectedQuestion]:
        by_harm = sorted(traces, key=lambda trace: (-sum(trace.lost.values()), trace.item.kind == "entry"))
        leads = [_Lead(trace) for trace in by_harm[: CHANGES_A_PLACE * self.places]]
        index = await self.repository.term_index(self.caller.workspace)
        depth = min(200, SUSPECTS_A_PLACE * self.places // len(leads))
        for lead in leads:
            await self._gather_suspects(lead, index, depth)

        budget = round(SEARCHES_A_PLACE * self.places)
        searched = [lead for lead in leads if lead.trace.entries]
        # A short history is searched whole, which also finds questions that share no word with the entry.
        await self._confirm(index.ids if len(index.ids) <= budget else self._next(searched, budget), searched)
        wanting = [lead for lead in searched if _wants_more(lead)]
        await self._confirm(self._next(wanting, min(budget, 40 * len(wanting))), searched)

        queues = [(ranking.turns(lead.trace), ranking.strongest_first(lead.strengths)) for lead in leads]
        return [
            AffectedQuestion(
                question=self._questions[chosen],
                changes=[lead.trace.item for lead in leads if chosen in lead.strengths],
            )
            for chosen in ranking.share(queues, self.places)
        ]

    async def _gather_suspects(self, lead: _Lead, index: TermIndex, depth: int) -> None:
        trace, workspace = lead.trace, self.caller.workspace
        if trace.item.kind == "profile":  # it shapes every answer
            known = await self.repository.stored.of(workspace).find(
                IN_USE, sort=MOST_ASKED_FIRST, limit=depth
            )
        else:
            known = await self.repository.with_keys(workspace, trace.keys, depth)
        known = [question for question in known if question.id not in self.passed_over]
        self._questions |= {question.id: question for question in known}
        promises = await asyncio.to_thread(lambda: {q.id: ranking.promise(q, trace) for q in known})
        alike = [
            each
            for each in await asyncio.to_thread(index.best, trace.weights, depth)
            if each not in self.passed_over
        ]
        lead.suspects = ranking.share([(2, ranking.strongest_first(promises)), (1, alike)], 2 * depth)
        if not trace.entries or not trace.searchable:
            guessed = await self._read(alike[:UNCONFIRMED_SUSPECTS]) if not trace.searchable else []
            lead.strengths = {question.id: 0.5 for question in guessed}
            lead.strengths |= {question: 0.4 + promise for question, promise in promises.items()}

    def _next(self, leads: Sequence[_Lead], count: int) -> list[str]:
        queues = [
            (ranking.turns(lead.trace), [each for each in lead.suspects if each not in self.passed_over])
            for lead in leads
        ]
        return ranking.share(queues, count)

    async def _confirm(self, ids: Sequence[str], leads: Sequence[_Lead]) -> None:
        questions = await self._read([each for each in ids if each not in self.passed_over]) if leads else []
        self.passed_over.update(ids)
        for at in range(0, len(questions), SEARCHED_AT_ONCE):
            batch = questions[at : at + SEARCHED_AT_ONCE]
            before, after = (
                await self._found(self.live_snapshot, batch),
                await self._found(self.snapshot, batch),
            )
            for question, live, candidate in zip(batch, before, after, strict=True):
                for lead in leads:
                    if strength := ranking.strength(question, lead.trace, live, candidate):
                        lead.strengths[question.id] = strength

    async def _found(self, snapshot: str | None, questions: Sequence[StoredQuestion]) -> list[list[str]]:
        if snapshot is None:
            return [[] for _ in questions]
        found = await self.searches.find(self.caller, snapshot, [each.situation for each in questions])
        return [[passage.entry_id for passage in passages] for passages in found]

    async def _read(self, ids: Sequence[str]) -> list[StoredQuestion]:
        if unread := [each for each in ids if each not in self._questions]:
            self._questions |= await self.repository.read(self.caller.workspace, unread)
        return [self._questions[each] for each in ids if each in self._questions]


def _wants_more(lead: _Lead) -> bool:
    convincing = sum(strength >= CONVINCING for strength in lead.strengths.values())
    return convincing < ranking.TURNS_OF_A_LOSS if lead.trace.lost else not lead.strengths
