"""The steps from one stored format of the notifier to the next."""

from greenroom_chassis.jobs import Jobs
from greenroom_chassis.store import Store
from greenroom_notifier.repository import SEND_DELIVERIES


async def to_format_2(store: Store) -> None:
    """Each webhook gets the job that sends its pending deliveries."""
    async for each in store.raw("endpoints").find():
        await Jobs(store).schedule(SEND_DELIVERIES, each["workspace"], each["id"])
