from types import SimpleNamespace

from greenroom_contracts.config.changes import FreezeDraft, ListChanges
from greenroom_contracts.config.configurations import GetConfiguration
from greenroom_evaluator.facts import FactFinder, FactRequest


async def test_a_slipped_price_is_a_fact(shop):
    await shop.write(shipping="Shipping costs $19.")
    await shop.publish()
    await shop.write(shipping="Shipping costs $190.")
    frozen = await shop.ask(FreezeDraft())
    live, draft = [
        await shop.ask(GetConfiguration(id=each))
        for each in (frozen.live_configuration, frozen.configuration)
    ]
    report = await FactFinder(SimpleNamespace(bus=shop.bus)).find(
        shop.caller, FactRequest(live, draft, (await shop.ask(ListChanges.of(frozen))).items), None
    )
    assert [(fact.kind, fact.after) for fact in report.facts] == [("changed", "Shipping costs $190.")]
