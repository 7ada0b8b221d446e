"""The model client, against a stand-in that misbehaves as real servers do."""

import asyncio
import json
import time
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest

from benchmarks.provider import Hold, Raw, Truncated, refusal, serving
from greenroom_chassis.clock import new_id, now
from greenroom_chassis.models import ModelError, retries
from greenroom_chassis.models.dialect import CALLS_TO_LEARN
from greenroom_chassis.usage import UsageMeter
from tests.installation import free_port
from tests.models.client import CONCURRENCY, FIVE, JSON, Score, client_of, configure
from tests.shop import eventually


def json_mode(call):
    return call.body.get("response_format", {}).get("type")


@pytest.mark.parametrize(
    ("refuses", "message", "then_sends"),
    [
        (
            lambda call: json_mode(call) == "json_schema",
            "This response_format type is unavailable",
            "json_object",
        ),
        (json_mode, "Bad request", "temperature"),
        (lambda call: "max_tokens" in call.body, "'max_tokens' is not supported", "max_completion_tokens"),
        (lambda call: "temperature" in call.body, "Unsupported value: 'temperature'", "json_schema"),
        (lambda call: len(call.body["messages"]) == 2, "System role not supported", "Score it."),
    ],
)
async def test_a_dialect_is_learnt_from_a_few_calls(ask, provider, refuses, message, then_sends):
    provider.script.always(refusal(400, message), when=refuses)
    assert [await ask() for _ in range(CALLS_TO_LEARN)] == [5] * CALLS_TO_LEARN
    learning = provider.calls

    assert await ask() == 5
    assert provider.calls == learning + 1
    assert then_sends in str(provider.requests[-1].body)


async def test_a_refusal_about_something_else_teaches_nothing(ask, provider):
    provider.script.always(
        refusal(400, "The prompt is too long"), when=lambda call: call.material["text"] == "long"
    )
    with pytest.raises(ModelError, match="400: The prompt is too long"):
        await ask("long")
    await ask()
    assert json_mode(provider.requests[-1]) == "json_schema"


async def test_prose_is_asked_again_with_what_was_wrong(ask, provider):
    provider.script.next("I would give it a five.", {"score": "5"})
    assert await ask() == 5
    assert "holds no JSON object" in provider.requests[1].body["messages"][0]["content"]


async def test_truncation_gets_more_room_once_and_is_then_named(ask, provider):
    provider.script.always(Truncated('{"score": 5}'))
    with pytest.raises(ModelError, match="truncated"):
        await ask()
    first, second = (call.body["max_tokens"] for call in provider.requests)
    assert second > first


@pytest.mark.parametrize("headers", [JSON, {"content-type": "text/plain"}])
@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": "7", "completion_tokens": -1}])
async def test_a_reply_in_parts_with_odd_usage_is_read_and_metered(
    models, workspace, provider, usage, headers
):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": json.dumps(FIVE)}]
    body = {"choices": [{"message": {"content": parts}, "finish_reason": "eos"}], "usage": usage}
    provider.script.next(Raw(200, json.dumps(body), headers))
    calls = models.session(workspace)

    assert (await calls.ask("score", "Score it.", {}, Score)).score == 5
    [line] = calls.usage
    assert (provider.calls, line.input_tokens > 0, line.output_tokens > 0) == (1, True, True)


async def test_retry_after_is_honoured(ask, provider):
    provider.script.next(refusal(429, retry_after=0.2))
    began = time.monotonic()
    assert await ask() == 5
    assert time.monotonic() - began >= 0.19


@pytest.mark.parametrize(
    ("response", "tries", "reason"),
    [
        (refusal(502, "No upstream"), 4, "502: No upstream"),
        (Raw(200, "<html>Sign in</html>"), 4, "not a chat completion"),
        (Raw(200, "{", JSON), 4, "not a chat completion"),
        (Raw(200, "null", JSON), 4, "not a chat completion"),
        (Raw(200, '{"choices": []}', JSON), 4, "not a chat completion"),
        (Raw(200, '{"choices": [{}]}', JSON), 4, "not a chat completion"),
        (Raw(200, '{"choices": [{"message": {"content": 5}}]}', JSON), 4, "not a chat completion"),
        (Raw(200, r'{"choices": [{"message": {"content": "\ud800"}}]}', JSON), 4, "not a chat completion"),
        (refusal(429, "Tomorrow", retry_after=86_400), 1, "Tomorrow"),
        (refusal(429, "Later", retry_after="Fri, 01 Jan 2100 00:00:00 GMT"), 1, "Later"),
        (refusal(429, "Out of credit", code="insufficient_quota"), 1, "Out of credit"),
        (refusal(429, "Request too large for writer on tokens per min (TPM)"), 1, "too large"),
        (refusal(404, "No such model"), 1, "No such model"),
        (refusal(401, "Incorrect key sk-secret"), 1, "GREENROOM_MODEL_KEY"),
    ],
)
async def test_retries_are_bounded_and_the_error_names_the_cause(ask, provider, response, tries, reason):
    provider.script.always(response)
    with pytest.raises(ModelError, match=reason) as error:
        await ask()
    assert provider.calls == tries
    assert "sk-secret" not in error.value.detail


async def test_during_an_outage_calls_are_not_retried_and_its_end_is_noticed(ask, provider):
    provider.script.always(refusal(500))
    results = await asyncio.gather(*map(ask, range(100)), return_exceptions=True)
    assert all(isinstance(each, ModelError) for each in results)
    assert provider.calls < 130

    provider.script.always(FIVE)
    assert await eventually(lambda: asyncio.gather(ask(), return_exceptions=True), [5].__eq__)


async def test_an_old_outage_does_not_cost_a_call_its_retries(ask, provider, monkeypatch):
    monkeypatch.setattr(retries, "OPEN_SHARE", 0)
    provider.script.always(refusal(500))
    await asyncio.gather(*map(ask, range(3)), return_exceptions=True)
    monkeypatch.setattr(retries, "OUTAGE_FORGOTTEN_SECONDS", 0)
    provider.script.always(FIVE)
    provider.script.next(refusal(502))

    assert await ask() == 5


async def test_the_queue_behind_a_hung_server_does_not_wait_for_it(ask, models, provider, monkeypatch):
    configure(monkeypatch, models, model_timeout=0.4)
    provider.script.always(hold := Hold())
    results = await asyncio.gather(*map(ask, range(200)), return_exceptions=True)
    assert all("GREENROOM_MODEL_TIMEOUT" in each.detail for each in results)
    assert provider.calls <= 5 * CONCURRENCY

    # The held calls must end here, or the next test would count them as its own.
    hold.release()
    configure(monkeypatch, models, model_timeout=60)
    provider.script.always(FIVE)
    assert await ask(workspace=new_id("ws")) == 5


async def test_an_address_where_nobody_listens_is_named(spare_servers, models):
    async with client_of(spare_servers, f"http://127.0.0.1:{free_port()}/v1") as unreachable:
        with pytest.raises(ModelError, match="GREENROOM_MODEL_URL"):
            await unreachable.session("ws").ask("score", "Score it.", {}, Score)


async def test_a_wait_in_the_servers_own_queue_is_not_part_of_the_deadline(spare_servers, models):
    with serving(latency=0.2, max_concurrency=1) as small:
        small.script.always(FIVE)
        async with client_of(spare_servers, small.url, model_timeout=1, model_concurrency=8) as client:
            asked = (client.session("ws").ask("score", "Score it.", {}, Score) for _ in range(8))
            assert await asyncio.gather(*asked) == [Score(score=5)] * 8


async def test_a_wait_in_the_queue_is_not_part_of_the_deadline(ask, models, provider, monkeypatch):
    configure(monkeypatch, models, model_timeout=1)
    provider.latency = 0.1
    assert await asyncio.gather(*map(ask, range(12 * CONCURRENCY))) == [5] * 12 * CONCURRENCY
    assert provider.peak_concurrency <= CONCURRENCY


async def test_a_profile_picks_the_writer_but_not_the_judge(ask, provider):
    await ask(model="other")
    await ask(model="other", judging=True)
    assert [call.body["model"] for call in provider.requests] == ["other", "judge"]


async def test_equal_prompts_share_one_call_but_not_across_workspaces(ask, models, provider):
    await asyncio.gather(*(ask(reuse_since=0) for _ in range(10)))
    await ask(reuse_since=0)
    assert provider.calls == 1

    await ask(reuse_since=0, workspace=new_id("ws"))
    assert provider.calls == 2


async def test_a_call_made_anew_neither_reads_nor_changes_the_cache(ask, provider):
    await ask(reuse_since=0)
    provider.script.always({"score": 1})

    assert await asyncio.gather(ask(), ask(), ask(), ask(reuse_since=0)) == [1, 1, 1, 5]
    assert provider.calls == 4
    assert await ask(reuse_since=0) == 5


async def test_a_fresh_run_reuses_only_its_own_calls(ask, provider, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("greenroom_chassis.models.cache.now", lambda: now() - timedelta(seconds=1))
        await ask(reuse_since=0)
    began = now().timestamp()
    await ask(reuse_since=began)
    await ask(reuse_since=began)
    assert provider.calls == 2


async def test_a_reply_is_forgotten_after_seven_days(ask, provider, monkeypatch):
    await ask(reuse_since=0)
    monkeypatch.setattr("greenroom_chassis.models.cache.now", lambda: now() + timedelta(days=7, seconds=1))
    await ask(reuse_since=0)
    assert provider.calls == 2


async def test_a_reply_that_fails_validation_is_not_remembered(ask, provider):
    def at_most_five(reply):
        if reply.score > 5:
            raise ValueError("the score is over five")

    provider.script.next({"score": 9}, {"score": 9})
    with pytest.raises(ModelError, match="over five"):
        await ask(reuse_since=0, validate=at_most_five)
    assert await ask(reuse_since=0) == 5


async def test_calls_are_metered_by_purpose_even_when_their_reply_is_of_no_use(models, workspace, provider):
    provider.script.next("prose")
    calls = models.session(workspace, "test_chat", reuse_since=0)
    for _ in range(2):
        await calls.ask("score", "Score it.", {}, Score)

    [line] = calls.usage
    assert (line.model, line.purpose, line.calls, line.reused) == ("writer", "test_chat.score", 2, 1)
    reported = await eventually(
        lambda: models.usage_reports.lines_of(workspace), lambda lines: any(each.reused for each in lines)
    )
    assert sum(each.input_tokens for each in reported) == line.input_tokens > 0


async def test_a_call_is_counted_though_its_process_dies_as_the_reply_is_used(
    models, ask, workspace, monkeypatch
):
    service = models.usage_reports.service
    monkeypatch.setattr(models.meter, "_report_some", AsyncMock(return_value=0))
    await ask()
    await UsageMeter(service.store, service.outbox).report()  # as another process does

    [line] = await eventually(lambda: models.usage_reports.lines_of(workspace), bool)
    assert (line.purpose, line.calls) == ("test.score", 1)
