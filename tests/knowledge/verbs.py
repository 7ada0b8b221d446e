"""What the knowledge tests do again and again."""

import io
import zipfile

from greenroom_contracts.knowledge.entries import ListEntries
from greenroom_contracts.knowledge.imports import GetImport, StartImport
from greenroom_contracts.knowledge.search import Query, Search
from greenroom_contracts.knowledge.snapshots import DRAFT, TakeSnapshot
from greenroom_contracts.values import File


async def found(shop, text, snapshot=DRAFT):
    results = await shop.ask(Search(snapshot=snapshot, queries=[Query(text=text)]))
    return [passage.entry_id for passage in results.passages[0]]


async def snapshot_of(shop, live=None, **fields):
    return (await shop.ask(TakeSnapshot(live=live, **fields))).id


async def bodies(shop):
    return {entry.id: entry.body for entry in (await shop.ask(ListEntries())).items}


async def finished(shop, started):
    return await shop.until(GetImport(id=started.id), lambda job: job.status in ("done", "failed"))


async def imported(shop, name, content, **choices):
    file = File(name=name, content=content.encode() if isinstance(content, str) else content)
    return await finished(shop, await shop.ask(StartImport(file=file, **choices)))


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()
