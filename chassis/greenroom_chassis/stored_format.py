"""The format of a service's database, and the steps that bring older data up to it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta

from greenroom_chassis.clock import new_id, now
from greenroom_chassis.leases import renewing
from greenroom_chassis.store import Document, RawCollection, Store
from greenroom_contracts.errors import Conflict

FORMAT = 2
COLLECTION, MARK = "format", {"_id": "format"}
LEASE = timedelta(seconds=30)

Step = Callable[[Store], Awaitable[None]]
"""Turns the format before its number into that one. After a crash it runs again, from its start."""


async def bring_up_to_date(service: str, store: Store, steps: Mapping[int, Step]) -> None:
    """Of the processes that start together, one takes each step, and the others wait for it."""
    marks = store.raw(COLLECTION)
    await marks.update_one(MARK, {"$setOnInsert": {"version": FORMAT}}, upsert=True)
    while (version := _version_in(service, await marks.find_one(MARK))) < FORMAT:
        free = {**MARK, "version": version, "held_until": {"$not": {"$gt": now()}}}
        lease = {"holder": new_id("holder"), "held_until": now() + LEASE}
        if await marks.find_one_and_update(free, {"$set": lease}):
            await _take_step(marks, {**MARK, "holder": lease["holder"]}, store, steps.get(version + 1))
        else:
            await asyncio.sleep(0.2)


def refuse_newer(what: str, version: int) -> None:
    if version > FORMAT:
        raise Conflict(
            f"{what} has format {version}, from a newer Greenroom; this one reads up to format {FORMAT}. "
            "Nothing was changed. Run the newer Greenroom, or restore a backup from before the upgrade."
        )


def _version_in(service: str, mark: Document | None) -> int:
    if not mark or mark.get("restoring"):
        raise Conflict("A restore into this MongoDB has not finished. Run `greenroom restore` again.")
    version: int = mark["version"]
    refuse_newer(f"The data of the {service} service", version)
    return version


async def _take_step(marks: RawCollection, ours: Document, store: Store, step: Step | None) -> None:
    """A format may change nothing for this service, and then it has no step."""
    try:
        if step:
            async with renewing(lambda until: marks.update_one(ours, {"$set": {"held_until": until}}), LEASE):
                await step(store)
        await marks.update_one(ours, {"$inc": {"version": 1}})
    finally:
        await marks.update_one(ours, {"$unset": {"holder": "", "held_until": ""}})
