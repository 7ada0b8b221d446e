import asyncio

from pymongo import MongoClient

from tests.gateway.clients import json_of, refusal
from tests.shop import eventually


async def test_a_key_is_shown_once_and_is_nowhere_in_the_store(greenroom, office, owner, http):
    create = {"json": {"name": "deploy bot", "role": "admin"}, "headers": {"Idempotency-Key": "a"}}
    made = json_of(await owner.post("/v1/keys", **create))

    me = json_of(await http(made["key"]).get("/v1/me"))
    assert me == {
        "workspace": office.workspace,
        "actor": "deploy bot",
        "actor_id": made["id"],
        "actor_kind": "key",
        "role": "admin",
    }
    listed = await owner.get("/v1/keys")
    assert [key["name"] for key in listed.json()["items"]] == ["owner", "deploy bot"]
    assert made["key"] not in listed.text
    with MongoClient(greenroom.settings.mongo_url) as mongo:
        store = mongo.greenroom_gateway
        assert made["key"] not in str([list(store[name].find()) for name in store.list_collection_names()])


async def test_a_revoked_key_is_refused_at_once_and_the_audit_log_tells(office, owner, http):
    made = await office.new_key("agent")
    json_of(await http(made["key"]).get("/v1/me"))

    json_of(await owner.delete(f"/v1/keys/{made['id']}"))

    assert refusal(await http(made["key"]).get("/v1/me")) == (401, "unauthorized")

    async def acts():
        items = json_of(await owner.get("/v1/audit"))["items"]
        return [(act["actor"], act["action"]) for act in items if act["target"] == made["id"]]

    assert await eventually(acts, lambda found: len(found) == 2) == [
        ("owner", "key.revoked"),
        ("owner", "key.created"),
    ]


async def test_the_last_owner_key_stays_even_when_both_are_revoked_at_once(office, owner):
    await office.new_key("owner")
    keys = json_of(await owner.get("/v1/keys"))["items"]

    replies = await asyncio.gather(*(owner.delete(f"/v1/keys/{key['id']}") for key in keys))

    assert [refusal(reply) for reply in replies if reply.is_error] == [(409, "last_owner_key")]


async def test_the_operator_lets_a_locked_out_owner_back_in(office, operator, http):
    issued = json_of(await operator.post(f"/v1/workspaces/{office.workspace}/keys"))

    assert json_of(await http(issued["key"]).get("/v1/me"))["workspace"] == office.workspace
    assert refusal(await operator.post("/v1/workspaces/nowhere/keys")) == (404, "not_found")


async def test_renewing_the_widget_key_ends_the_old_one(office, owner, http):
    renewed = json_of(await owner.post("/v1/widget-key"))

    assert json_of(await owner.get("/v1/widget-key")) == renewed
    assert refusal(await office.visitor.post("/v1/conversations")) == (401, "unauthorized")
    assert (await http(renewed["key"]).post("/v1/conversations")).status_code == 201


async def test_a_visitor_reaches_only_their_own_conversation_and_never_test_chat(office):
    mine, theirs = [json_of(await office.visitor.post("/v1/conversations")) for _ in range(2)]
    token = {"Greenroom-Visitor": mine["visitor_token"]}

    assert json_of(await office.visitor.get(f"/v1/conversations/{mine['id']}", headers=token))
    for refused in (
        await office.visitor.get(f"/v1/conversations/{theirs['id']}", headers=token),
        await office.visitor.get(f"/v1/conversations/{mine['id']}"),
        await office.visitor.post("/v1/conversations", json={"test": True}),
        await office.visitor.post("/v1/conversations", json={"customer_id": "somebody"}),
    ):
        assert refusal(refused)[0] in (403, 404)
