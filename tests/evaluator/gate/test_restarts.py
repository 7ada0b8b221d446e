"""A service that goes away delays a verdict, and never changes it."""

import pytest

from benchmarks.provider import Hold
from greenroom_contracts.config.releases import GetRelease, Publish, Settle
from greenroom_contracts.config.verdicts import Verdict
from greenroom_contracts.evaluator.goldens import AddGolden
from tests.evaluator.gate.stories import RETURNS, asking, causes
from tests.installation import installed
from tests.servers import real_servers
from tests.shop import eventually


@pytest.fixture(scope="module")
async def without(tmp_path_factory, provider):
    """Config and knowledge run throughout. A test starts and stops the others."""
    model = {"model_url": provider.url, "model": "stand-in", "embedder": "none"}
    with real_servers(tmp_path_factory.mktemp("restarts")) as servers:
        async with installed(servers, "config", "knowledge", **model) as installation:
            provider.reset()
            yield installation, lambda *names: installed(servers, *names, **model)


async def test_an_evaluation_outlives_the_evaluator_and_waits_for_chat(without, provider):
    greenroom, running = without
    shop = await greenroom.open_shop()
    await shop.write(returns="You can return unworn shoes within 30 days.", other="We sell shoes.")
    async with running("chat"):
        async with running("evaluator"):
            await shop.ask(AddGolden(question=RETURNS, points=["Return shoes within 30 days"]))
            await shop.publish()
            await shop.delete("returns")
            provider.script.next(hold := Hold(), when=asking(RETURNS))
            await shop.ask(Publish())
            await hold.reached()
        hold.release()

    async with running("evaluator"):
        await shop.until(GetRelease(version=2), lambda release: release.progress.step == "indexing")
        async with running("chat"):
            release = await shop.until(GetRelease(version=2), lambda release: release.verdict)

    assert (release.status, causes(release)) == ("blocked", {("entry", "returns")})


async def test_a_verdict_stored_before_a_crash_is_announced_and_not_decided_again(without):
    greenroom, running = without
    shop = await greenroom.open_shop()
    await shop.write(returns="You can return unworn shoes within 30 days.")
    await shop.ask(Publish())
    await shop.ask(Settle(version=1, verdict=Verdict(outcome="blocked", summary="Decided before.")))

    async with running("evaluator"):
        events = await eventually(lambda: greenroom.events_of(shop), lambda events: len(events) == 2)

    assert (events[1].type, events[1].data["summary"]) == ("release.blocked", "Decided before.")
    assert events[1].id == f"{events[0].id}_verdict"
