"""Fetches what scrubbing uses: the customer's details and orders."""

from greenroom_chassis.bus import Bus
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.customers import GetCustomer, ListOrders
from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.search import Passage
from greenroom_evaluator.scrubbing import KnownValues


async def fetch_known_values(
    bus: Bus, caller: Caller, customer_id: str | None, passages: list[Passage]
) -> KnownValues:
    articles = [f"{passage.title}\n{passage.text}" for passage in passages]
    if customer_id is None:
        return KnownValues(shop_text="\n".join(articles))
    orders = (await bus.ask(caller, ListOrders(customer_id=customer_id, limit=200))).items
    try:
        customer = await bus.ask(caller, GetCustomer(id=customer_id))
    except NotFound:
        customer = None
    return KnownValues(
        customer=customer,
        order_ids=[order.id for order in orders],
        addresses=sorted({order.address for order in orders}),
        shop_text="\n".join([*articles, *(item.name for order in orders for item in order.items)]),
    )
