"""A NATS client that asks the server what its user may do."""

import asyncio

from nats.aio.client import Client


class Snoop(Client):
    refusals: asyncio.Queue

    @classmethod
    async def signed_in(cls, url):
        snoop = cls()
        snoop.refusals = asyncio.Queue()
        await snoop.connect(url, error_cb=snoop.refusals.put)
        return snoop

    async def may_publish(self, subject):
        return await self._allowed(self.publish(subject, b"{}"))

    async def may_subscribe(self, subject):
        return await self._allowed(self.subscribe(subject))

    async def _allowed(self, attempt):
        await attempt
        for _ in range(2):  # the first ping may overtake what is still buffered
            await self.flush()
        return self.refusals.empty() or "permissions violation" not in str(self.refusals.get_nowait())
