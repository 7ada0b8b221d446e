"""What only Weaviate can suffer: lost data, writers that die, and an outage."""

import socket

import pytest

from greenroom_chassis.clock import new_id
from greenroom_chassis.settings import Settings
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.releases import ForceRelease, RollBack
from greenroom_contracts.errors import Unavailable
from greenroom_contracts.knowledge.snapshots import DRAFT, WarmSnapshot
from tests.installation import installed
from tests.knowledge.verbs import found, snapshot_of
from tests.shop import Shop, eventually


@pytest.fixture
def backend(weaviate):
    return weaviate


@pytest.fixture
async def tenant_of(weaviate):
    from greenroom_knowledge.indexing.in_weaviate import tenant_key
    from greenroom_knowledge.search.weaviate.connection import WeaviateConnection
    from greenroom_knowledge.search.weaviate.tenant import Tenant

    server = WeaviateConnection(Settings(nats_url="", mongo_url="", **weaviate))
    yield lambda shop, snapshot: Tenant(server, tenant_key(shop.workspace, snapshot, "none").name)
    await server.close()


@pytest.mark.parametrize("loss", ["drop", "start_afresh"])
async def test_a_missing_or_emptied_tenant_is_built_again(started, tenant_of, loss):
    async with started(None) as shop:
        await shop.write(hats="Red hats.", shoes="Red shoes.")
        for snapshot in (DRAFT, await snapshot_of(shop)):
            assert await found(shop, "red", snapshot) == ["hats", "shoes"]

            await getattr(tenant_of(shop, snapshot), loss)()

            assert await found(shop, "red", snapshot) == ["hats", "shoes"]


async def test_a_draft_from_another_backup_than_mongodbs_is_not_believed(started, tenant_of):
    async with started(None) as shop:
        await shop.write(hats="Red hats.")
        assert await found(shop, "red") == ["hats"]

        await tenant_of(shop, DRAFT).start_afresh()
        await tenant_of(shop, DRAFT).seal(1000)

        assert await found(shop, "red") == ["hats"]


async def test_an_edit_that_was_half_written_and_then_undone_leaves_no_trace(started, monkeypatch):
    async def die(*_):
        raise Unavailable("The process has died.")

    async with started(None) as shop:
        await shop.write(hats="Red hats.")
        assert await found(shop, "red") == ["hats"]
        with monkeypatch.context() as dying:
            dying.setattr("greenroom_knowledge.search.weaviate.tenant.Tenant.prune", die)
            await shop.write(hats="Blue hats.", shoes="Blue shoes.")
            with pytest.raises(Unavailable):
                await found(shop, "blue")
            await shop.write(hats="Red hats.")
            await shop.delete("shoes")

        assert [await found(shop, colour) for colour in ("red", "blue")] == [["hats"], []]


async def test_unused_tenants_are_dropped_and_built_again_on_demand(started, tenant_of, monkeypatch):
    async with started(None) as shop:
        snapshots = []
        for days in range(5):
            await shop.write(returns=f"Return within {days} days.")
            snapshots.append(await snapshot_of(shop))
            await shop.ask(WarmSnapshot(snapshot=snapshots[-1], going_live=days < 3))

    async def kept():
        return [await tenant_of(shop, each).sealed() is not None for each in [*snapshots, DRAFT]]

    monkeypatch.setattr("greenroom_knowledge.indexing.backend.SPARE_SECONDS", 0)
    monkeypatch.setattr("greenroom_knowledge.indexing.in_weaviate.IN_USE_SECONDS", 0)
    async with started(None) as shop:
        await eventually(kept, lambda now: now == [False, True, True, False, True, True])
        assert await found(shop, "0", snapshots[0]) == ["returns"]


async def test_the_release_loop_survives_the_loss_of_a_version(weaviate, spare_servers, tenant_of):
    question = "How many days do I have to return an item?"
    async with installed(spare_servers, **weaviate, embedder="none") as installation:
        shop = await installation.open_shop()
        await shop.write(returns="You can return an item within 30 days.", shipping="Shipping is free.")
        first, snapshot = await shop.publish(), await snapshot_of(shop)
        assert "30 days" in (await shop.customer_asks(question)).text

        await shop.delete("returns")
        second = await shop.publish()
        assert (first.status, second.status) == ("published", "blocked")
        await shop.ask(ForceRelease(version=second.version, reason="We take no more returns."))
        assert (await shop.customer_asks(question)).outcome == "handed_off"

        await tenant_of(shop, snapshot).drop()
        await shop.ask(RollBack(version=first.version))
        assert await tenant_of(shop, snapshot).sealed() is not None
        assert "30 days" in (await shop.customer_asks("Within how many days can I return an item?")).text


async def test_while_weaviate_is_away_edits_are_kept_and_a_search_says_why(spare_servers):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        away = {"weaviate_url": f"http://127.0.0.1:{deaf.getsockname()[1]}", "embedder": "none"}
        async with installed(spare_servers, "knowledge", **away) as installation:
            shop = Shop(installation.bus, Caller.system(new_id("ws")))
            await shop.write(hats="Red hats.")

            with pytest.raises(Unavailable, match="GREENROOM_WEAVIATE_URL"):
                await found(shop, "red")
