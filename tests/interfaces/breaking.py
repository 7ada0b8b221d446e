"""What would break a program that was written against an older OpenAPI or AsyncAPI document."""

import math
from dataclasses import dataclass, replace

from greenroom_contracts.callers import Role

UPPER_LIMITS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
LOWER_LIMITS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")


def breaking_changes(old, new):
    was, now = _promises(old), _promises(new)
    found = [f"{name} is gone" for name in was if name not in now]
    for name in was.keys() & now.keys():
        (sent, before), (_, after) = was[name], now[name]
        found += Comparison(old, new, sent).changes(name, before, after)
    return sorted(set(found))


def _promises(document):
    """Each thing that a program relies on, as (whether the program sends it, its schema)."""
    promises = {
        f"the event {channel['address']}": (False, message["payload"])
        for channel in document.get("channels", {}).values()
        for message in channel["messages"].values()
    }
    for path, methods in document.get("paths", {}).items():
        for method, operation in methods.items():
            promises |= {f"{method.upper()} {path} {part}": it for part, it in _parts(document, operation)}
    return promises


def _parts(document, operation):
    least = Role(operation.get("x-least-role", "anyone"))
    yield "roles", (True, {"enum": [role.value for role in Role if role.covers(least)]})
    parameters = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", [])}
    required = [name for name, each in parameters.items() if each["required"]]
    properties = {name: each["schema"] for name, each in parameters.items()}
    yield "parameters", (True, {"properties": properties, "required": required})
    body = operation.get("requestBody", {})
    yield "request", (True, {"required": ["body"] if body.get("required") else []})
    for kind, content in body.get("content", {}).items():
        yield f"body ({kind})", (True, content["schema"])
    for status, response in operation["responses"].items():
        response = _resolved(document, response)
        headers = {name: header["schema"] for name, header in response.get("headers", {}).items()}
        yield f"reply {status}", (False, {"properties": headers})
        for kind, content in response.get("content", {}).items():
            yield f"reply {status} ({kind})", (False, content["schema"])


@dataclass(frozen=True)
class Comparison:
    """What a program sends must still be accepted, and what it receives must still be as it expects."""

    old: dict
    new: dict
    sent: bool
    inside: tuple = ()  # references under comparison, since a schema may hold itself

    def changes(self, where, before, after):
        pair = before.get("$ref"), after.get("$ref")
        if all(pair) and pair in self.inside:
            return []
        deeper = replace(self, inside=(*self.inside, pair))
        found = []
        if self.sent and "default" in before and before["default"] != after.get("default"):
            found.append(f"{where} has another default")
        olds, news = _alternatives(self.old, before), _alternatives(self.new, after)
        for each in olds if self.sent else news:
            pairs = [(each, other) for other in news] if self.sent else [(other, each) for other in olds]
            tried = [list(deeper.changes_of_one(where, *two)) for two in pairs if deeper.same_type(*two)]
            verb = "no longer takes" if self.sent else "may now be"
            found += min(tried, key=len, default=[f"{where} {verb} {each.get('type', 'anything')}"])
        return found

    def same_type(self, before, after):
        narrow, wide = (each.get("type") for each in ((before, after) if self.sent else (after, before)))
        return wide in (narrow, None) or (narrow, wide) == ("integer", "number")

    def changes_of_one(self, where, before, after):
        # A new value in a reply is an addition. A value that goes may well have been renamed.
        if (now := _values(after)) is not None:
            if lost := [value for value in _values(before) or () if value not in now]:
                yield f"{where} no longer has {', '.join(map(str, lost))}"
            elif self.sent and _values(before) is None:
                yield f"{where} now takes only certain values"
        if self.sent:
            yield from (f"{where} has a stricter {limit}" for limit in _tightened(before, after))
        elif before.get("format", after.get("format")) != after.get("format"):
            yield f"{where} has another format"
        yield from self._of_fields(where, before, after)
        for inner in ("items", "additionalProperties"):
            if isinstance(before.get(inner), dict) and isinstance(after.get(inner), dict):
                yield from self.changes(f"{where}[]", before[inner], after[inner])

    def _of_fields(self, where, before, after):
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self.changes(f"{where}.{name}", field, after["properties"][name])
            else:
                yield f"{where}.{name} is gone"
        was, now = (set(each.get("required", ())) for each in (before, after))
        if self.sent:
            yield from (f"{where}.{name} is now required" for name in now - was)
        else:
            kept = after.get("properties", {}).keys()
            yield from (f"{where}.{name} may now be missing" for name in (was - now) & kept)


def _tightened(before, after):
    yield from (key for key in UPPER_LIMITS if after.get(key, math.inf) < before.get(key, math.inf))
    yield from (key for key in LOWER_LIMITS if after.get(key, -math.inf) > before.get(key, -math.inf))
    yield from (key for key in ("pattern", "format") if key in after and after[key] != before.get(key))
    if after.get("additionalProperties") is False and before.get("additionalProperties") is not False:
        yield "set of fields"


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _alternatives(document, schema):
    schema = _resolved(document, schema)
    choices = schema.get("anyOf") or schema.get("oneOf")
    return [one for each in choices for one in _alternatives(document, each)] if choices else [schema]


def _resolved(document, schema):
    if "$ref" not in schema:
        return schema
    found = document
    for key in schema["$ref"].split("/")[1:]:
        found = found[key]
    return found
