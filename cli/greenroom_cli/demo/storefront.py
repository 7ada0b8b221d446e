"""The demo shop's own page, which embeds the widget as any site would."""

from pathlib import Path

from fastapi import Request, Response
from starlette.routing import Route

from greenroom_chassis.bus import Bus
from greenroom_contracts.callers import Caller
from greenroom_contracts.gateway.keys import GetWidgetKey
from greenroom_gateway.http.pages import page


def storefront(bus: Bus, owner: Caller) -> Route:
    html = Path(__file__).with_suffix(".html").read_bytes()

    async def show(request: Request) -> Response:
        widget = await bus.ask(owner, GetWidgetKey())
        return page(html.replace(b"WIDGET_KEY", widget.key.encode()))

    return Route("/shop", show)
