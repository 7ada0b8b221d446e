"""Makes the fixture of a stored format, by filling an installation of the release that wrote that format.

Format 1 is commit e9320b8. It takes about four minutes, on Linux, with Debian's libhighwayhash0. In a
checkout of the release, with REPO a checkout that has this script:

    make install
    PYTHONPATH=REPO .venv/bin/python -m tests.upgrade.making REPO/tests/upgrade/format-1

| File | Holds |
|---|---|
| data.tar.xz | The data folder, stopped with a release, a check and a test run under way |
| backup.zip | What `greenroom backup` made of it |
| replies.json.xz | What the API answered, by caller and path |
| facts.json | Each caller's headers, other throwaway secrets, and the ids that a test needs |
"""

import asyncio
import json
import lzma
import subprocess
import sys
import tempfile
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import nats

from benchmarks.provider import Hold, serving
from tests.upgrade.api import bearer, greenroom, up
from tests.upgrade.making import neighbours, recording
from tests.upgrade.making.endpoints import ADDRESS, endpoints
from tests.upgrade.making.packing import pack
from tests.upgrade.making.shop import TeaShop

OUTBOXES_EMPTY_SECONDS = 190  # until then an event is sent again, which would make up for its loss


async def fill(data, provider, urls):
    facts = {"callers": {}, "passwords": {}, "checks": [], "conversations": {}, "posted_once": {}}
    built_in = {"outbound_allow": ADDRESS}
    with_model = built_in | {"model_url": provider.url, "model": "stand-in"}
    callers = facts["callers"]

    async with up(data, **built_in) as api:
        connection = json.loads((data / "connection.json").read_text())
        facts["operator_key"] = connection["operator_key"]
        callers |= {"busy": api.headers, "operator": bearer(connection["operator_key"])}
        operator = api.using(callers["operator"])
        shop = TeaShop(api, facts, urls)
        await shop.open(operator)
        await shop.trade()
        await neighbours.open_unpublished(operator, facts, urls)
        await neighbours.open_busy(api, urls)
        await send_unreadable_event(connection["nats_url"], operator)

    async with up(data, **with_model) as api:
        await TeaShop(api, facts, urls).try_a_model(provider)
        await neighbours.reach_spend_cap(api.using(callers["unpublished"]))

    async with up(data, **built_in) as api:
        shop = TeaShop(api, facts, urls)
        await shop.force_and_roll_back()
        await shop.edit_the_draft()
        await asyncio.sleep(OUTBOXES_EMPTY_SECONDS)
        await shop.leave_short_lived_things()
        replies = await recording.everything(api, facts)

    async with up(data, **with_model) as api:
        provider.script.always(Hold())
        facts["under_way"] = await neighbours.start_work(api)
        replies["busy"] = await recording.these(api, [*facts["under_way"].values(), *neighbours.AT_REST])
    facts["stopped_at"] = datetime.now(UTC).isoformat()
    return facts, replies


async def send_unreadable_event(nats_url, operator):
    async with await nats.connect(nats_url) as connection:
        await connection.jetstream().publish("test.regressed", b"This is no event.")
    await operator.until("/dead-letters", lambda letters: letters["items"])


async def make(fixture):
    fixture.mkdir()
    with tempfile.TemporaryDirectory() as scratch, serving() as provider:
        data = Path(scratch, "data")
        async with endpoints() as urls:
            facts, replies = await fill(data, provider, urls)
        greenroom("backup", fixture / "backup.zip", "--data", data)
        pack(data, fixture / "data.tar.xz")
    (fixture / "facts.json").write_text(json.dumps({"commit": commit()} | facts, indent=1) + "\n")
    compact = json.dumps(replies, ensure_ascii=False, separators=(",", ":"))
    (fixture / "replies.json.xz").write_bytes(lzma.compress(compact.encode()))
    documents = json.loads(zipfile.ZipFile(fixture / "backup.zip").read("manifest.json"))["documents"]
    print("Empty collections:", *(name for name, count in documents.items() if not count))


def commit():
    return subprocess.check_output(["git", "rev-parse", "--short", "HEAD"], text=True).strip()


if __name__ == "__main__":
    asyncio.run(make(Path(sys.argv[1])))
