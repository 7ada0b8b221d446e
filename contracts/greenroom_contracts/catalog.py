"""Every declared operation, found by importing the contracts."""

import importlib
import inspect
import pkgutil
from typing import Any

import greenroom_contracts
from greenroom_contracts.operations import Operation


def operations() -> list[type[Operation[Any]]]:
    names = (module.name for module in pkgutil.walk_packages(greenroom_contracts.__path__, f"{__package__}."))
    return [
        value
        for module in map(importlib.import_module, names)
        for value in vars(module).values()
        if inspect.isclass(value) and issubclass(value, Operation)
        if "subject" in vars(value) and value.__module__ == module.__name__
    ]
