"""The format of a service's database, and the steps that bring older data up to it."""

from collections.abc import Awaitable, Callable, Mapping

from greenroom_chassis.collections import Collection
from greenroom_chassis.jobs import leases
from greenroom_chassis.store import Store
from greenroom_contracts.errors import Conflict

FORMAT = 2
COLLECTION, MARK = "format", {"_id": "format"}

Step = Callable[[Store], Awaitable[None]]
"""Turns the format before its number into that one. After a crash it runs again, from its start."""


class FormatMark(leases.Leased):
    version: int = 0
    restoring: bool = False


async def bring_up_to_date(service: str, store: Store, steps: Mapping[int, Step]) -> None:
    """Of the processes that start together, one takes the steps, and the others wait for it."""
    marks = Collection(store, COLLECTION, FormatMark).everywhere()
    mark = await marks.update(MARK, {"$setOnInsert": {"version": FORMAT}}, upsert=True)
    if not mark or mark.restoring:
        raise Conflict("A restore into this MongoDB has not finished. Run `greenroom restore` again.")
    if mark.version < FORMAT:
        async with leases.exclusively(marks, MARK) as mark:
            for version in range(mark.version + 1, FORMAT + 1):
                if step := steps.get(version):  # a format may change nothing for this service
                    await step(store)
                await marks.update_all(MARK, {"$max": {"version": version}})
    refuse_newer(f"The data of the {service} service", mark.version)


def refuse_newer(what: str, version: int) -> None:
    if version > FORMAT:
        raise Conflict(
            f"{what} has format {version}, from a newer Greenroom; this one reads up to format {FORMAT}. "
            "Nothing was changed. Run the newer Greenroom, or restore a backup from before the upgrade."
        )
