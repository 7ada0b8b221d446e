"""Where customers and orders are kept."""

from functools import cache

from greenroom_chassis.collections import index
from greenroom_chassis.service import Service
from greenroom_contracts.chat.customers import Customer, Order


@cache  # an index may be declared only once
class Records:
    def __init__(self, service: Service) -> None:
        self.customers = service.collection("customers", Customer, index("id", unique=True), index("words"))
        self.orders = service.collection(
            "orders",
            Order,
            index("id", unique=True),
            index("customer_id id"),
            index("customer_id -placed_at -id"),
        )
