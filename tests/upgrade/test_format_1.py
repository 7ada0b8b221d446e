"""What the release of stored format 1 left behind opens whole. `making/__main__.py` says how it was made."""

import asyncio
import re
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import nats
import pytest
from standardwebhooks import Webhook

from greenroom_cli.backups.places import servers_of
from greenroom_contracts.events import INTERNAL_STREAM
from greenroom_evaluator.migrations import SUBJECTS_NO_LONGER_READ
from tests.durability.everything import places_holding
from tests.receiver import receiving
from tests.shop import eventually
from tests.upgrade.api import up
from tests.upgrade.differences import differences
from tests.upgrade.making.content import GIFT_WRAP, RETURNS, SHIPPING
from tests.upgrade.opening import (
    facts_of,
    kill_migrations,
    replies_of,
    restore_backup,
    turn_back_time,
    unpack_folder,
)

FIXTURE = Path(__file__).with_name("format-1")
FACTS, REPLIES = facts_of(FIXTURE), replies_of(FIXTURE)
CALLERS, CONVERSATIONS = FACTS["callers"], FACTS["conversations"]

# Patterns of "CALLER PATH", and of the fields there that may differ from the recorded ones.
MAY_DIFFER = {
    # Not stored, but worked out by today's code.
    r".* /(golden-suggestions|test-chat/suggestions)": r"items.*",
    r".* /diff.*": r"draft",
    r".* /models": r"responder|judge",
    # The work that was under way goes on.
    r"busy /(releases/2|checks/\w+)": r"status|summary|live|settled_at|progress\..*|verdict",
    r"busy /runs/\w+": r"status|summary|ended_at|counts\..*|judge",
    r"operator /workspaces": r"items\.\d\.live_version",
}


def unpack_folder_and_kill_migrations(fixture, data):
    unpack_folder(fixture, data)
    deaths = kill_migrations(data)
    assert set(deaths) >= {
        "config after update workspaces #1",
        "config after update verdicts #1",
        "config after update jobs from releases #1",
        "evaluator after update evaluations from runs #1",
        "evaluator after update evaluations from checks #1",
        "evaluator after drop runs #1",
        "evaluator after update jobs from evaluations #1",
    }


@pytest.mark.parametrize(
    "put_in_place", [pytest.param(unpack_folder_and_kill_migrations, marks=pytest.mark.slow), restore_backup]
)
async def test_an_installation_of_format_1_opens_whole_and_goes_on(put_in_place, tmp_path, monkeypatch):
    data = tmp_path / "data"
    turn_back_time(FACTS["stopped_at"], tmp_path / "programs", monkeypatch)
    await asyncio.to_thread(put_in_place, FIXTURE, data)
    settings = {"outbound_allow": "127.0.0.1", "operator_key": FACTS["operator_key"]}

    async with receiving() as endpoint, up(data, **settings) as api:
        shop = api.using(CALLERS["shop"])
        await every_reply_is_still_given(api)
        await old_conversations_are_found_and_counted(shop)
        await old_waits_are_timed(shop)
        await change_sets_and_history_work(shop)
        await people_get_in(api.using({}))
        await names_still_say_whose_it_is(api)
        await a_repeated_post_gets_its_first_reply(shop)
        await conversations_go_on(shop, endpoint)
        await a_waiting_delivery_can_be_sent(shop, endpoint)
        await old_tests_run(shop)
        await the_shop_publishes_and_rolls_back(shop)
        await an_erasure_reaches_old_verdicts(shop, data)
        await an_erasure_reaches_old_tests(shop)
        await the_work_under_way_ends(api.using(CALLERS["busy"]))
        await no_consumer_is_left_unread(data)
        await no_event_was_set_aside(api.using(CALLERS["operator"]))


async def every_reply_is_still_given(api):
    changed = [
        f"{caller} {path}: {field} was {old!r:.300}, and is {new!r:.300}"
        for caller, replies in REPLIES.items()
        for path, reply in replies.items()
        for field, old, new in differences(reply, await api.using(CALLERS[caller]).read(path))
        if not may_differ(f"{caller} {path}", field)
    ]
    assert not changed, "\n".join(changed)


def may_differ(request, field):
    return any(
        re.fullmatch(where, request) and re.fullmatch(MAY_DIFFER[where], field) for where in MAY_DIFFER
    )


async def old_conversations_are_found_and_counted(shop):
    found = (await shop.get(f"/inbox?q={RETURNS}"))["items"]
    assert found
    for each in found:
        assert RETURNS in str(await shop.get(f"/conversations/{each['id']}"))
    total = (await shop.get("/analytics"))["total"]
    kept = total["conversations"] - 1  # one was erased
    assert total["resolved_share"] == total["resolved_by_ai"] / kept > 0


async def old_waits_are_timed(shop):
    waiting = (await shop.get("/inbox?status=waiting"))["items"]
    assert waiting
    assert [each["waiting_since"] for each in waiting] == [each["active_at"] for each in waiting]


async def change_sets_and_history_work(shop):
    opened = await shop.post("/change-sets", name="Sale")
    assert (await shop.using(shop.headers | {"Greenroom-Change-Set": opened["id"]}).get("/diff"))[
        "total"
    ] == 0
    for change in (await shop.get("/diff?base=0&target=1"))["items"]:
        if change["kind"] != "profile":
            history = await shop.get(f"/history/{change['kind']}/{quote(change['id'], safe='')}")
            assert change["after"] in [past["text"] for past in history["items"]]


async def people_get_in(anybody):
    for email, password in FACTS["passwords"].items():
        [membership] = (await anybody.post("/session", email=email, password=password))["workspaces"]
        assert (membership["workspace"], membership["role"]) == (FACTS["workspace"], email.partition("@")[0])
    joined = await anybody.post("/join", token=FACTS["invitation"], password="a new password", name="New")
    assert (joined["email"], joined["workspaces"][0]["role"]) == ("new@tea.example", "admin")
    anybody.http.cookies.clear()


async def names_still_say_whose_it_is(api):
    """Format 1 kept no principal's id."""
    agent, admin = api.using(CALLERS["agent key"]), api.using(CALLERS["admin key"])
    [held] = (await agent.get("/inbox?mine=true"))["items"]
    assert (held["id"], held["assignee"], held["assignee_id"]) == (CONVERSATIONS["taken over"], "agent", None)
    assert (await admin.get("/inbox?mine=true"))["items"] == []


async def a_repeated_post_gets_its_first_reply(shop):
    for path, first in FACTS["posted_once"].items():
        reply = await shop.using(shop.headers | {"Idempotency-Key": path}).post(path, **first["fields"])
        assert not [*differences(first["reply"], reply)]


async def conversations_go_on(shop, endpoint):
    visitor = shop.using(CALLERS["visitor"])
    reply = await visitor.post(f"/conversations/{CONVERSATIONS['visitor']}/messages", text=SHIPPING)
    assert (reply["version"], "4 dollars" in reply["text"]) == (1, True)
    reply = await shop.ask(SHIPPING)
    assert (reply["version"], "6 dollars" in reply["text"]) == (9, True)
    assert (await shop.post(f"/inbox/{CONVERSATIONS['draft']}/draft/send"))["status"] == "ai"

    await shop.patch("/settings", actions={"refund": {"url": endpoint.url, "needs_approval": False}})
    waiting = await shop.get(f"/conversations/{CONVERSATIONS['approval']}")
    await shop.post(f"/inbox/{waiting['id']}/approvals/{waiting['approval']['id']}", approve=True)
    again = await shop.ask("I want a refund for order #A1001.", customer_id="ann")
    assert again["outcome"] == "handed_off"
    [paid] = endpoint.requests
    assert is_signed(paid, REPLIES["shop"]["/settings/secrets"]["actions"])
    assert paid.json["arguments"]["order_id"] == "#B2001"


async def a_waiting_delivery_can_be_sent(shop, endpoint):
    endpoint.requests.clear()
    webhook = f"/webhooks/{FACTS['webhook']['id']}"
    [waiting] = (await shop.get(f"{webhook}/deliveries?status=pending"))["items"]
    await shop.patch(webhook, url=endpoint.url)
    await shop.post(f"{webhook}/deliveries/{waiting['id']}/resend")
    [heard] = await eventually(endpoint.received)
    assert (heard.json["type"], heard.json["data"]["withdrawn_version"]) == ("release.rolled_back", 10)
    assert is_signed(heard, FACTS["webhook"]["secret"])


def is_signed(request, secret):
    """`verify` would refuse it for its age."""
    headers = request.headers
    sent_at = datetime.fromtimestamp(int(headers["webhook-timestamp"]), UTC)
    signature = Webhook(secret).sign(headers["webhook-id"], sent_at, request.body.decode())
    return signature == headers["webhook-signature"]


async def old_tests_run(shop):
    run = await shop.finish("/runs", "failed", version="live")
    results = (await shop.read(f"/runs/{run['id']}/results"))["items"]
    assert [each["test_id"] for each in results if each["status"] != "passed"] == ["never-right"]
    history = (await shop.read("/goldens/returns/results"))["items"]
    assert history[0]["run_id"] == run["id"]
    assert not [*differences(REPLIES["shop"]["/goldens/returns/results"]["items"], history[1:])]
    suggested = (await shop.get("/golden-suggestions"))["items"]
    assert FACTS["dismissed"] not in [each["id"] for each in suggested]


async def the_shop_publishes_and_rolls_back(shop):
    unpublished = await shop.read("/diff")
    await shop.write("kettles", "Kettles", "Descale a kettle with citric acid once a month.")
    release = await shop.finish("/releases", "published", only=[{"kind": "entry", "id": "kettles"}])
    assert (release["version"], release["base_version"], release["change_count"]) == (11, 9, 1)
    assert release["verdict"]["record"]["cases"].keys() >= {"recent", "golden", "answer_test", "scenario"}
    assert "citric acid" in (await shop.ask("How do I descale a kettle?"))["text"]
    assert (await shop.read("/diff"))["items"] == unpublished["items"]

    await shop.post("/releases/1/rollback")
    reply = await shop.ask(GIFT_WRAP)
    assert (reply["version"], "rice paper" in reply["text"]) == (1, True)

    applied = await shop.post(f"{FACTS['preview']}/apply")
    await shop.ended(f"/knowledge/imports/{applied['id']}")
    assert "dishwasher" in (await shop.get("/knowledge/entries/strainers"))["body"]


async def an_erasure_reaches_old_verdicts(shop, data):
    words = ("zebrawood", "Quillfeather", "Marrowgate", "TRACK-WREN")
    before = await shop.get("/releases/2")
    assert "zebrawood" in str(before["verdict"])
    with servers_of(data, to_read=True) as servers:
        holders = partial(asyncio.to_thread, places_holding, SimpleNamespace(settings=servers), *words)
        assert await holders()

        await shop.post("/customers/wren/erase")

        await eventually(holders, lambda held: not held)
    after = await shop.get("/releases/2")
    assert (after["status"], len(after["regressions"])) == ("blocked", len(before["regressions"]))
    assert {each["question"] for each in after["regressions"]} == {RETURNS, "(erased)"}


async def an_erasure_reaches_old_tests(shop):
    """Format 1 did not note that this visitor's conversation was saved as a scenario."""
    before = len((await shop.get("/scenarios"))["items"])
    await shop.post(f"/conversations/{CONVERSATIONS['visitor']}/erase")
    await shop.until("/scenarios", lambda page: len(page["items"]) == before - 1)


async def the_work_under_way_ends(busy):
    ended = {name: (await busy.ended(path))["status"] for name, path in FACTS["under_way"].items()}
    assert ended == {"release": "published", "check": "passed", "run": "passed"}
    assert "5 working days" in (await busy.ask("How many days does a bicycle repair take?"))["text"]


async def no_consumer_is_left_unread(data):
    with servers_of(data, to_read=True) as servers:
        async with await nats.connect(servers.nats_url) as connection:
            consumers = await connection.jetstream().consumers_info(INTERNAL_STREAM)
    assert {each.config.filter_subject for each in consumers}.isdisjoint(SUBJECTS_NO_LONGER_READ)


async def no_event_was_set_aside(operator):
    letters = (await operator.get("/dead-letters"))["items"]
    assert {letter["body"] for letter in letters} == {"This is no event."}
