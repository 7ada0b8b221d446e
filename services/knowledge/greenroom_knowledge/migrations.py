"""The steps from one stored format of the knowledge service to the next."""

from greenroom_chassis.jobs import Jobs
from greenroom_chassis.store import Store
from greenroom_knowledge.entries.draft import INDEX_BATCH, WAITING
from greenroom_knowledge.imports.repository import RUN_IMPORTS, RUNNING

BATCH = "format_1"


async def to_format_2(store: Store) -> None:
    """The imports and the indexing that were under way get their jobs."""
    entries, imports = store.raw("entries"), store.raw("imports")
    await entries.update_many(WAITING, {"$set": {"batch": BATCH}}, hint="_id_")
    for workspace in await entries.distinct("workspace", WAITING, hint="_id_"):
        await Jobs(store).schedule(INDEX_BATCH, workspace, BATCH)
    for workspace in await imports.distinct("workspace", RUNNING, hint="_id_"):
        await Jobs(store).schedule(RUN_IMPORTS, workspace)
