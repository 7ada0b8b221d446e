"""Whatever depends on who acts goes by id, since two keys or people may have one name."""

import pytest

from tests.gateway.clients import json_of, refusal
from tests.shop import eventually

PRICE = {"title": "Shipping", "body": "Shipping costs 4 dollars."}


@pytest.fixture
def namesakes(office):
    """Makes two keys with one name and role, and gives the client and the id of each."""

    async def make(role):
        keys = [await office.new_key(role) for _ in range(2)]
        assert keys[0]["name"] == keys[1]["name"]
        return [(office.http(key["key"]), key["id"]) for key in keys]

    return make


async def read(client, path, **query):
    return json_of(await client.get(f"/v1{path}", params=query))


async def post(client, path, /, **fields):
    return json_of(await client.post(f"/v1{path}", json=fields))


async def publish(client, **fields):
    await eventually(lambda: read(client, "/knowledge/status"), lambda status: not status["indexing"])
    path = f"/releases/{(await post(client, '/releases', **fields))['version']}"
    return await eventually(lambda: read(client, path), lambda release: release["status"] != "evaluating")


async def test_edits_releases_facts_and_events_name_the_id(greenroom, office, owner, namesakes):
    (writer, writer_id), (lead, lead_id) = await namesakes("admin")
    json_of(await lead.put("/v1/knowledge/entries/shipping", json=PRICE))
    await publish(lead)
    dearer = PRICE | {"body": "Shipping costs 6 dollars."}
    saved = [
        await writer.put("/v1/knowledge/entries/shipping", json=dearer),
        await writer.put("/v1/policies/days", json={"label": "Days", "value": "30"}),
        await writer.put("/v1/goldens/cost", json={"question": "What does shipping cost?", "points": ["6"]}),
    ]
    assert [json_of(each)["author_id"] for each in saved] == [writer_id] * 3

    blocked = await publish(writer)
    assert [change["author_id"] for change in (await read(lead, "/diff"))["items"]] == [writer_id] * 2
    check = await post(lead, "/checks", confirmed=[fact["id"] for fact in blocked["verdict"]["facts"]])
    check = await eventually(lambda: read(lead, f"/checks/{check['id']}"), lambda it: it["verdict"])
    forced = await post(lead, "/releases/2/force", reason="The new price is meant.")

    assert [fact["confirmed_by_id"] for fact in check["verdict"]["facts"]] == [lead_id] == [check["actor_id"]]
    assert (forced["actor_id"], forced["force"]["actor_id"]) == (writer_id, lead_id)
    events = await eventually(lambda: greenroom.events_of(office), lambda found: len(found) == 5)
    assert {(each.type, each.data["actor_id"]) for each in events if each.data["version"] == 2} == {
        ("release.requested", writer_id),
        ("release.blocked", writer_id),
        ("release.published", lead_id),
    }
    log = await eventually(lambda: read(owner, "/audit"), lambda log: "release.forced" in str(log))
    [act] = [each for each in log["items"] if each["action"] == "release.forced"]
    assert (act["actor"], act["actor_id"], act["actor_kind"]) == ("an admin", lead_id, "key")


async def test_a_conversation_is_not_a_namesakes(namesakes):
    (first, first_id), (second, second_id) = await namesakes("agent")
    conversation = (await post(first, "/conversations"))["id"]
    await post(first, f"/conversations/{conversation}/messages", text="I want a person.")
    refused = await second.post(f"/v1/conversations/{conversation}/messages", json={"text": "Me too."})
    assert refusal(refused) == (404, "not_found")

    for agent in (second, first):
        path, same_key = f"/v1/inbox/{conversation}/messages", {"Idempotency-Key": "1"}
        held = json_of(await agent.post(path, json={"text": "Hello."}, headers=same_key))

    assert [message["actor_id"] for message in held["messages"][-2:]] == [second_id, first_id]
    assert [item["assignee_id"] for item in (await read(first, "/inbox", mine=True))["items"]] == [first_id]
    assert (await read(second, "/inbox", mine=True))["items"] == []


async def test_revoking_a_key_withdraws_its_own_links_and_not_a_namesakes(owner, namesakes):
    (first, first_id), (second, second_id) = await namesakes("owner")
    for client in (first, second):
        await post(client, "/invitations", role="agent")

    json_of(await owner.delete(f"/v1/keys/{first_id}"))

    assert [link["created_by_id"] for link in (await read(owner, "/invitations"))["items"]] == [second_id]


async def test_inviting_an_email_again_changes_no_history(office, owner):
    async def join():
        link = await post(owner, "/invitations", role="admin", email="mei@shop.example")
        person = office.http()
        session = await post(person, "/join", token=link["path"].partition("#")[2], password=office.workspace)
        person.headers["Greenroom-Workspace"] = office.workspace
        return person, session["workspaces"][0]["member_id"]

    earlier, earlier_id = await join()
    json_of(await earlier.put("/v1/knowledge/entries/shipping", json=PRICE))
    json_of(await owner.delete(f"/v1/members/{earlier_id}"))
    later, later_id = await join()

    entry = await read(later, "/knowledge/entries/shipping")
    assert (entry["author"], entry["author_id"]) == ("mei@shop.example", earlier_id)
    assert (await read(later, "/me"))["actor_id"] == later_id != earlier_id
