"""The lease on a Weaviate tenant, which needs no Weaviate to test."""

import asyncio

import pytest

from greenroom_chassis.clock import new_id
from greenroom_chassis.runtime import running
from greenroom_contracts.errors import Unavailable
from greenroom_knowledge.indexing.tenants import TenantKey, TenantRepository
from tests.installation import settings_for


async def test_two_processes_write_to_a_tenant_in_turn_and_only_while_they_hold_it(spare_servers):
    key, processes = TenantKey(workspace=new_id("ws"), name="t", snapshot="draft", recipe="r"), []

    async def wire(service):
        processes.extend(TenantRepository(service) for _ in range(2))

    async def add_an_edition(tenants):
        async with tenants.holding(key) as held:
            await tenants.save(held, (held.edition or 0) + 1, {})
        return held

    async with running(settings_for(spare_servers), {"knowledge": wire}):
        released, *_ = await asyncio.gather(*map(add_an_edition, processes * 2))
        with pytest.raises(Unavailable, match="taken over"):
            await processes[0].save(released, 100, {})

        async with processes[1].holding(key) as held:
            await processes[1].forget(held)
        assert held.edition == 4
        assert key.workspace not in {each.workspace for each in await processes[0].everything()}
