"""A workspace, as seen over HTTP."""

from collections.abc import Callable
from dataclasses import dataclass

import httpx

from tests.installation import OPERATOR_KEY


def client_with(url, key, transport):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.AsyncClient(base_url=url, headers=headers, transport=transport, timeout=60)


def json_of(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    """The status and code of a well-formed problem document."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    problem = response.json()
    assert problem.keys() >= {"type", "title", "detail"}
    assert problem["status"] == response.status_code
    return response.status_code, problem["code"]


@dataclass
class Office:
    http: Callable[..., httpx.AsyncClient]
    workspace: str
    owner: httpx.AsyncClient
    visitor: httpx.AsyncClient

    @classmethod
    async def open(cls, http):
        made = json_of(await http(OPERATOR_KEY).post("/v1/workspaces", json={"name": "Shop"}))
        return cls(http, made["id"], http(made["api_key"]), http(made["widget_key"]))

    async def new_key(self, role):
        return json_of(await self.owner.post("/v1/keys", json={"name": f"an {role}", "role": role}))

    async def staff(self, role):
        return self.http((await self.new_key(role))["key"])
