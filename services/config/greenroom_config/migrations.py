"""The steps from one stored format of the config service to the next."""

from greenroom_chassis.store import Store


async def to_format_2(store: Store) -> None:
    """Customers' words leave this service. The evaluator has always had the same findings."""
    findings = {"verdict.regressions": "", "verdict.notices": ""}
    await store.raw("verdicts").update_many({}, {"$unset": findings})
    await store.raw("receipts").update_many({}, {"$unset": {"sealed_reply": ""}})
