"""The fact finder beside the real knowledge service, on new servers."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.facts.cases import Written
from greenroom_chassis.models import Models, open_models
from greenroom_chassis.runtime import running
from greenroom_chassis.service import Service
from greenroom_chassis.settings import Settings
from greenroom_cli.stack.servers import local_servers
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import Change
from greenroom_contracts.config.configurations import Configuration
from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.entries import DeleteEntry, GetKnowledgeStatus, PutEntry
from greenroom_contracts.knowledge.snapshots import CompareKnowledge, TakeSnapshot, WarmSnapshot
from greenroom_contracts.operations import Operation, ReplyT
from greenroom_evaluator.facts import FactFinder, FactReport, FactRequest
from greenroom_knowledge.wiring import wire as knowledge


@dataclass
class Workspace:
    service: Service
    models: Models | None
    name: str = "benchmark"

    async def ask(self, request: Operation[ReplyT]) -> ReplyT:
        return await self.service.bus.ask(Caller.system(self.name), request)

    async def write(self, entries: Iterable[Written]) -> Configuration:
        for each in entries:
            if each.body.strip():
                await self.ask(PutEntry.of(each))
            else:
                with suppress(NotFound):
                    await self.ask(DeleteEntry(id=each.id))
        return await self.freeze()

    async def freeze(self) -> Configuration:
        """The draft, once it can be searched."""
        while (await self.ask(GetKnowledgeStatus())).indexing:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        snapshot = (await self.ask(TakeSnapshot(live=None))).id
        await self.ask(WarmSnapshot(snapshot=snapshot))
        return Configuration(id=snapshot, snapshot=snapshot)

    async def request(self, baseline: Configuration, candidate: Configuration) -> FactRequest:
        compared = await self.ask(CompareKnowledge(before=baseline.snapshot, after=candidate.snapshot))
        return FactRequest(baseline, candidate, [Change.of(each, kind="entry") for each in compared.changes])

    async def find(self, request: FactRequest) -> FactReport:
        calls = self.models.session(self.name) if self.models else None
        return await FactFinder(self.service).find(Caller.system(self.name), request, calls)


@asynccontextmanager
async def workspace(**settings: Any) -> AsyncIterator[Workspace]:
    made: list[Workspace] = []

    async def evaluator(service: Service) -> None:
        made.append(Workspace(service, open_models(service)))

    with tempfile.TemporaryDirectory() as folder, local_servers(Path(folder)) as servers:
        own = Settings(nats_url=servers.nats_url, mongo_url=servers.mongo_url, **settings)
        async with running(own, {"knowledge": knowledge, "evaluator": evaluator}):
            yield made[0]
