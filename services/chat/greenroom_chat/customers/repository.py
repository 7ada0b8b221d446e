"""Stored customers and orders."""

from greenroom_chassis.collections import global_index, index
from greenroom_chassis.service import Service
from greenroom_contracts.chat.customers import Customer, Order


class CustomerRepository:
    def __init__(self, service: Service) -> None:
        # Only one index of each begins with the workspace, so MongoDB has no plans to choose between.
        self.customers = service.collection(
            "customers", Customer, index("id", unique=True), global_index("words workspace")
        )
        self.orders = service.collection(
            "orders", Order, index("id", unique=True), global_index("customer_id workspace id")
        )
