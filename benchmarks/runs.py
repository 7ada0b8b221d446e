"""How near a run of tests comes to the least time that the model server allows.

    python -m benchmarks.runs DATA [--latency SECONDS] [--concurrency N]

100 golden questions and 25 scenarios of 4 turns, from DATA/tv-manual, against the stand-in.
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from benchmarks.data import DataSet, read_set
from benchmarks.provider import serving
from greenroom_chassis.bus import Bus
from greenroom_chassis.runtime import running
from greenroom_chassis.settings import Settings
from greenroom_chat import wiring as chat
from greenroom_cli.stack.servers import local_servers
from greenroom_config import wiring as config
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.workspaces import OpenWorkspace
from greenroom_contracts.evaluator.definitions import ScenarioTurn
from greenroom_contracts.evaluator.goldens import AddGolden
from greenroom_contracts.evaluator.runs import GetRun, Run, StartRun
from greenroom_contracts.evaluator.scenarios import AddScenario
from greenroom_contracts.knowledge.entries import GetKnowledgeStatus, PutEntry
from greenroom_evaluator import wiring as evaluator
from greenroom_knowledge import wiring as knowledge

CALLER = Caller.system("benchmark")
WIRING = {"knowledge": knowledge.wire, "config": config.wire, "chat": chat.wire, "evaluator": evaluator.wire}


async def fill(bus: Bus, data: DataSet) -> None:
    await bus.ask(CALLER, OpenWorkspace(name="Benchmark"))
    for article in data.articles:
        await bus.ask(CALLER, PutEntry.of(article))
    asked = [each for each in data.questions if each.answer]
    for each in asked[:100]:
        await bus.ask(CALLER, AddGolden(question=each.question, points=[(each.answer or "")[:200]]))
    for start in range(100, 200, 4):
        turns = [ScenarioTurn(message=each.question, hands_off=False) for each in asked[start : start + 4]]
        await bus.ask(CALLER, AddScenario(name=f"Scenario {start}", turns=turns))
    while (await bus.ask(CALLER, GetKnowledgeStatus())).indexing:  # noqa: ASYNC110
        await asyncio.sleep(0.2)


async def timed_run(bus: Bus) -> tuple[Run, float]:
    began = time.perf_counter()
    run = await bus.ask(CALLER, StartRun())
    while run.status == "running":
        await asyncio.sleep(0.1)
        run = await bus.ask(CALLER, GetRun(id=run.id))
    return run, time.perf_counter() - began


async def measure(data: DataSet, latency: float, concurrency: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        local_servers(Path(folder)) as servers,
        serving(latency=latency, max_concurrency=concurrency) as provider,
    ):
        settings = Settings(
            nats_url=servers.nats_url,
            mongo_url=servers.mongo_url,
            model_url=provider.url,
            model="stand-in",
            model_key=None,
            model_concurrency=concurrency,
        )
        async with running(settings, WIRING) as bus:
            await fill(bus, data)
            (first, seconds), (second, again) = await timed_run(bus), await timed_run(bus)
        serial = first.calls_made * latency
        print(f"{first.counts.total} tests, {first.counts.errors} errors, {first.calls_made} calls")
        print(f"at most {provider.peak_concurrency} calls at once, of {concurrency} allowed")
        print(f"{seconds:.1f} s, {seconds * concurrency / serial:.2f} times the least possible")
        print(f"{serial / seconds:.1f} times as fast as one call after another")
        print(f"again, unchanged: {again:.1f} s and {second.calls_made} calls")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--latency", type=float, default=1)
    parser.add_argument("--concurrency", type=int, default=16)
    options = parser.parse_args()
    asyncio.run(measure(read_set(options.data, "tv-manual"), options.latency, options.concurrency))


if __name__ == "__main__":
    main()
