import asyncio

import pytest

from greenroom_contracts.config.audit import ListActs
from greenroom_contracts.config.changes import GetDiff, UndoChanges
from greenroom_contracts.config.configurations import MAX_SKILLS
from greenroom_contracts.config.draft import (
    ChangeProfile,
    DeleteSkill,
    GetProfile,
    GetSkill,
    ListSkills,
    PutPolicy,
    PutSkill,
    SearchVersion,
)
from greenroom_contracts.config.workspaces import GetServing
from greenroom_contracts.errors import EditConflict, Invalid, LimitReached, NotFound
from greenroom_contracts.values import Item


def skill(skill_id="apology", instructions="Apologise first.", **fields):
    return PutSkill(
        id=skill_id, name="Apology", when_to_use="A late parcel", instructions=instructions, **fields
    )


async def test_saving_over_a_newer_edit_is_a_conflict_that_keeps_both_texts(shop):
    read = await shop.ask(skill())
    await shop.acting_as(actor="mei").ask(skill(instructions="Hers.", if_revision=read.revision))

    with pytest.raises(EditConflict) as conflict:
        await shop.ask(skill(instructions="Mine.", if_revision=read.revision))

    facts = conflict.value.facts
    assert (facts["current"]["instructions"], facts["yours"]["instructions"]) == ("Hers.", "Mine.")
    assert (await shop.ask(GetSkill(id="apology"))).author == "mei"


async def test_a_skill_deleted_and_made_again_does_not_match_its_old_revision(shop):
    read = await shop.ask(skill())
    await shop.ask(DeleteSkill(id="apology"))
    await shop.ask(skill(instructions="Another.", if_revision=0))

    with pytest.raises(EditConflict):
        await shop.ask(skill(if_revision=read.revision))


async def test_the_limit_on_skills_holds_under_concurrent_requests(shop):
    for number in range(MAX_SKILLS - 2):
        await shop.ask(skill(f"s{number}"))

    results = await asyncio.gather(*(shop.ask(skill(f"late{n}")) for n in range(4)), return_exceptions=True)

    assert sum(isinstance(result, LimitReached) for result in results) == 2
    assert len((await shop.ask(ListSkills())).items) == MAX_SKILLS


async def test_a_skill_cannot_name_an_unknown_question_type(shop):
    with pytest.raises(Invalid, match="'shiping' is not one of general"):
        await shop.ask(skill(question_types=["shiping"]))


async def test_a_profile_change_touches_only_the_fields_given(shop):
    first = await shop.ask(ChangeProfile(name="Fern", model="large"))
    await shop.ask(ChangeProfile(tone="formal"))
    await shop.ask(ChangeProfile(model=None))

    profile = await shop.ask(GetProfile())
    assert (profile.name, profile.tone, profile.model) == ("Fern", "formal", None)
    with pytest.raises(EditConflict):
        await shop.ask(ChangeProfile(tone="casual", if_revision=first.revision))


async def test_undoing_every_edit_gives_the_same_configuration_again(shop):
    blank = (await shop.ask(GetServing())).configuration
    await shop.ask(skill())
    await shop.ask(ChangeProfile(tone="formal"))
    await shop.write(returns="Return it within 30 days.")

    await shop.ask(UndoChanges(items=[Item.of(change) for change in (await shop.ask(GetDiff())).items]))

    assert (await shop.ask(GetDiff())).total == 0
    assert (await shop.ask(GetServing())).configuration == blank


async def test_search_fills_in_policy_numbers(shop):
    await shop.ask(PutPolicy(key="days", label="Return window", value=30))
    await shop.write(returns="Return it within {{policy.days}} days. {{other}} stays.")

    found = await shop.ask(SearchVersion(query="return"))

    assert found.items[0].text.endswith("Return it within 30 days. {{other}} stays.")


async def test_workspaces_see_nothing_of_each_other(greenroom, shop):
    await shop.ask(skill())
    other = await greenroom.open_shop()
    with pytest.raises(NotFound):
        await other.ask(GetSkill(id="apology"))


async def test_edits_in_any_service_reach_the_audit_log(shop):
    await shop.acting_as(actor="mei").ask(skill())
    await shop.write(returns="Return it within 30 days.")

    log = await shop.until(ListActs(), lambda page: len(page.items) == 3)

    assert [(act.actor, act.action) for act in log.items[:2]] == [
        ("owner", "entry.saved"),
        ("mei", "skill.saved"),
    ]
