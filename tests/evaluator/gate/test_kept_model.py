"""A version keeps its model, whatever the operator sets afterwards."""

from contextlib import asynccontextmanager

import pytest

from benchmarks.provider import refusal
from greenroom_contracts.config.audit import ListActs
from greenroom_contracts.config.changes import MODEL, GetDiff, UndoChanges
from greenroom_contracts.config.draft import GetProfile
from greenroom_contracts.config.releases import GetLiveRelease, ListReleases, ReplaceModel
from tests.evaluator.gate.stories import HAND_OFF, RETURNS, SHIPPING, asking, open_for_business
from tests.installation import installed
from tests.servers import real_servers
from tests.shop import Shop

GONE = refusal(404, "The model `old` does not exist.", code="model_not_found")


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with real_servers(tmp_path_factory.mktemp("kept-model")) as running:
        yield running


@pytest.fixture
def started_with(servers, provider):
    """Starts Greenroom with a model, and gives the same workspace each time."""
    provider.reset()
    callers = []

    @asynccontextmanager
    async def start(model):
        settings = {"model_url": provider.url, "model": model} if model else {}
        async with installed(
            servers, "knowledge", "config", "chat", "evaluator", embedder="none", **settings
        ) as greenroom:
            callers.append(callers[0] if callers else (await greenroom.open_shop()).caller)
            yield Shop(greenroom.bus, callers[0])

    return start


async def model_that_answers(shop, provider):
    provider.requests.clear()
    assert (await shop.customer_asks(RETURNS)).outcome == "answered"
    return next((call.body["model"] for call in provider.requests if call.is_answer), "built-in")


@pytest.mark.parametrize("first", ["old", None])
async def test_a_new_default_model_is_a_change_in_the_draft(started_with, provider, first):
    async with started_with(first) as shop:
        await open_for_business(shop, RETURNS)
    async with started_with("new") as shop:
        [change] = (await shop.until(GetDiff(), lambda diff: diff.items)).items
        assert (change.item, change.before, change.after) == (MODEL, first or "built-in", "new")
        assert await model_that_answers(shop, provider) == (first or "built-in")

        assert (await shop.publish()).status == "published"
        assert await model_that_answers(shop, provider) == "new"
        await shop.ask(UndoChanges(items=[MODEL]))
        assert (await shop.ask(GetProfile())).model is None


async def test_a_model_that_is_gone_is_replaced_through_the_gate(started_with, provider):
    async with started_with("old") as shop:
        await open_for_business(shop, RETURNS)
        await shop.delete("shipping")
    provider.script.always(GONE, when=lambda call: call.body["model"] == "old")
    async with started_with("new") as shop:
        release = await shop.until(GetLiveRelease(), lambda release: release.version == 2)

        assert (release.actor, release.replaces_model, release.change_count) == ("greenroom", "old", 1)
        assert await model_that_answers(shop, provider) == "new"
        assert [change.id for change in (await shop.ask(GetDiff())).items] == ["shipping"]
        await shop.until(ListActs(), lambda acts: any(act.actor == "greenroom" for act in acts.items))


async def test_a_customer_finds_the_model_gone_and_a_worse_one_waits_for_a_person(started_with, provider):
    async with started_with("old") as shop:
        await open_for_business(shop, goldens={SHIPPING: "Standard shipping costs 5 dollars"})
    async with started_with("new") as shop:
        await shop.until(GetDiff(), lambda diff: diff.items)
        provider.script.always(HAND_OFF, when=asking(SHIPPING))
        provider.script.always(GONE, when=lambda call: call.body["model"] == "old")

        assert (await shop.customer_asks(RETURNS)).reason == "model_unavailable"
        await shop.until(ListReleases(), lambda page: page.items[0].status == "blocked")
        await shop.ask(ReplaceModel(version=1))

        assert [(each.version, each.live) for each in (await shop.ask(ListReleases())).items] == [
            (2, False),
            (1, True),
        ]


async def test_a_start_with_no_model_server_replaces_nothing(started_with, provider):
    async with started_with("old") as shop:
        await open_for_business(shop, RETURNS)
    async with started_with(None) as shop:
        await shop.until(GetDiff(), lambda diff: diff.items)
        assert (await shop.customer_asks(RETURNS)).reason == "model_unavailable"
    async with started_with("old") as shop:
        assert await model_that_answers(shop, provider) == "old"
        assert len((await shop.ask(ListReleases())).items) == 1
