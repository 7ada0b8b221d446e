import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_contracts.errors import NotFound
from greenroom_contracts.knowledge.snapshots import (
    DRAFT,
    CompareKnowledge,
    FindEntries,
    MixSnapshots,
    ReadEntries,
    RestoreEntries,
    TakeSnapshot,
    WarmSnapshot,
)
from greenroom_knowledge.entries.heads import HeadState
from greenroom_knowledge.snapshots import rules
from tests.knowledge.verbs import bodies, found, snapshot_of


@pytest.fixture
async def live(shop):
    """A snapshot, and a draft that has since gained, changed and lost an entry."""
    await shop.write(returns="Within {{policy.days}} days.", shipping="By courier.", warranty="Two Years.")
    snapshot = await snapshot_of(shop)
    await shop.acting_as(actor="writer").write(shipping="By post.", gifts="We wrap gifts.")
    await shop.acting_as(actor="remover").delete("warranty")
    return snapshot


async def test_a_snapshot_keeps_what_the_draft_loses(shop, live):
    await shop.ask(WarmSnapshot(snapshot=live))
    read = await shop.ask(ReadEntries(snapshot=live, ids=["shipping", "gifts"]))

    assert (await found(shop, "warranty", live))[0] == "warranty"
    assert "warranty" not in await found(shop, "warranty")
    assert {id_: text.body for id_, text in read.entries.items()} == {"shipping": "By courier."}
    assert list((await shop.ask(FindEntries(snapshot=live, phrases=["two YEARS"]))).entries) == ["warranty"]


async def test_changes_name_their_authors(shop, live):
    compared = await shop.ask(CompareKnowledge(before=live, after=DRAFT))
    taken = await shop.ask(TakeSnapshot(live=live))

    assert [(change.id, change.action, change.author) for change in compared.changes] == [
        ("gifts", "added", "writer"),
        ("shipping", "edited", "writer"),
        ("warranty", "removed", "remover"),
    ]
    assert (taken.draft, taken.policy_keys) == (compared.draft, {"days": ["returns"]})


async def test_leaving_out_mixing_or_undoing_every_change_gives_the_live_snapshot(shop, live):
    changed = ["gifts", "shipping", "warranty"]
    candidate = await snapshot_of(shop, live)

    assert await snapshot_of(shop, live, leave_out=changed) == live
    assert (await shop.ask(MixSnapshots(snapshot=candidate, other=live, ids=changed))).id == live
    await shop.ask(RestoreEntries(snapshot=live, ids=changed))
    assert await snapshot_of(shop, live) == live
    assert set(await bodies(shop)) == {"returns", "shipping", "warranty"}


async def test_another_workspace_cannot_read_a_snapshot(greenroom, live):
    with pytest.raises(NotFound):
        await found(await greenroom.open_shop(), "warranty", live)


async def test_a_dropped_index_is_built_again(shop):
    snapshots = []
    for word in ["apples", "pears", "plums", "figs", "dates", "limes", "grapes"]:
        await shop.write(**{word: f"We sell {word}."})
        snapshots.append(await snapshot_of(shop))
        await shop.ask(WarmSnapshot(snapshot=snapshots[-1]))

    assert await found(shop, "we sell apples or grapes", snapshots[0]) == ["apples"]


ids, hashes = st.sampled_from("abcde"), st.sampled_from("xyz")
states = st.builds(
    HeadState, hashes, st.none(), st.sampled_from(["ready", "indexing", "failed"]), st.just("")
)


@given(st.dictionaries(ids, states), st.dictionaries(ids, hashes), st.sets(ids))
def test_no_entry_is_dropped_without_being_named(draft, live, left_out):
    chosen = rules.select(draft, live, left_out)
    for entry_id in {*draft, *live}:
        if entry_id in left_out:
            assert chosen.manifest.get(entry_id) == live.get(entry_id)
        elif entry_id in chosen.indexing + chosen.failed:
            assert draft[entry_id].status != "ready"
            assert chosen.manifest.get(entry_id) == live.get(entry_id)
        else:
            assert chosen.manifest.get(entry_id) == (draft[entry_id].hash if entry_id in draft else None)
