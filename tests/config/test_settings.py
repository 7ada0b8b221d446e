import pytest

from greenroom_chassis.streams import Streams, as_cloud_event
from greenroom_contracts.config.usage import BudgetKeptForCustomers, ModelsUsed, ModelUsage
from greenroom_contracts.config.workspaces import GetServing, GetUsage
from greenroom_contracts.errors import Invalid
from tests.shop import eventually

PRICES = [{"model": "small", "input": 1, "output": 2}, {"model": "large", "input": 10, "output": 20}]
ACTION = {"name": "stock", "description": "Stock", "url": "https://shop.example/stock", "writes": False}


async def test_a_change_is_merged_and_takes_effect_at_once(shop):
    await shop.set(gate={"recent_questions": 5})
    await shop.set(gate={"confirm": False})

    gate = (await shop.ask(GetServing())).settings.gate
    assert (gate.recent_questions, gate.confirm, gate.affected_questions) == (5, False, 100)


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ({"gate": {"recnt_questions": 5}}, "gate.recnt_questions"),
        ({"hours": {"time_zone": "Mars/Olympus"}}, "not an IANA time zone"),
        ({"spend": {"monthly_cap": 10}}, "needs the model's price"),
        ({"actions": {"refund": {"enabled": True}}}, "refund endpoint"),
        ({"actions": {"custom": [ACTION | {"name": "refund"}]}}, "'refund' is taken"),
        ({"actions": {"custom": [ACTION | {"parameters": {"type": 7}}]}}, "not a JSON Schema"),
        ({"question_types": [{"id": "a"}, {"id": "a"}]}, "'a' is taken"),
    ],
)
async def test_a_wrong_setting_is_refused_by_name(shop, sections, cause):
    with pytest.raises(Invalid, match=cause):
        await shop.set(**sections)


async def use(greenroom, shop, model, million_tokens):
    line = ModelUsage(model=model, purpose="customer.answer", calls=1, input_tokens=int(million_tokens * 1e6))
    event = as_cloud_event(ModelsUsed(workspace=shop.workspace, lines=[line]), "chat")
    await Streams(greenroom.jetstream).publish(event)
    return event


async def test_a_repeated_usage_event_counts_once(greenroom, shop):
    await shop.set(spend={"prices": PRICES})
    event = await use(greenroom, shop, "small", 1)
    await greenroom.jetstream.publish(event.type, event.model_dump_json().encode())
    await use(greenroom, shop, "large", 1)

    usage = await shop.until(GetUsage(), lambda usage: len(usage.lines) == 2)

    assert usage.budget.spent == 11


async def test_tests_stop_before_customers_do_and_the_cap_is_announced_once(greenroom, shop):
    await shop.set(spend={"prices": PRICES, "monthly_cap": 10})
    await use(greenroom, shop, "small", 9)
    budget = (await shop.until(GetServing(), lambda serving: serving.budget.spent)).budget
    assert not budget.exhausted
    with pytest.raises(BudgetKeptForCustomers):
        budget.require_room_for_tests()

    await use(greenroom, shop, "unpriced", 0.1)
    await use(greenroom, shop, "small", 1)

    assert (await shop.until(GetServing(), lambda serving: serving.budget.spent == 11)).budget.exhausted
    events = await eventually(lambda: greenroom.events_of(shop))
    assert [event.type for event in events] == ["usage.cap_reached"]
