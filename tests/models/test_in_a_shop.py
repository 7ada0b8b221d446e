"""What a shop sees of its model server."""

from unittest.mock import AsyncMock

import pytest

from greenroom_chassis.usage import UsageMeter
from greenroom_contracts.chat.doctor import Diagnose
from greenroom_contracts.config.draft import ChangeProfile
from greenroom_contracts.config.workspaces import GetUsage
from greenroom_contracts.errors import Invalid
from greenroom_contracts.knowledge.search import Query, Search
from greenroom_contracts.knowledge.snapshots import TakeSnapshot
from tests.chat.conversations.chats import ABOUT_RETURNS, RETURNS, chat
from tests.durability.everything import count_in
from tests.installation import installed
from tests.models.providers import completion


async def test_the_doctor_notices_a_context_that_is_too_short(model_shop, provider):
    def is_long(call):
        return len(str(call.body)) > 4 * 4096

    provider.script.always(completion({"content": "OK"}, prompt_tokens=4096), when=is_long)
    diagnosis = await model_shop.ask(Diagnose())

    [failed] = [probe for probe in diagnosis.probes if not probe.ok]
    assert (failed.name, "OLLAMA_CONTEXT_LENGTH" in failed.detail) == ("long prompt", True)


async def test_a_replys_calls_are_stored_by_the_time_it_is_given(
    greenroom_with_model, model_shop, monkeypatch
):
    await model_shop.write(returns=RETURNS)
    monkeypatch.setattr(UsageMeter, "_report_some", AsyncMock(return_value=0))
    await (await chat(model_shop)).say(ABOUT_RETURNS)
    assert count_in(greenroom_with_model, "chat.unreported_usage", workspace=model_shop.workspace) == 2


async def test_embeddings_are_metered_and_a_profile_names_only_an_allowed_model(spare_servers, provider):
    provider.reset()
    settings = {"model": "stand-in", "embedder": "provider:small", "allowed_models": ["cheap"]}
    async with installed(
        spare_servers, "knowledge", "config", model_url=provider.url, **settings
    ) as greenroom:
        shop = await greenroom.open_shop()
        await shop.write(returns="You can return shoes within 30 days.")
        snapshot = await shop.ask(TakeSnapshot(live=None))
        await shop.ask(Search(snapshot=snapshot.id, queries=[Query(text="Can I send them back?")]))
        await shop.until(
            GetUsage(),
            lambda usage: (
                {"index.embed", "search.embed"}
                == {line.purpose for line in usage.lines if line.model == "small" and line.input_tokens}
            ),
        )

        await shop.ask(ChangeProfile(model="cheap"))
        with pytest.raises(Invalid, match="does not allow the model dear"):
            await shop.ask(ChangeProfile(model="dear"))
