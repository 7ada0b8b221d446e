import asyncio
import json

import pytest

from greenroom_contracts.callers import Caller
from greenroom_contracts.evaluator.runs import WatchRun
from greenroom_contracts.values import MAX_FILE_BYTES, Turn
from greenroom_gateway.http.decoding import MAX_VISITOR_BYTES
from tests.gateway.clients import json_of, refusal
from tests.shop import eventually

ENTRY = {"title": "退货", "body": "七天内可以退货。"}
PUT = "PUT /v1/knowledge/entries/returns"


@pytest.mark.parametrize(
    ("route", "sent", "code", "named"),
    [
        (PUT, {"json": {"title": "Returns"}}, "invalid", "body"),
        (PUT, {"json": ENTRY | {"titel": "x"}}, "invalid", "titel"),
        (PUT, {"json": ENTRY | {"id": "other"}}, "invalid", "id: differs"),
        (PUT, {"json": ENTRY, "headers": {"If-Match": "soon"}}, "invalid", "If-Match"),
        (PUT, {"content": '{"title": "x",\n "body": }'}, "malformed", "line 2"),
        (PUT, {"content": '{"title": "退货"}'.encode("gbk")}, "malformed", "UTF-8"),
        (PUT, {"content": '{"title": "\\ud800"}'}, "malformed", "JSON"),
        (PUT, {"content": "[" * 100_000}, "malformed", "recursion"),
        (PUT, {"json": [ENTRY]}, "malformed", "object"),
        ("GET /v1/knowledge/entries?limit=0", {}, "invalid", "limit"),
        ("GET /v1/knowledge/entries?limit=1&limit=2", {}, "invalid", "limit"),
        ("GET /v1/releases/latest", {}, "invalid", "version"),
        ("POST /v1/releases?fresh=true", {}, "invalid", "fresh"),
        ("POST /v1/releases", {"headers": {"If-Match": '"1"'}}, "invalid", "If-Match"),
        ("POST /v1/releases", {"headers": {"Idempotency-Key": "k" * 300}}, "invalid", "Idempotency-Key"),
        ("POST /v1/tests/imports", {"json": {}}, "malformed", "multipart"),
        ("POST /v1/tests/imports", {"files": {"file": (None, "text")}}, "invalid", "file"),
        (
            "POST /v1/tests/imports",
            {"headers": {"Content-Type": "multipart/form-data"}},
            "malformed",
            "bound",
        ),
        ("GET /v1/nothing", {}, "unknown_route", "/v1/nothing"),
        ("DELETE /v1/releases", {}, "method_not_allowed", "DELETE"),
        ("GET /v1/me", {"headers": {"Authorization": "Bearer gr_guess"}}, "unauthorized", "unknown"),
        ("GET /v1/me", {"headers": {"Authorization": "gr_guess"}}, "unauthorized", "Bearer"),
    ],
)
async def test_a_bad_request_gets_a_problem_that_names_the_cause(owner, route, sent, code, named):
    reply = await owner.request(*route.split(), **sent)

    assert refusal(reply)[1] == code
    assert named in reply.json()["detail"]


async def test_an_edit_on_a_stale_etag_is_a_conflict(owner):
    path = "/v1/knowledge/entries/退货-%231%3F"
    first = await owner.put(path, json=ENTRY, headers={"If-None-Match": "*"})
    seen = {"If-Match": first.headers["ETag"]}

    second = await owner.put(path, json=ENTRY | {"body": "十四天。"}, headers=seen)
    stale = await owner.put(path, json=ENTRY | {"body": "三十天。"}, headers=seen)

    assert json_of(first)["id"] == "退货-#1?"
    assert refusal(stale) == (409, "edit_conflict")
    assert (await owner.get(path)).headers["ETag"] == second.headers["ETag"] != first.headers["ETag"]


async def test_a_patch_leaves_alone_what_it_does_not_name(owner):
    await owner.patch("/v1/profile", json={"name": "Pip", "model": "small"})

    profile = json_of(await owner.patch("/v1/profile", json={"tone": "brisk"}))

    assert (profile["name"], profile["model"], profile["tone"]) == ("Pip", "small", "brisk")


async def test_a_file_goes_up_and_comes_down(owner):
    upload = json.dumps({"id": "returns", **ENTRY})
    json_of(await owner.post("/v1/knowledge/imports", files={"file": ("常见问题.jsonl", upload)}))
    await eventually(lambda: owner.get("/v1/knowledge/status"), lambda status: status.json()["ready"])

    download = await owner.get("/v1/knowledge/export", params={"format": "jsonl"})

    assert download.headers["Content-Disposition"].startswith("attachment; filename=")
    assert json.loads(download.content)["body"] == ENTRY["body"]


async def test_a_declared_size_is_refused_before_the_body_is_sent(greenroom, owner):
    reader, writer = await asyncio.open_connection("127.0.0.1", greenroom.settings.port)
    head = [
        "POST /v1/knowledge/imports HTTP/1.1",
        "Host: localhost",
        f"Authorization: {owner.headers['Authorization']}",
        "Content-Type: multipart/form-data; boundary=b",
        f"Content-Length: {2 * MAX_FILE_BYTES}",
    ]
    writer.write("\r\n".join([*head, "", ""]).encode())

    assert (await reader.readline()).startswith(b"HTTP/1.1 413")
    writer.close()


async def test_an_undeclared_size_is_refused_too(office):
    async def chunks():
        for _ in range(3):
            yield b" " * MAX_VISITOR_BYTES

    assert refusal(await office.visitor.post("/v1/conversations", content=chunks())) == (413, "too_large")


async def test_a_feed_is_relayed_until_its_key_is_revoked(greenroom, office, owner, http):
    await owner.post("/v1/goldens", json={"question": "Can I return it?", "points": ["yes"]})
    run = json_of(await owner.post("/v1/runs", json={}))["id"]
    feed = await greenroom.bus.ask(Caller.system(office.workspace), WatchRun(id=run))
    watcher = await office.new_key("admin")

    async with http(watcher["key"]).stream("GET", f"/v1/runs/{run}/events") as stream:
        lines = stream.aiter_lines()
        await greenroom.bus.notify(feed.subject, Turn(role="user", text="one\n\ntwo"))
        heard = await anext(line async for line in lines if "two" in line)
        await owner.delete(f"/v1/keys/{watcher['id']}")
        await greenroom.bus.notify(feed.subject, Turn(role="user", text="too late"))

        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert json.loads(heard.removeprefix("data: "))["text"] == "one\n\ntwo"
        assert not [line async for line in lines if "too late" in line]
