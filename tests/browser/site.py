"""A new workspace, as a browser meets it."""

from dataclasses import dataclass

from greenroom_chassis.clock import new_id
from greenroom_contracts.callers import Caller, Role
from greenroom_contracts.gateway.accounts import Invite, Join
from greenroom_contracts.gateway.keys import CreateWorkspace
from greenroom_gateway.access.key_repository import OPERATOR
from greenroom_gateway.http.browsers import COOKIE
from tests.shop import Shop, person

PASSWORD = "a password for the tests"


@dataclass
class Site:
    url: str
    shop: Shop
    api_key: str
    widget_key: str

    @classmethod
    async def open(cls, greenroom, name="Test shop"):
        made = await greenroom.bus.ask(OPERATOR, CreateWorkspace(name=name))
        shop = Shop(greenroom.bus, Caller(workspace=made.id, principal=person("owner"), role=Role.OWNER))
        return cls(greenroom.url, shop, made.api_key, made.widget_key)

    async def link(self, role="owner"):
        """The address of a one-time link."""
        return self.url + (await self.shop.ask(Invite(role=role))).path

    async def sign_in(self, page, role="owner"):
        """Give the page the session of a new member, and return their email."""
        token, email = (await self.link(role)).partition("#")[2], f"{new_id(role)[:12]}@shop.example"
        session = await self.shop.ask(Join(token=token, email=email, password=PASSWORD))
        await page.context.add_cookies([{"name": COOKIE, "value": session.cookie, "url": self.url}])
        return email
