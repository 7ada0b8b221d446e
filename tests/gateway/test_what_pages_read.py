"""Readings that the console's pages need beyond what the CLI does."""

from greenroom_contracts.chat.doctor import GetModels
from greenroom_contracts.config.changes import GetDiff
from greenroom_contracts.config.draft import PutPolicy
from greenroom_contracts.config.releases import ListReleases
from greenroom_contracts.evaluator.checks import ReviewDraft
from greenroom_contracts.knowledge.entries import ListEntries

RETURNS = "You can return any unused item within 30 days of delivery."


async def test_entries_are_found_by_any_part_of_what_they_say_now(shop):
    await shop.write(returns=RETURNS, fees=("运费", "Shipping costs $5 (flat)."), gone="Unused")
    await shop.write(gone="Something else")

    async def found(q):
        return [entry.id for entry in (await shop.ask(ListEntries(q=q))).items]

    assert await found("UNUSED") == ["returns"]
    assert await found("运费") == await found("$5 (") == await found("fee") == ["fees"]
    assert await found(".*") == []


async def test_history_counts_each_versions_cases_and_a_first_version_has_a_diff(shop):
    await shop.write(returns=RETURNS)
    await shop.publish()
    await shop.customers_ask("Can I return an unused item?")
    await shop.delete("returns")
    await shop.publish()

    assert [each.results for each in (await shop.ask(ListReleases())).items] == [{"lost": 1}, {}]
    assert [each.action for each in (await shop.ask(GetDiff(base=0, target=1))).items] == ["added"]
    for ids, count in (("returns", 1), ("other", 0), ("other returns", 1)):
        assert len((await shop.ask(GetDiff(ids=ids))).items) == count


async def test_a_review_finds_old_values_and_changes_that_nothing_covers(shop):
    await shop.ask(PutPolicy(key="return_days", label="Return period", value="30", unit="days"))
    await shop.write(returns=RETURNS, gifts="Gift cards never expire.")
    await shop.publish()
    await shop.customers_ask("Can I return an unused item?")
    await shop.ask(PutPolicy(key="return_days", label="Return period", value="14", unit="days"))
    await shop.write(returns=f"{RETURNS} Keep the tags on.", gifts="Gift cards last for years.")

    review = await shop.ask(ReviewDraft())

    assert [(each.policy, each.item.id) for each in review.stale_values] == [("return_days", "returns")]
    assert {change.id for change in review.uncovered} == {"gifts", "return_days"}
    assert len((await shop.ask(ListReleases())).items) == 1


async def test_the_models_in_use_are_named(shop):
    models = await shop.ask(GetModels())
    assert (models.responder, models.judge) == ("built-in", "built-in")
