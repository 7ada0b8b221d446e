"""The shop's customers and their orders."""

from typing import Annotated

from pydantic import AwareDatetime, Field, StringConstraints

from greenroom_contracts.callers import Role
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Done, File, Id, Model, Name, Page, Paged

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)]
Amount = Annotated[float, Field(ge=0, lt=1e12)]


class Customer(Model):
    id: Id
    name: Text = ""
    email: Text = ""
    phone: Text = ""
    address: Text = ""


class OrderItem(Model):
    name: Name
    price: Amount | None = Field(None, description="Of one.")
    quantity: int = Field(1, ge=1, le=1_000_000)
    options: Text = ""


class Order(Model):
    id: Id
    customer_id: Id
    status: Text = ""
    items: list[OrderItem] = Field([], max_length=200)
    total: Amount = Field(description="What the customer paid.")
    refunded: Amount = Field(0, description="What the shop has paid back so far.")
    currency: Annotated[str, StringConstraints(strip_whitespace=True, max_length=10)] = ""
    placed_at: AwareDatetime | None = None
    delivered_at: AwareDatetime | None = None
    tracking: list[Text] = Field([], max_length=50)
    address: Text = ""


class ImportedRecords(Model):
    imported: int = Field(description="Those created and those replaced.")


class PutCustomer(Operation[Customer], Customer):
    """Create or replace a customer."""

    subject = "chat.put_customer"
    route = Route("PUT", "/customers/{id}", Role.ADMIN)


class GetCustomer(Operation[Customer]):
    """Read a customer."""

    subject = "chat.get_customer"
    route = Route("GET", "/customers/{id}", Role.AGENT)

    id: Id


class DeleteCustomer(Operation[Done]):
    """Remove a customer and their orders."""

    subject = "chat.delete_customer"
    route = Route("DELETE", "/customers/{id}", Role.ADMIN)

    id: Id


class ListCustomers(Operation[Page[Customer]], Paged):
    """List the customers by id, or those that a search finds by name."""

    subject = "chat.list_customers"
    route = Route("GET", "/customers", Role.AGENT)

    q: Text = Field("", description="Words that begin a customer's id, name, e-mail address or phone number.")


class ImportCustomers(Operation[ImportedRecords]):
    """Create or replace customers from CSV, xlsx or JSON Lines. One bad row refuses the whole file."""

    subject = "chat.import_customers"
    route = Route("POST", "/customers/imports", Role.ADMIN)
    timeout_seconds = 300

    file: File


class PutOrder(Operation[Order], Order):
    """Create or replace an order."""

    subject = "chat.put_order"
    route = Route("PUT", "/orders/{id}", Role.ADMIN)


class GetOrder(Operation[Order]):
    """Read an order."""

    subject = "chat.get_order"
    route = Route("GET", "/orders/{id}", Role.AGENT)

    id: Id


class DeleteOrder(Operation[Done]):
    """Remove an order."""

    subject = "chat.delete_order"
    route = Route("DELETE", "/orders/{id}", Role.ADMIN)

    id: Id


class ListOrders(Operation[Page[Order]], Paged):
    """List the orders, by id."""

    subject = "chat.list_orders"
    route = Route("GET", "/orders", Role.AGENT)

    customer_id: Id | None = None


class ImportOrders(Operation[ImportedRecords]):
    """Create or replace orders from CSV, xlsx or JSON Lines. One bad row refuses the whole file."""

    subject = "chat.import_orders"
    route = Route("POST", "/orders/imports", Role.ADMIN)
    timeout_seconds = 300

    file: File
