"""What the gate publishes and what it blocks, with the built-in responder and judge."""

import pytest

from greenroom_contracts.config.changes import Intent, UndoChanges
from greenroom_contracts.config.draft import ChangeProfile, DeletePolicy, PutPolicy, PutSkill
from greenroom_contracts.evaluator.answer_tests import AddAnswerTest
from greenroom_contracts.evaluator.goldens import AddGolden
from greenroom_contracts.evaluator.scenarios import AddScenario
from tests.evaluator.gate.stories import (
    ENTRIES,
    HOURS,
    RETURNS,
    SHIPPING,
    WARRANTY,
    causes,
    open_for_business,
)
from tests.shop import eventually

RETIRED = {"kind": "entry", "id": "warranty", "reason": "We no longer sell boots."}


async def test_a_release_with_nothing_to_test_publishes_and_says_so(shop):
    await shop.write(**ENTRIES)
    release = await shop.publish()

    assert release.status == "published"
    assert release.summary.startswith("Nothing was tested")
    assert release.verdict.uncovered_count == len(ENTRIES)


async def test_deleting_an_article_asked_about_long_ago_is_blocked_until_it_is_undone(greenroom, shop):
    await shop.set(gate={"recent_questions": 1, "probe_questions": 0})
    await open_for_business(shop, RETURNS, SHIPPING)
    await shop.delete("returns")
    await shop.write(hours=("Opening hours", "Our store opens on weekdays from 8 to 18."))

    blocked = await shop.publish()

    [lost] = blocked.regressions
    assert (blocked.status, lost.kind, lost.question, lost.result) == ("blocked", "affected", RETURNS, "lost")
    assert "30 days" in lost.live.text
    assert causes(blocked) == {("entry", "returns")}
    assert blocked.summary.startswith(
        "Blocked: 2 facts are not confirmed and 1 past question loses its answer. "
        'The causes are the removed entry "Returns" and the entry "Opening hours".'
    )
    assert [change.id for change in blocked.verdict.uncovered] == ["hours"]
    assert await shop.live_version() == 1

    await shop.ask(UndoChanges(items=[cause.item for cause in lost.causes]))
    await shop.write()
    assert (await shop.publish_confirmed()).status == "published"
    events = await eventually(lambda: greenroom.events_of(shop), lambda events: len(events) >= 6)
    verdicts = [(event.type, event.data["version"]) for event in events if event.type != "release.requested"]
    assert verdicts == [("release.published", 1), ("release.blocked", 2), ("release.published", 3)]


async def test_a_fluent_answer_from_a_neighbouring_article_is_lost(shop):
    neighbour = ("Returns of worn shoes", "Worn shoes are examined for 5 days before we accept a return.")
    await open_for_business(shop, RETURNS, worn=neighbour)
    await shop.delete("returns")

    [lost] = (await shop.publish()).regressions

    assert (lost.result, lost.text_removed, lost.candidate.entry_ids) == ("lost", True, ["worn"])


async def test_an_answer_is_lost_though_another_article_has_a_copy_that_it_does_not_give(shop):
    rule = "Bring the receipt."
    await open_for_business(
        shop,
        RETURNS,
        returns=("Returns", f"{ENTRIES['returns'][1]} {rule}"),
        terms=("Terms of sale and of delivery", f"{ENTRIES['returns'][1]}\n\n## Counter\n\n{rule}"),
    )
    await shop.delete("returns")

    [lost] = (await shop.publish()).regressions

    assert (rule in lost.live.text, rule in lost.candidate.text) == (True, False)


@pytest.mark.parametrize(
    ("entries", "result"),
    [
        ({"returns": ("Returns", "You can return  unworn shoes within **30 days** of delivery.\n")}, "held"),
        ({"returns": ("Returns", "You can return unworn shoes within 14 days of delivery.")}, "changed"),
        ({"returns": ("Refunds", "Money comes back by card."), "shoes": ENTRIES["returns"]}, "held"),
    ],
    ids=["tidied", "number updated", "moved to a new entry"],
)
async def test_an_edit_that_keeps_or_updates_the_answer_publishes(shop, entries, result):
    await shop.set(gate={"probe_questions": 0})
    await open_for_business(shop, RETURNS)
    await shop.write(**entries)
    release = await shop.publish_confirmed()
    assert (release.status, release.verdict.record.results) == ("published", {result: 1})


async def test_an_intended_change_excuses_only_its_own_losses(shop):
    await open_for_business(shop, RETURNS, WARRANTY, goldens={WARRANTY: "The warranty lasts 2 years"})
    await shop.delete("warranty")
    await shop.delete("returns")

    blocked = await shop.publish(intended=[Intent(**RETIRED)])
    published = await shop.publish(
        intended=[Intent(**RETIRED)], leave_out=[{"kind": "entry", "id": "returns"}]
    )

    assert causes(blocked) == {("entry", "returns")}
    assert published.status == "published"
    shown = [(each.result, each.intended) for each in published.verdict.notices]
    assert shown == [("regressed", True), ("lost", True)]
    assert "1 test needs updating for an intended change." in published.summary


async def test_the_cause_is_the_one_change_behind_a_failure_and_not_those_near_it(shop):
    await open_for_business(shop, goldens={RETURNS: "Shoes can be returned within 30 days"})
    await shop.ask(ChangeProfile(tone="formal"))
    await shop.ask(PutSkill(id="polite", name="Polite", when_to_use="Always", instructions="Be polite."))
    await shop.write(
        returns=("Returns", f"{ENTRIES['returns'][1]}\n\nGift cards are final."),
        rival=(RETURNS, "You can return unworn shoes within 7 days."),
    )

    assert causes(await shop.publish()) == {("entry", "rival")}


async def test_a_policy_number_moves_with_its_tests_and_old_spellings_are_listed(shop):
    policy = {"key": "days", "label": "Return period", "unit": "days"}
    await shop.ask(PutPolicy(**policy, value="30"))
    await open_for_business(
        shop,
        RETURNS,
        goldens={RETURNS: "Shoes can be returned within {{policy.days}} days"},
        returns=("Returns", "You can return unworn shoes within {{policy.days}} days of delivery."),
        gifts=("Gifts", "Wrapping is free. A gift card works for thirty days."),
        chinese=("换货", "三十天内可以换货。"),
        price=("Laces", "Laces cost 30 dollars."),
    )
    await shop.ask(PutPolicy(**policy, value="14"))

    release = await shop.publish()

    assert release.status == "published"
    stale = {each.item.id: each.excerpt for each in release.verdict.stale_values}
    assert stale == {"gifts": "A gift card works for thirty days.", "chinese": "三十天内可以换货。"}


async def test_removing_a_policy_number_that_a_test_uses_is_its_cause(shop):
    await shop.ask(PutPolicy(key="days", label="Return period", value="30"))
    await open_for_business(shop, goldens={RETURNS: "Shoes can be returned within {{policy.days}} days"})
    await shop.ask(DeletePolicy(key="days"))
    assert causes(await shop.publish()) == {("policy", "days")}


async def test_tests_that_fail_on_both_versions_are_shown_with_new_ones_first(shop):
    first = await open_for_business(shop, goldens={SHIPPING: "Shipping is by helicopter"})
    await shop.ask(PutPolicy(key="years", label="Warranty", value="9"))
    await shop.ask(AddGolden(question=WARRANTY, points=["The warranty lasts {{policy.years}} years"]))

    second = await shop.publish()

    assert "1 test fails." in first.summary
    assert second.status == "published"
    shown = [(each.question, each.result, each.new) for each in second.verdict.notices]
    assert shown == [(WARRANTY, "failing", True), (SHIPPING, "failing", False)]


async def test_answer_tests_and_scenarios_gate_too(shop):
    await shop.ask(AddAnswerTest(question=SHIPPING, phrase="5 dollars"))
    turns = [{"message": HOURS}, {"message": WARRANTY, "contains": "2 years"}]
    await shop.ask(AddScenario(name="A visit", turns=turns))
    await open_for_business(shop)
    await shop.delete("shipping")
    await shop.delete("warranty")

    blocked = await shop.publish()

    named = {each.kind: [cause.id for cause in each.causes] for each in blocked.regressions}
    assert named == {"answer_test": ["shipping"], "scenario": ["warranty"]}


async def test_a_first_publish_that_answers_too_little_is_blocked(shop):
    await shop.write(**ENTRIES)
    unknown = ["Do you sell kayaks?", "Is there a zebra farm?", "Which poets wrote sonnets?"]
    await shop.customers_ask(RETURNS, SHIPPING, *unknown)

    release = await shop.publish()

    assert release.summary.startswith("Blocked: only 2 of 5 recent questions get an answer")
    assert {each.question for each in release.regressions} == set(unknown)
