import pytest

from tests.interfaces.baseline import current, promised
from tests.interfaces.breaking import breaking_changes

HOW_TO_ACCEPT = "If users gain by this, put the upgrade step into the changelog and run `make baseline`."
WEBHOOKS = "paths /v1/webhooks post"
BODY = f"{WEBHOOKS} requestBody content application/json schema"
REPLY = "components schemas SignedWebhook"
EVENT = "channels ReleasePublished messages ReleasePublished payload properties data"
GONE = object()


def test_nothing_that_was_promised_is_broken():
    found = [each for name, now in current().items() for each in breaking_changes(promised(name), now)]

    assert not found, "\n".join([*found, HOW_TO_ACCEPT])


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        (WEBHOOKS, GONE, "POST /v1/webhooks reply 201 is gone"),
        (f"{WEBHOOKS} x-least-role", "owner", "roles no longer has admin"),
        (f"{WEBHOOKS} x-least-role", "agent", None),
        (f"{WEBHOOKS} parameters", [], "Idempotency-Key is gone"),
        (f"{BODY} required", ["url", "events"], "events is now required"),
        (f"{BODY} properties format", GONE, "format is gone"),
        (f"{BODY} properties format enum", ["standard"], "no longer has slack, feishu"),
        (f"{BODY} properties format default", "slack", "another default"),
        (f"{BODY} properties url maxLength", 100, "stricter maxLength"),
        (f"{BODY} properties url maxLength", 9000, None),
        (f"{BODY} properties feishu_secret", {"type": "string"}, "no longer takes null"),
        (f"{BODY} properties colour", {"type": "string"}, None),
        (f"{REPLY} properties secret", GONE, "secret is gone"),
        (f"{REPLY} properties id", {"anyOf": [{"type": "string"}, {"type": "null"}]}, "id may now be null"),
        (f"{REPLY} properties events items type", "integer", "events[] may now be integer"),
        (f"{REPLY} properties format enum", ["standard", "slack", "feishu", "teams"], None),
        (f"{REPLY} required", [], "secret may now be missing"),
        ("paths /v1/new", {"get": {"responses": {}}}, None),
        ("channels ReleasePublished address", "release.live", "release.published is gone"),
        (f"{EVENT} properties version type", "string", "data.version may now be string"),
        (f"{EVENT} properties note", {"type": "string"}, None),
    ],
)
def test_a_breaking_change_is_named_and_an_addition_passes(place, value, said):
    name = "asyncapi.json" if place.startswith("channels") else "openapi.json"
    changed = part = promised(name)
    *path, last = place.split()
    for key in path:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value

    found = breaking_changes(promised(name), changed)

    assert any(said in each for each in found) if said else not found, found
