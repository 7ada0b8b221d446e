"""Releases, with the test playing the evaluator."""

import asyncio
import random
from contextlib import suppress

import pytest

from greenroom_config.draft import candidates
from greenroom_contracts.config.changes import DraftMoved, GetDiff, Intent, UndoChanges, UnknownPolicyKey
from greenroom_contracts.config.draft import ChangeProfile, GetProfile, HoldDraft, PutPolicy, SearchVersion
from greenroom_contracts.config.releases import (
    CancelRelease,
    EvaluationRunning,
    ForceRelease,
    GetLiveRelease,
    GetRelease,
    ListReleases,
    LiveVersionMoved,
    Publish,
    RollBack,
    Settle,
)
from greenroom_contracts.config.verdicts import Verdict
from greenroom_contracts.config.workspaces import GetServing
from greenroom_contracts.errors import Conflict, Invalid, NotFound
from greenroom_contracts.values import Item
from tests.config.releasing import changes, release, settle
from tests.shop import eventually

REASON = "The product is being retired."
RETURNS, TONE = Item(kind="entry", id="returns"), Item(kind="profile", id="tone")


async def test_the_draft_is_served_until_the_first_publish_and_never_after(shop):
    await release(shop, "blocked")
    assert await shop.live_version() is None
    with pytest.raises(NotFound, match="get the draft"):
        await shop.ask(GetLiveRelease())

    await release(shop)
    served = await shop.ask(GetServing())
    await shop.ask(ChangeProfile(tone="curt"))
    assert await shop.ask(GetServing()) == served

    await release(shop)
    assert (await shop.live_version(), (await shop.ask(GetServing(first_published=True))).version) == (3, 2)


async def test_of_concurrent_requests_one_evaluates_and_the_others_name_it(shop):
    results = await asyncio.gather(*(shop.ask(Publish()) for _ in range(4)), return_exceptions=True)

    refusals = [result for result in results if isinstance(result, EvaluationRunning)]
    assert [refusal.facts["version"] for refusal in refusals] == [1, 1, 1]


async def test_a_stored_verdict_never_changes_and_only_its_author_announces_it(shop):
    blocked = await release(shop, "blocked")
    cancelled = (await shop.ask(Publish())).version
    await shop.ask(CancelRelease(version=cancelled))

    assert (await settle(shop, blocked, "passed")).outcome == "blocked"
    assert (await settle(shop, cancelled, "passed")).outcome is None
    assert await shop.live_version() is None


async def test_an_evaluation_that_nobody_takes_up_fails_at_its_deadline(shop):
    await shop.set(gate={"deadline_seconds": 1})
    failed = await shop.publish()
    assert (failed.status, "no evaluator" in failed.summary) == ("failed", True)
    assert (await shop.ask(Publish())).version == 2


async def test_forcing_keeps_who_and_why_and_ends_a_running_evaluation(greenroom, shop):
    blocked = await release(shop, "blocked")
    running = (await shop.ask(Publish())).version

    forced = await shop.acting_as(actor="mei").ask(ForceRelease(version=blocked, reason=REASON))

    assert (forced.status, forced.live, forced.force.actor, forced.force.reason) == (
        "published",
        True,
        "mei",
        REASON,
    )
    assert forced.verdict.outcome == "blocked"
    assert (await shop.ask(GetRelease(version=running))).status == "failed"
    events = await eventually(lambda: greenroom.events_of(shop), lambda events: len(events) == 4)
    assert [event.type for event in events[2:]] == ["release.failed", "release.published"]
    assert (events[3].data["forced"], events[3].data["live_move"]) == (True, 1)


async def test_only_a_block_against_the_present_live_version_can_be_forced(shop):
    stale, failed = await release(shop, "blocked"), await release(shop, "failed")
    await release(shop)

    with pytest.raises(LiveVersionMoved, match="evaluate again"):
        await shop.ask(ForceRelease(version=stale, reason=REASON))
    with pytest.raises(Conflict, match="Only a blocked"):
        await shop.ask(ForceRelease(version=failed, reason=REASON))


async def test_a_rollback_leaves_the_draft_alone_and_offers_to_undo_what_it_withdrew(shop):
    await shop.write(returns="Return it within 30 days.")
    first = await release(shop)
    await shop.delete("returns")
    await shop.ask(ChangeProfile(tone="curt"))
    await release(shop)
    await shop.ask(ChangeProfile(tone="warm"))

    restored = await shop.ask(RollBack(version=first))

    assert (restored.live, [each.item for each in restored.withdrawn]) == (True, [RETURNS])
    assert (await shop.ask(SearchVersion(query="return", version=first))).items[0].entry_id == "returns"
    diff = await shop.ask(GetDiff())
    assert {change.id: change.once_withdrawn for change in diff.items} == {"returns": True, "tone": False}
    await shop.ask(UndoChanges(items=restored.withdrawn))
    assert await changes(shop) == {("tone", "edited")}


async def test_a_version_that_was_never_published_is_no_rollback_target(shop):
    await release(shop)
    with pytest.raises(Conflict, match="never published"):
        await shop.ask(RollBack(version=await release(shop, "blocked")))


async def test_the_diff_names_authors_shows_both_texts_and_pages(shop):
    await shop.write(returns="Within 30 days.", shipping="Free.")
    await release(shop)
    await shop.acting_as(actor="mei").write(returns="Within 14 days.")
    await shop.acting_as(actor="li").delete("shipping")
    await shop.acting_as(actor="ana").ask(PutPolicy(key="fee", label="Fee", value="4.90", unit="EUR"))
    second = await release(shop)

    page = await shop.ask(GetDiff(base=1, target=second, limit=2))
    rest = await shop.ask(GetDiff(base=1, target=second, after=page.next))

    assert [(c.author, c.action, c.before, c.after) for c in page.items + rest.items] == [
        ("ana", "added", None, "Fee: 4.90 EUR"),
        ("mei", "edited", "# Returns\n\nWithin 30 days.", "# Returns\n\nWithin 14 days."),
        ("li", "removed", "# Shipping\n\nFree.", None),
    ]


async def test_a_draft_that_moved_since_the_diff_is_a_conflict(shop):
    await shop.write(returns="Within 30 days.")
    seen = (await shop.ask(GetDiff())).draft
    await shop.write(returns="Within 3 days.")

    with pytest.raises(DraftMoved):
        await shop.ask(Publish(draft=seen))
    assert (await shop.ask(Publish(draft=(await shop.ask(GetDiff())).draft))).status == "evaluating"


async def test_a_publish_with_no_token_takes_an_edit_that_comes_while_it_is_frozen(shop, monkeypatch):
    await shop.write(returns="Within 30 days.", gifts="Gift cards never expire.")
    edits, compare = [{"hours": "We open at 9."}], candidates.compare

    async def compare_then_edit(*arguments, **options):
        compared = await compare(*arguments, **options)
        if edits:
            await shop.write(**edits.pop())
        return compared

    monkeypatch.setattr(candidates, "compare", compare_then_edit)
    assert (await shop.ask(Publish(leave_out=[RETURNS]))).change_count == 2


@pytest.mark.parametrize(
    "choice", [{"leave_out": [RETURNS, TONE]}, {"only": [Item(kind="entry", id="gifts")]}]
)
async def test_changes_left_out_stay_in_the_draft(shop, choice):
    await shop.write(returns="Within 30 days.")
    await release(shop)
    await shop.write(returns="Within 3 days.", gifts="We wrap gifts.")
    await shop.ask(ChangeProfile(tone="curt"))

    second = await release(shop, **choice)

    assert await changes(shop, base=1, target=second) == {("gifts", "added")}
    assert await changes(shop) == {("returns", "edited"), ("tone", "edited")}
    assert (await shop.ask(GetProfile())).tone == "curt"


@pytest.mark.parametrize("choice", [{"leave_out": [TONE]}, {"intended": [Intent.of(TONE, reason=REASON)]}])
async def test_naming_something_that_did_not_change_is_refused(shop, choice):
    with pytest.raises(Invalid, match="tone is not among the changes"):
        await shop.ask(Publish(**choice))


async def test_a_publish_during_a_push_is_a_conflict(shop):
    await shop.ask(HoldDraft(id="push", seconds=30))
    with pytest.raises(Conflict, match="owner is pushing"):
        await shop.ask(Publish())

    await shop.ask(HoldDraft(id="push", seconds=0))
    assert (await shop.ask(Publish())).status == "evaluating"


async def test_an_unknown_policy_key_stops_a_publish(shop):
    await shop.write(returns="Within {{policy.dyas}} days, {{name}}.")
    with pytest.raises(UnknownPolicyKey, match=r"entry returns writes \{\{policy.dyas\}\}"):
        await shop.ask(Publish())


@pytest.mark.parametrize("seed", range(3))
async def test_no_race_of_acts_makes_an_untested_version_live(greenroom, shop, seed):
    choose = random.Random(seed).choice

    async def act(latest):
        version = max(1, latest - choose([0, 0, 0, 1, 2]))
        verdict = Verdict(outcome=choose(["passed", "blocked", "blocked", "failed"]), summary="")
        acts = [Publish(), Settle(version=version, verdict=verdict)] * 2 + [
            CancelRelease(version=version),
            ForceRelease(version=version, reason=REASON),
            RollBack(version=version),
        ]
        with suppress(Conflict, NotFound):
            await shop.ask(choose(acts))

    releases = []
    for _ in range(15):
        await asyncio.gather(*(act(len(releases)) for _ in range(3)))
        releases = (await shop.ask(ListReleases())).items
        assert [each.version for each in releases] == list(range(len(releases), 0, -1))
        assert all(each.status != "evaluating" for each in releases[1:])
        if version := await shop.live_version():
            live = await shop.ask(GetRelease(version=version))
            assert (live.status, live.verdict.outcome) == (
                "published",
                "blocked" if live.forced else "passed",
            )
