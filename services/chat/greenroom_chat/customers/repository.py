"""Stored customers and orders.

Only one index of each begins with the workspace, so MongoDB has no plans to choose between.
"""

from greenroom_chassis.collections import Collection, global_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.chat.customers import Customer, Order


def open_customers(service: Service) -> Collection[Customer]:
    return service.collection(
        "customers", Customer, index("id", unique=True), global_index("words workspace")
    )


def open_orders(service: Service) -> Collection[Order]:
    return service.collection(
        "orders", Order, index("id", unique=True), global_index("customer_id workspace id")
    )
