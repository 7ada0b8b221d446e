"""Where a reply is no longer what it was."""

MISSING = "(missing)"


def differences(old, new, field=""):
    """Yields each field, as `items.0.id`, with both values. `new` may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            yield from differences(value, new.get(name, MISSING), f"{field}.{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{field}.{number}")
    elif old != new:
        yield field.removeprefix("."), old, new
