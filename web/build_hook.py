"""Puts the console and the widget into wheels and sdists, so that an installed Greenroom needs no Node."""

from pathlib import Path
from runpy import run_path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

web = run_path(str(Path(__file__).with_name("build.py")))


class WebBuild(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return [] if web["is_built"]() or web["has_node"]() else ["py-rattler>=0.30,<0.31"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # there, make builds them whenever they change
            web["build"]()
