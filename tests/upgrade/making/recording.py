"""Reads all that the API has to show."""

import re
from urllib.parse import quote

# Feeds, and probes of the moment.
NOT_RECORDED = re.compile(r".*/events|/healthz|/readyz|/v1/doctor")

SINGLE = """
    /actions /analytics /analytics?version=1 /analytics/autonomy /analytics/unanswered /audit /customers?q=an
    /diff /diff?base=0 /golden-suggestions /inbox /inbox/counts /invitations /keys /knowledge/status
    /knowledge/export?format=jsonl /me /members /models /orders?customer_id=ann /profile /questions
    /questions?excluded=true /releases/live /runs?daily=true /settings /settings/secrets
    /test-chat/suggestions /tests/export?format=yaml /usage /widget /widget-key /workspace
""".split()  # noqa: SIM905

# Each list, and what there is to read of each of its items.
LISTS = {
    "/knowledge/entries": ["/knowledge/entries/{id}"],
    "/knowledge/imports": ["/knowledge/imports/{id}", "/knowledge/imports/{id}/files"],
    "/skills": ["/skills/{id}"],
    "/policies": ["/policies/{key}"],
    "/releases": [
        "/releases/{version}",
        "/releases/{version}/cases",
        "/releases/{version}/cases?result=lost",
        "/releases/{version}/report?format=json",
        "/diff?base=0&target={version}",
        "/diff?base=1&target={version}",
    ],
    "/goldens": ["/goldens/{id}", "/goldens/{id}/results"],
    "/answer-tests": ["/answer-tests/{id}", "/answer-tests/{id}/results"],
    "/scenarios": ["/scenarios/{id}", "/scenarios/{id}/results"],
    "/runs": ["/runs/{id}", "/runs/{id}/results", "/runs/{id}/report?format=json"],
    "/inbox?status=all": ["/conversations/{id}"],
    "/customers": ["/customers/{id}"],
    "/orders": ["/orders/{id}"],
    "/webhooks": ["/webhooks/{id}", "/webhooks/{id}/deliveries"],
}


async def everything(api, facts):
    """By caller and path."""
    shop, unpublished = (api.using(facts["callers"][name]) for name in ("shop", "unpublished"))
    conversations = facts["conversations"]
    checks = [f"{check}{part}" for check in facts["checks"] for part in ("", "/cases", "/report?format=json")]
    unlisted = [f"/conversations/{conversations[name]}" for name in ("test chat", "erased")]
    staff = ["/me", "/inbox/counts", "/profile", "/keys"]
    paths = {
        "shop": [
            *await paths_of(shop),
            *checks,
            *unlisted,
            "/customers/gone",
            "/knowledge/entries/gift-wrap",
        ],
        "unpublished": await paths_of(unpublished),
        "operator": ["/workspaces", "/dead-letters"],
        "session": ["/session", *staff],
        "visitor": ["/widget", f"/conversations/{conversations['visitor']}", "/inbox/counts"],
        **dict.fromkeys(["agent key", "admin key", "owner key", "revoked key"], staff),
    }
    await require_every_route(api, [path for each in paths.values() for path in each])
    return {name: await these(api.using(facts["callers"][name]), each) for name, each in paths.items()}


async def these(api, paths):
    return {path: await api.read(path) for path in paths}


async def paths_of(api):
    paths = [*SINGLE, *LISTS]
    for listing, patterns in LISTS.items():
        for item in (await api.read(listing))["items"]:
            quoted = {name: quote(str(value), safe="") for name, value in item.items()}
            paths += [pattern.format_map(quoted) for pattern in patterns]
    return paths


async def require_every_route(api, paths):
    routes = (await api.get(api.http.base_url.join("/openapi.json")))["paths"]
    for route, methods in routes.items():
        if "get" in methods and not NOT_RECORDED.fullmatch(route):
            pattern = re.sub(r"{\w+}", "[^/]+", route.removeprefix("/v1")) + r"(\?.*)?"
            assert any(re.fullmatch(pattern, path) for path in paths), f"GET {route} is not recorded."
