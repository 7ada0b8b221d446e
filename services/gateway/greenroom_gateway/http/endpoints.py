"""Where each field of an operation sits in an HTTP request. The decoder and /openapi.json both read it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args, get_origin

from greenroom_contracts.catalog import operations
from greenroom_contracts.operations import Operation, Route
from greenroom_contracts.values import Conditional, File

PREFIX = "/v1"


@dataclass(frozen=True)
class Endpoint:
    operation: type[Operation[Any]]
    route: Route

    @property
    def path(self) -> str:
        return PREFIX + self.route.path

    @cached_property
    def path_fields(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.route.path)

    @cached_property
    def file_fields(self) -> frozenset[str]:
        """These come in a multipart body."""
        return self._fields_holding(File)

    @cached_property
    def needs_file(self) -> bool:
        """If not, the body may be JSON."""
        return any(self.operation.model_fields[name].is_required() for name in self.file_fields)

    @cached_property
    def list_fields(self) -> frozenset[str]:
        """These are given by repeating the name, in a query or a form."""
        return self._fields_holding(list)

    @property
    def has_body(self) -> bool:
        """Without one, the fields that are not in the path come from the query."""
        return self.route.method not in ("GET", "DELETE")

    @cached_property
    def is_edit(self) -> bool:
        return issubclass(self.operation, Conditional)

    @cached_property
    def has_etag(self) -> bool:
        return "revision" in self.operation.reply_type().model_fields

    def _fields_holding(self, kind: type) -> frozenset[str]:
        fields = self.operation.model_fields
        return frozenset(name for name, field in fields.items() if _holds(field.annotation, kind))


def _holds(annotation: Any, kind: type) -> bool:
    if kind in (annotation, get_origin(annotation)):
        return True
    return any(_holds(inner, kind) for inner in get_args(annotation))


def public_endpoints() -> list[Endpoint]:
    """In matching order: /releases/live before /releases/{version}."""
    endpoints = [Endpoint(operation, operation.route) for operation in operations() if operation.route]
    return sorted(endpoints, key=lambda endpoint: endpoint.path.split("/"))  # "{" sorts after the letters
