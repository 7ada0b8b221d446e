"""What a run is run on."""

from dataclasses import dataclass, field

from greenroom_chassis.bus import Bus
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.changes import FreezeDraft
from greenroom_contracts.config.workspaces import GetServing, Serving
from greenroom_contracts.errors import NotFound
from greenroom_contracts.evaluator.runs import Choice
from greenroom_contracts.knowledge.snapshots import KnowledgeNotReady


@dataclass(frozen=True)
class Target:
    version: int | None
    configuration: str | None  # None: the draft, which is still being indexed
    on_live: bool = False
    notes: list[str] = field(default_factory=list)


async def serving_of(bus: Bus, caller: Caller, choice: Choice) -> Serving:
    if choice.version != "live":
        return await bus.ask(caller, GetServing(version=choice.version, draft=choice.version is None))
    serving = await bus.ask(caller, GetServing())
    if serving.version is None:
        raise NotFound(
            "Nothing has been published yet, so there is no live version. Run the tests on the draft."
        )
    return serving


async def target_of(bus: Bus, caller: Caller, serving: Serving) -> Target:
    if serving.version is None:
        return await frozen_draft(bus, caller)
    live = await bus.ask(caller, GetServing())
    return Target(serving.version, serving.configuration, live.configuration == serving.configuration)


async def frozen_draft(bus: Bus, caller: Caller, accept_omissions: bool = False) -> Target:
    try:
        frozen = await bus.ask(caller, FreezeDraft(accept_omissions=accept_omissions))
    except KnowledgeNotReady as not_ready:
        # An entry that has failed will not become ready by waiting.
        return (
            Target(None, None) if not_ready.facts.get("indexing") else await frozen_draft(bus, caller, True)
        )
    omitted = (
        f"{len(frozen.omitted)} entries were not Ready, and are left out: {', '.join(frozen.omitted[:20])}."
    )
    on_live = frozen.live_configuration in (None, frozen.configuration)
    return Target(None, frozen.configuration, on_live, [omitted] if frozen.omitted else [])
