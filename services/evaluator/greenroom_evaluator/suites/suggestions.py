"""Suggested golden questions. Their points are quoted from the draft, so suggesting calls no model."""

import asyncio
from collections.abc import Iterator, Sequence

from greenroom_chassis.batching import batches
from greenroom_chassis.collections import index
from greenroom_chassis.features import Feature, atomic, handles
from greenroom_chassis.service import Service
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.history import GetAskedQuestion, ListFrequentQuestions, PastQuestion
from greenroom_contracts.config.changes import GetDiff, ShownChange
from greenroom_contracts.config.configurations import policy_keys
from greenroom_contracts.evaluator.suggestions import (
    DismissSuggestion,
    GoldenSuggestion,
    SuggestGoldenOfReply,
    SuggestGoldens,
)
from greenroom_contracts.knowledge.search import Passage, Query, Search
from greenroom_contracts.knowledge.snapshots import draft_of
from greenroom_contracts.messages import Message, translated
from greenroom_contracts.values import Done, Item, Model, Page
from greenroom_evaluator.scrubbing import scrub
from greenroom_evaluator.suites.execution import first_situation
from greenroom_evaluator.suites.known_values import fetch_known_values
from greenroom_evaluator.suites.storage import Origin, StoredTest, Suites, suggestion_id
from greenroom_text.sentences import plain, sentences, wording
from greenroom_text.terms import terms

MAX_PER_ORIGIN = 10
MAX_QUERIES_PER_SEARCH = 200


class DismissedSuggestion(Model):
    id: str


class SuggestionHandlers(Feature):
    def __init__(self, service: Service, suites: Suites) -> None:
        super().__init__(service)
        self._suites = suites
        self._dismissed = service.collection(
            "dismissed_suggestions", DismissedSuggestion, index("id", unique=True)
        )

    @handles
    async def suggest(self, caller: Caller, request: SuggestGoldens) -> Page[GoldenSuggestion]:
        tests = await self._suites.all(caller.workspace)
        goldens = [test for test in tests if test.kind == "golden"]
        taken = {suggestion_id(test.question) for test in goldens} | {test.id for test in goldens}
        taken |= {each.id for each in await self._dismissed.of(caller.workspace).find()}
        origins = [
            await self._frequent(caller, taken),
            await self._uncovered(caller, [test for test in tests if test.active]),
            await self._starters(caller, request.language) if len(goldens) < 5 else [],
        ]
        suggestions: list[GoldenSuggestion] = []
        for origin in origins:
            new = {each.id: each for each in origin if each.id not in taken}
            suggestions += list(new.values())[:MAX_PER_ORIGIN]
            taken |= new.keys()
        return Page(items=suggestions)

    @handles
    async def suggest_of_reply(self, caller: Caller, request: SuggestGoldenOfReply) -> GoldenSuggestion:
        past = await self.bus.ask(caller, GetAskedQuestion.of(request))
        return (await self._from_past(caller, [past]))[0]

    @handles
    @atomic
    async def dismiss(self, caller: Caller, request: DismissSuggestion) -> Done:
        await self._dismissed.of(caller.workspace).put({"id": request.id}, DismissedSuggestion(id=request.id))
        await self.outbox.audit(caller, "suggestion.dismissed", request.id)
        return Done()

    async def _frequent(self, caller: Caller, taken: set[str]) -> list[GoldenSuggestion]:
        frequent = (await self.bus.ask(caller, ListFrequentQuestions(limit=200))).items
        new = (each for each in frequent if suggestion_id(each.situation.question) not in taken)
        return await self._from_past(caller, list(filter(_needs_no_context, new))[: 3 * MAX_PER_ORIGIN])

    async def _from_past(self, caller: Caller, asked: list[PastQuestion]) -> list[GoldenSuggestion]:
        found = await self._search(caller, [each.situation.question for each in asked])
        suggestions, origins = [], []
        for past, passages in zip(asked, found, strict=True):
            known = await fetch_known_values(self.bus, caller, past.situation.customer_id, passages)
            question = await asyncio.to_thread(scrub, past.situation.question, known)
            sources = [each for each in passages if Item(kind="entry", id=each.entry_id) in past.rests_on]
            quoted = _from_question(question, sources)
            suggestions.append(GoldenSuggestion.of(quoted, origin="frequent", times_asked=past.times_asked))
            origins.append(Origin.of_question(quoted.id, past))
        await self._suites.origins.of(caller.workspace).update_each(
            (({"suggestion": each.suggestion}, {"$set": each.model_dump()}) for each in origins), upsert=True
        )
        return suggestions

    async def _uncovered(self, caller: Caller, tests: Sequence[StoredTest]) -> list[GoldenSuggestion]:
        changes = (await self.bus.ask(caller, GetDiff(limit=200))).items
        changes = [change for change in changes if change.after and change.kind in ("entry", "policy")]
        if not changes:
            return []
        questions = {first_situation(test.definition).question for test in tests}
        best = [passages[0] for passages in await self._search(caller, list(questions)) if passages]
        keys = {key for test in tests for key in test.policy_keys}
        keys |= {key for each in best for key in policy_keys(each.text)}
        covered = {Item(kind="entry", id=each.entry_id) for each in best}
        covered |= {Item(kind="policy", id=key) for key in keys}
        return [_from_change(change) for change in changes if change.item not in covered]

    async def _starters(self, caller: Caller, language: str) -> list[GoldenSuggestion]:
        questions = translated(Message("starter_questions"), language).splitlines()
        return list(map(_from_question, questions, await self._search(caller, questions)))

    async def _search(self, caller: Caller, questions: list[str]) -> list[list[Passage]]:
        found = []
        for batch in batches(questions, MAX_QUERIES_PER_SEARCH):
            queries = [Query(text=text) for text in batch]
            found += (
                await self.bus.ask(
                    caller, Search(snapshot=draft_of(caller.change_set), queries=queries, limit=3)
                )
            ).passages
        return found


def _needs_no_context(past: PastQuestion) -> bool:
    return past.answerable and not past.situation.history and bool(terms(past.situation.question))


def _from_question(question: str, passages: Sequence[Passage]) -> GoldenSuggestion:
    """With the sentence that shares most of the question's terms, if it or its title is about them."""
    wanted = set(terms(question))
    scored = (
        (len(wanted & set(terms(f"{passage.title} {sentence}"))), sentence, passage)
        for passage in passages
        for sentence in _statements(passage.text)
    )
    suggestion = GoldenSuggestion(
        id=suggestion_id(question), origin="starter", question=question, points=[], source=None
    )
    best = max(scored, key=lambda each: each[0], default=None)
    if best is None or not (best[0] * 2 > len(wanted) or wanted & set(terms(best[2].title))):
        return suggestion
    return GoldenSuggestion.of(suggestion, points=[best[1]], source=Item(kind="entry", id=best[2].entry_id))


def _from_change(change: ShownChange) -> GoldenSuggestion:
    """For an edit, the points are what it newly says."""
    if change.kind == "policy":
        points = [f"{{{{policy.{change.id}}}}}"]
    else:
        old = {wording(change.title), *map(wording, _statements(change.before or ""))}
        points = [each for each in _statements(change.after or "") if wording(each) not in old][:2]
    return GoldenSuggestion(
        id=suggestion_id(change.title),
        origin="uncovered",
        question=change.title,
        points=points,
        source=change.item,
    )


def _statements(text: str) -> Iterator[str]:
    prose = (sentence for sentence in sentences(text) if not sentence.startswith("#"))
    return (plain(sentence)[:500] for sentence in prose if not sentence.endswith(("?", "？", ":", "：")))
