"""Stored format 1 kept no origin of a test. This finds it by its words, so that an erasure reaches it."""

import asyncio
import glob
import re
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from greenroom_chassis.features import Feature, job
from greenroom_chassis.jobs import Job
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.conversations import GetTranscript
from greenroom_contracts.chat.history import ListQuestions, PastQuestion
from greenroom_contracts.chat.inbox import ListInbox
from greenroom_contracts.evaluator.definitions import Scenario
from greenroom_evaluator.suites.storage import Origin, StoredTest, Suites

TRACE_TESTS = "trace_tests"
MAX_QUERY = 200  # characters
_PLACEHOLDER = re.compile(r"\[[^\[\]]+\]")


@dataclass
class TestTracer(Feature):
    _suites: Suites

    @job(TRACE_TESTS)
    async def trace(self, job: Job) -> None:
        caller, stored = Caller.system(job.workspace), self._suites.tests.of(job.workspace)
        tests = list(filter(_may_be_copied, await stored.find({"origin": None, "conversation_id": None})))
        for test in tests:
            if isinstance(test.definition, Scenario):
                messages = [turn.message for turn in test.definition.turns]
                source = await self._conversation_of(caller, test, messages)
                await stored.update_all({"number": test.number}, {"$set": {"conversation_id": source}})
        if not (goldens := [test for test in tests if test.kind == "golden"]):
            return
        async for page in self._questions(caller):
            for test, origin in await asyncio.to_thread(_origins, goldens, page):
                await stored.update_all({"number": test.number}, {"$set": {"origin": origin.model_dump()}})

    async def _conversation_of(self, caller: Caller, test: StoredTest, messages: list[str]) -> str | None:
        """None if several have all the messages, which are then nobody's own."""
        words = _PLACEHOLDER.sub(" ", max(messages, key=len, default=""))[:MAX_QUERY].strip()
        found = (await self.bus.ask(caller, ListInbox(q=words))).items if words else []
        fitting = []
        for each in found:
            transcript = await self.bus.ask(caller, GetTranscript(id=each.id))
            said = [it.text for it in transcript.messages if it.author == "customer"]
            has_all = all(any(_fits(message, text) for text in said) for message in messages)
            if has_all and each.started_at < test.edited_at:
                fitting.append(each.id)
        return fitting[0] if len(fitting) == 1 else None

    async def _questions(self, caller: Caller) -> AsyncIterator[list[PastQuestion]]:
        for excluded in (False, True):
            request: ListQuestions | None = ListQuestions(excluded=excluded, limit=200)
            while request:
                page = await self.bus.ask(caller, request)
                yield page.items
                request = ListQuestions.of(request, after=page.next) if page.next else None


def _may_be_copied(test: StoredTest) -> bool:
    """An erasure deletes the test, so it needs a sign that the team did not write it."""
    if not isinstance(test.definition, Scenario):
        return test.edits == 1 or bool(_PLACEHOLDER.search(test.question))
    said = " ".join(word for turn in test.definition.turns for word in turn.message.split())
    return said.startswith(test.definition.name.removesuffix("…")) or bool(_PLACEHOLDER.search(said))


def _origins(goldens: Sequence[StoredTest], asked: Sequence[PastQuestion]) -> list[tuple[StoredTest, Origin]]:
    """A question that has been asked since its test was written may as well be the team's own."""
    return [
        (test, Origin.of_question(test.id, past))
        for test in goldens
        for past in asked
        if past.last_asked_at < test.edited_at and _fits(test.question, past.situation.question)
    ]


def _fits(scrubbed: str, text: str) -> bool:
    """Whether scrubbing may have made the one of the other."""
    return fnmatchcase(text, "?*".join(map(glob.escape, _PLACEHOLDER.split(scrubbed))))
