"""The descriptions that programs were promised, kept in docs/. `make baseline` renews them."""

import json
from pathlib import Path

from greenroom_gateway.http.asyncapi import describe_events
from greenroom_gateway.http.endpoints import public_endpoints
from greenroom_gateway.http.openapi import describe

DOCS = Path(__file__).parents[2] / "docs"
ONE_A_LINE = ("paths", "components", "schemas", "channels", "operations")


def current():
    return {"openapi.json": describe(public_endpoints()), "asyncapi.json": describe_events()}


def promised(name):
    return json.loads((DOCS / name).read_text(encoding="utf-8"))


def written(value, spread=True):
    """A line for each path, schema and channel: short, and yet a diff shows what changed."""
    if not spread:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    lines = (f"{json.dumps(key)}:{written(inner, key in ONE_A_LINE)}" for key, inner in value.items())
    return "{\n" + ",\n".join(lines) + "\n}"


if __name__ == "__main__":
    for name, description in current().items():
        (DOCS / name).write_text(written(description) + "\n", encoding="utf-8")
