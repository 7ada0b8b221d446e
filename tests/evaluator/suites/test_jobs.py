"""Runs against a model server that is slow, dear or down."""

import asyncio
import json

import pytest

from benchmarks.provider import Hold, refusal
from greenroom_contracts.config.usage import BudgetKeptForCustomers
from greenroom_contracts.errors import Conflict
from greenroom_contracts.evaluator.answer_tests import GetAnswerTest, PutAnswerTest
from greenroom_contracts.evaluator.goldens import PutGolden
from greenroom_contracts.evaluator.runs import CancelRun, EstimateRun, GetRun, StartRun, WatchRun
from greenroom_contracts.evaluator.scenarios import PutScenario
from tests.evaluator.suites.support import ARTICLES, RETURNS, SHIPPING, ended, play, results_of, run_tests
from tests.installation import installed
from tests.shop import Shop, eventually


def asks_about_shipping(call):
    return call.question == SHIPPING


@pytest.fixture
def hold(provider):
    hold = Hold()
    yield hold
    hold.release()


async def two_tests_of_which_one_hangs(shop, provider, hold):
    await shop.write(**ARTICLES)
    await shop.ask(PutAnswerTest(id="quick", question=RETURNS))
    await shop.ask(
        PutScenario(
            id="slow", name="Slow", turns=[{"message": "Hello"}, {"message": SHIPPING, "hands_off": False}]
        )
    )
    provider.script.next(hold, when=asks_about_shipping)
    return await shop.ask(StartRun())


async def test_progress_is_live_and_a_cancel_leaves_errors_in_the_totals(model_shop, provider, hold):
    run = await two_tests_of_which_one_hangs(model_shop, provider, hold)
    async with model_shop.bus.listen((await model_shop.ask(WatchRun(id=run.id))).subject) as feed:
        await eventually(lambda: anext(feed), lambda news: json.loads(news)["counts"]["passed"] == 1)
        cancelled = await model_shop.ask(CancelRun(id=run.id))
        await eventually(lambda: anext(feed), lambda news: json.loads(news)["status"] == "cancelled")

    assert cancelled.counts.model_dump() == {"total": 2, "passed": 1, "failed": 0, "errors": 1}
    assert "cancelled by owner" in (await results_of(model_shop, run))["slow"].reason
    with pytest.raises(Conflict):
        await model_shop.ask(CancelRun(id=run.id))


async def test_a_run_ends_at_its_deadline(model_shop, provider, hold):
    await model_shop.set(gate={"deadline_seconds": 1})
    run = await ended(model_shop, await two_tests_of_which_one_hangs(model_shop, provider, hold))
    assert (run.status, "deadline" in run.summary) == ("error", True), await results_of(model_shop, run)


async def test_another_evaluator_resumes_a_run_without_repeating_what_is_done(spare_servers, provider, hold):
    provider.reset()
    model = {"model_url": provider.url, "model": "stand-in"}
    async with installed(spare_servers, "knowledge", "config", "chat", **model) as rest:
        shop: Shop = await rest.open_shop()
        async with installed(spare_servers, "evaluator", **model):
            run = await two_tests_of_which_one_hangs(shop, provider, hold)
            await hold.reached()
            await shop.until(GetRun(id=run.id), lambda run: run.counts.passed == 1)
            done_before = (await shop.ask(GetAnswerTest(id="quick"))).last_result
        hold.release()
        async with installed(spare_servers, "evaluator", **model):
            assert (await ended(shop, run)).counts.passed == 2
            assert (await results_of(shop, run))["quick"] == done_before


async def test_an_outage_is_an_error_and_never_the_hand_off_that_a_test_wants(model_shop, provider):
    await model_shop.write(**ARTICLES)
    await model_shop.ask(PutAnswerTest(id="wants", question=SHIPPING, expect="should_hand_off"))
    provider.script.always(refusal(400, "No such model."), when=asks_about_shipping)

    run, _ = await run_tests(model_shop)
    result = await play(
        model_shop, {"message": RETURNS, "hands_off": False}, {"message": SHIPPING}, {"message": "Bye"}
    )

    assert (run.status, run.summary) == ("error", "0 of 1 test passed, 1 could not be measured.")
    assert (result.status, result.reason[:7]) == ("error", "Turn 2:")
    assert [bool(turn.reply) for turn in result.turns] == [True, False]


async def test_scenarios_run_side_by_side(model_shop, provider, hold):
    await model_shop.write(**ARTICLES)
    for n in range(5):
        turns = [{"message": f"{SHIPPING} I have {n + 2} parcels.", "asks_back": False}]
        await model_shop.ask(PutScenario(id=f"s{n}", name=f"Scenario {n}", turns=turns))
    waiting = set()
    provider.script.always(lambda call: waiting.add(call.question) or hold, when=lambda call: call.is_answer)

    run = await model_shop.ask(StartRun())
    await eventually(lambda: asyncio.sleep(0, waiting), lambda questions: len(questions) == 5, seconds=20)
    hold.release()

    assert (await ended(model_shop, run)).counts.errors == 0


async def test_a_second_run_reuses_model_calls_unless_it_is_fresh(model_shop):
    await model_shop.write(**ARTICLES)
    await model_shop.ask(PutGolden(id="days", question=RETURNS, points=["30 days"]))

    first, again, fresh = [(await run_tests(model_shop, fresh=fresh))[0] for fresh in (False, False, True)]

    assert (again.calls_made, again.calls_reused) == (0, first.calls_made)
    assert fresh.calls_made == first.calls_made == (await model_shop.ask(EstimateRun())).model_calls


async def test_a_run_that_would_eat_the_last_tenth_of_the_cap_is_refused(model_shop, provider):
    await model_shop.ask(PutGolden(id="days", question=RETURNS, points=["30 days"]))
    assert (await model_shop.ask(EstimateRun())).cost is None
    await model_shop.set(spend={"prices": [{"model": "stand-in", "input": 1000, "output": 1000}]})
    cost = (await model_shop.ask(EstimateRun())).cost

    await model_shop.set(spend={"monthly_cap": cost * 1.2})
    assert (await model_shop.ask(EstimateRun())).refusal is None
    await model_shop.set(spend={"monthly_cap": cost * 1.1})
    with pytest.raises(BudgetKeptForCustomers, match="last tenth"):
        await model_shop.ask(StartRun())
    assert provider.calls == 0
