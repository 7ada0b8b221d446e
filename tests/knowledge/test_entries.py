import asyncio

import pytest

from greenroom_contracts.errors import EditConflict, LimitReached, NotFound
from greenroom_contracts.knowledge.entries import (
    DeleteEntry,
    GetEntry,
    GetKnowledgeStatus,
    ListEntries,
    PutEntry,
)
from tests.knowledge.verbs import bodies, found


def returns(body, **fields):
    return PutEntry(id="returns", title="Returns", body=body, **fields)


async def test_an_entry_is_found_once_ready_and_gone_once_deleted(shop):
    await shop.write(returns="Send shoes back within 30 days.", shipping="Delivery takes two days.")
    assert (await shop.ask(GetEntry(id="returns"))).status == "ready"
    assert (await found(shop, "send shoes back"))[0] == "returns"

    await shop.delete("returns")

    assert "returns" not in await found(shop, "send shoes back")
    assert (await shop.ask(GetKnowledgeStatus())).model_dump() == {"ready": 1, "indexing": 0, "failed": 0}
    with pytest.raises(NotFound):
        await shop.ask(GetEntry(id="returns"))


async def test_saving_from_a_stale_tab_keeps_both_texts(shop):
    first = await shop.ask(returns("30 days."))
    await shop.acting_as(actor="second tab").ask(returns("45 days.", if_revision=first.revision))

    with pytest.raises(EditConflict) as conflict:
        await shop.ask(returns("14 days.", if_revision=first.revision))
    with pytest.raises(EditConflict):
        await shop.ask(DeleteEntry(id="returns", if_revision=first.revision))

    assert conflict.value.facts["current"].items() >= {"body": "45 days.", "author": "second tab"}.items()
    assert conflict.value.facts["yours"]["body"] == "14 days."
    assert (await shop.ask(GetEntry(id="returns"))).body == "45 days."


async def test_of_simultaneous_saves_one_wins(shop):
    saves = [shop.ask(returns(f"{days} days.", if_revision=0)) for days in range(5)]
    outcomes = await asyncio.gather(*saves, return_exceptions=True)
    assert sum(isinstance(outcome, EditConflict) for outcome in outcomes) == 4


async def test_a_burst_of_saves_is_kept_whole_and_a_stale_one_fails_alone(shop):
    await shop.ask(returns("30 days."))
    burst = [PutEntry(id=f"e{number % 20}", title="退货", body=f"{number}天") for number in range(30)]

    *saved, stale = await asyncio.gather(
        *map(shop.ask, [*burst, returns("45 days.", if_revision=0)]), return_exceptions=True
    )

    assert isinstance(stale, EditConflict)
    assert [(each.id, each.body) for each in saved] == [(each.id, each.body) for each in burst]
    latest = {each.id: each.body for each in sorted(saved, key=lambda each: each.revision)}
    assert await bodies(shop) == latest | {"returns": "30 days."}
    assert len({(each.id, each.revision) for each in saved}) == 30


async def test_a_revision_is_never_used_again_after_a_deletion(shop):
    first = await shop.ask(returns("30 days."))
    await shop.delete("returns")
    await shop.ask(returns("45 days.", if_revision=0))

    with pytest.raises(EditConflict):
        await shop.ask(returns("14 days.", if_revision=first.revision))


async def test_saving_the_same_text_changes_nothing(shop):
    await shop.write(returns="30 days.")
    again = await shop.acting_as(actor="other").ask(returns("30 days."))
    assert (again.status, again.revision, again.author) == ("ready", 1, "owner")


async def test_lists_page_and_workspaces_see_nothing_of_each_other(greenroom, shop):
    await shop.write(a="One.", b="Two.", c="Three.", d="Four.")
    await shop.delete("b")
    first = await shop.ask(ListEntries(limit=2))
    second = await shop.ask(ListEntries(limit=2, after=first.next))
    other = await greenroom.open_shop()

    assert [entry.id for entry in first.items + second.items] == ["a", "c", "d"]
    assert (await other.ask(ListEntries())).items == []
    assert await found(other, "three") == []


async def test_a_full_workspace_still_takes_edits(shop, monkeypatch):
    monkeypatch.setattr("greenroom_knowledge.entries.draft.MAX_ENTRIES", 1)
    await shop.write(a="One.")
    with pytest.raises(LimitReached):
        await shop.write(b="Two.")
    await shop.write(a="Uno.")
    assert [entry.body for entry in (await shop.ask(ListEntries())).items] == ["Uno."]
