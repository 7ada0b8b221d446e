"""`greenroom up` and its HTTP API, with no knowledge of what is behind them."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import httpx
import yaml

from tests.gateway.clients import json_of
from tests.shop import eventually
from tests.stack.processes import greenroom_process, wait_for_line

UNDER_WAY = ("evaluating", "running", "indexing")


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


@dataclass(frozen=True)
class Api:
    http: httpx.AsyncClient
    headers: dict

    def using(self, headers):
        return replace(self, headers=headers)

    async def request(self, method, path, **options):
        return await self.http.request(method, path, headers=self.headers, **options)

    async def get(self, path):
        return json_of(await self.request("GET", path))

    async def post(self, path, /, **fields):
        return json_of(await self.request("POST", path, json=fields))

    async def put(self, path, /, **fields):
        return json_of(await self.request("PUT", path, json=fields))

    async def patch(self, path, /, **fields):
        return json_of(await self.request("PATCH", path, json=fields))

    async def delete(self, path):
        return json_of(await self.request("DELETE", path))

    async def upload(self, path, name, text, **fields):
        return json_of(await self.request("POST", path, files={"file": (name, text.encode())}, data=fields))

    async def read(self, path):
        """What a GET gives, as JSON: a list with all its pages, a file parsed, a refusal by its code."""
        response = await self.request("GET", path)
        if not response.is_success:
            return {"status": response.status_code, "code": response.json()["code"]}
        if path.endswith("format=yaml"):
            return yaml.safe_load(response.text)
        if path.endswith("format=jsonl"):
            return [json.loads(line) for line in response.text.splitlines()]
        body = response.json()
        while body.get("next"):
            page = await self.get(httpx.URL(path).copy_set_param("after", body["next"]))
            body |= {"items": body["items"] + page["items"], "next": page["next"]}
        return body

    async def until(self, path, holds):
        return await eventually(lambda: self.get(path), holds)

    async def ended(self, path):
        return await self.until(path, lambda work: work["status"] not in UNDER_WAY)

    async def start(self, route, /, **fields):
        """The path of a new release, check or run."""
        await self.until("/knowledge/status", lambda status: not status["indexing"])
        work = await self.post(route, **fields)
        return f"{route}/{work.get('id') or work['version']}"

    async def finish(self, route, status, /, **fields):
        """A new release, check or run, which must end in that status."""
        work = await self.ended(await self.start(route, **fields))
        assert work["status"] == status, work
        return work

    async def write(self, entry_id, title, body, **fields):
        await self.put(f"/knowledge/entries/{entry_id}", title=title, body=body, **fields)
        await self.until("/knowledge/status", lambda status: not status["indexing"])

    async def ask(self, text, **fields):
        """The reply in a new conversation, with that conversation's id."""
        started = await self.post("/conversations", **fields)
        return await self.post(f"/conversations/{started['id']}/messages", text=text) | {"id": started["id"]}


@asynccontextmanager
async def up(data, **settings):
    """Yields the API, as the owner of connection.json, and then stops as for an upgrade."""
    with greenroom_process("up", "--data", data, "--port", 0, **settings) as process:
        await asyncio.to_thread(wait_for_line, process, "Greenroom is ready")
        connection = json.loads((data / "connection.json").read_text())
        async with httpx.AsyncClient(base_url=f"{connection['url']}/v1", timeout=60, trust_env=False) as http:
            yield Api(http, bearer(connection["api_key"]))
        process.terminate()
        said, _ = await asyncio.to_thread(process.communicate)
        assert process.returncode == 0, said


def greenroom(*arguments):
    with greenroom_process(*arguments) as process:
        said, _ = process.communicate()
    assert process.returncode == 0, said
