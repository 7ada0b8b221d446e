import asyncio

import pytest
from pydantic import ValidationError

from greenroom_contracts.callers import Role
from greenroom_contracts.config.audit import ListActs
from greenroom_contracts.config.workspaces import SetPlan
from greenroom_contracts.errors import EditConflict, LimitReached, NotFound
from greenroom_contracts.evaluator.answer_tests import AddAnswerTest, PutAnswerTest
from greenroom_contracts.evaluator.goldens import (
    AddGolden,
    DeleteGolden,
    GetGolden,
    ListGoldens,
    PlanTooLow,
    PutGolden,
)
from greenroom_contracts.evaluator.runs import StartRun
from greenroom_contracts.evaluator.scenarios import AddScenario, ListScenarios
from tests.evaluator.suites.support import A_PERSON, run_tests

CHECKED = {"message": "Hello", "hands_off": False}


async def test_a_golden_is_kept_under_its_own_id_and_audited(shop, greenroom):
    first = await shop.ask(PutGolden(id="退货", question="几天？", points=["七天"]))
    same = await shop.ask(PutGolden(id="退货", question="几天？", points=["七天"]))
    edited = await shop.ask(PutGolden(id="退货", question="几天？", points=["十天"], if_revision=1))

    assert (first.revision, same.revision, edited.revision) == (1, 1, 2)
    assert (await shop.ask(ListGoldens())).items == [edited]
    assert (await (await greenroom.open_shop()).ask(ListGoldens())).items == []

    await shop.ask(DeleteGolden(id="退货"))
    with pytest.raises(NotFound):
        await shop.ask(GetGolden(id="退货"))
    acts = await shop.until(
        ListActs(), lambda page: any(act.action == "golden.deleted" for act in page.items)
    )
    assert sum(act.action == "golden.saved" for act in acts.items) == 2


async def test_saving_over_a_newer_edit_keeps_both_texts(shop):
    await shop.ask(PutGolden(id="a", question="First?", points=["x"]))
    await shop.ask(PutGolden(id="a", question="Theirs?", points=["x"]))

    with pytest.raises(EditConflict) as conflict:
        await shop.ask(PutGolden(id="a", question="Mine?", points=["x"], if_revision=1))
    with pytest.raises(EditConflict):
        await shop.ask(DeleteGolden(id="a", if_revision=1))

    assert conflict.value.facts["current"]["question"] == "Theirs?"
    assert conflict.value.facts["yours"]["question"] == "Mine?"


@pytest.mark.parametrize(
    ("addition", "listing", "limit"),
    [
        (AddGolden(question="Why?", points=["Because"]), ListGoldens(limit=200), 100),
        (AddScenario(name="Visit", turns=[CHECKED]), ListScenarios(), 25),
    ],
)
async def test_a_limit_holds_under_concurrent_requests(shop, addition, listing, limit):
    outcomes = await asyncio.gather(*(shop.ask(addition) for _ in range(limit + 3)), return_exceptions=True)

    refusals = [outcome for outcome in outcomes if isinstance(outcome, LimitReached)]
    assert len(refusals) == 3
    assert f"at most {limit} " in refusals[0].detail
    assert len((await shop.ask(listing)).items) == limit


@pytest.mark.parametrize(
    ("operation", "fields", "cause"),
    [
        (AddScenario, {"name": "Long", "turns": [CHECKED] * 9}, "at most 8 turns"),
        (AddScenario, {"name": "Idle", "turns": [{"message": "Hello", "contains": " "}]}, "no check at all"),
        (AddScenario, {"name": "Typo", "turns": [CHECKED | {"contain": "x"}]}, "contain"),
        (AddAnswerTest, {"question": "Hi", "expect": "should_decline", "phrase": "no"}, "takes no phrase"),
        (AddGolden, {"question": "Hi", "points": []}, "at least 1"),
    ],
)
def test_a_test_that_makes_no_sense_is_refused_with_the_cause(operation, fields, cause):
    with pytest.raises(ValidationError, match=cause):
        operation(**fields)


async def test_on_the_free_plan_goldens_are_kept_but_neither_run_nor_gate(shop):
    await shop.write(returns="You can return any item within 30 days.")
    await shop.ask(AddGolden(question="Can I return an item?", points=["30 days"]))
    await shop.ask(PutAnswerTest(id="person", question=A_PERSON, expect="should_hand_off"))
    await shop.publish()
    await shop.acting_as(workspace="", role=Role.OPERATOR).ask(SetPlan(id=shop.workspace, plan="free"))

    run, results = await run_tests(shop)
    assert (list(results), "Starter" in run.notes[0]) == (["person"], True)
    for refused in (StartRun(kind="golden"), AddGolden(question="More?", points=["No"])):
        with pytest.raises(PlanTooLow):
            await shop.ask(refused)
    assert len((await shop.ask(ListGoldens())).items) == 1
    await shop.delete("returns")
    assert (await shop.publish_confirmed()).status == "published"
