"""The lines of docs/models.md, and what providers do when they refuse, cut or think."""

import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from pydantic import ValidationError

from benchmarks.provider import ToolUse, Truncated, refusal, serving
from greenroom_chassis.models import (
    ContentFiltered,
    ModelError,
    Tool,
    ToolCall,
    ToolResult,
    UnknownModel,
    User,
)
from greenroom_chassis.models.calls import open_servers
from greenroom_chassis.models.dialect import CALLS_TO_LEARN
from greenroom_chassis.models.prompts import Assistant, Prompt
from greenroom_chassis.settings import Settings
from tests.models import providers
from tests.models.client import FIVE, Score, configure
from tests.models.providers import completion, gemini_error, raw

DOCS = (Path(__file__).parents[2] / "docs/models.md").read_text(encoding="utf-8")
LINES = {
    name.lower(): (urlsplit(url).path, json.loads(params or "{}"))
    for name, url, params in re.findall(r"^\| (\w+) \| `(http\S+)` \| (?:`(.*?)` )?\|", DOCS, re.MULTILINE)
}
AZURE_DEPLOYMENT = "/openai/deployments/writer/chat/completions?api-version=2024-10-21"
TOOLS = [Tool.of("score", "Give a score.", Score)]
MESSAGES = [User("Score it."), ToolResult(ToolCall(name="score", arguments={"score": 9}), "Too high.")]


@pytest.fixture
async def connect(models, monkeypatch):
    """Gives the client other settings, and servers to match."""
    opened = []

    def connecting(**settings):
        configure(monkeypatch, models, **settings)
        opened.extend(servers := open_servers(models.settings))
        monkeypatch.setattr(models, "_servers", servers)

    yield connecting
    for server in opened:
        await server.client.close()


def test_the_docs_have_a_line_for_each_provider():
    assert " ".join(LINES) == "openai azure anthropic gemini deepseek qwen openrouter ollama vllm"


@pytest.mark.parametrize(
    ("mock", "path", "params", "native"),
    [
        *((name, *line, name not in ("ollama", "vllm")) for name, line in LINES.items()),
        ("azure", AZURE_DEPLOYMENT, {}, True),
        ("deepseek", "", {}, True),
        ("openai", "/v1", {}, False),
        ("openrouter_without_tools", "/api/v1", {}, False),
    ],
)
async def test_a_provider_answers_and_judges(
    models, workspace, provider, connect, mock, path, params, native
):
    connect(model_url=provider.url.removesuffix("/v1") + path, model_params=params)
    provider.script.always(
        lambda call: getattr(providers, mock)(call) or (ToolUse("score", FIVE) if call.tools else FIVE)
    )
    calls = models.session(workspace)

    assert (await calls.choose("answer", "Help.", MESSAGES, TOOLS)).arguments == FIVE
    assert ("tools" in provider.requests[-1].body) == native
    assert (await calls.ask("check", "Score it.", {}, Score, judging=True)).score == 5
    assert params.items() <= provider.requests[-1].body.items()
    assert urlsplit(provider.requests[-1].address).path.startswith(urlsplit(path).path)


async def test_schemas_are_sent_as_strict(models, workspace, ask, provider):
    await ask()
    provider.script.always(ToolUse("score", FIVE))
    await models.session(workspace).choose("answer", "Help.", MESSAGES, TOOLS)
    sent = [each for call in provider.requests for each in providers.schemas_in(call)]
    assert [(providers.is_strict(schema), strict) for schema, strict in sent] == [(True, True)] * 2


async def test_a_calls_thinking_goes_back_with_its_result_even_when_it_is_reused(models, workspace, provider):
    signature = {"google": {"thought_signature": "abc"}}
    function = {"name": "score", "arguments": json.dumps(FIVE)}
    call = {"id": "1", "type": "function", "function": function, "extra_content": signature}
    provider.script.always(completion({"tool_calls": [call], "reasoning_content": "Hm."}, "tool_calls"))
    calls = models.session(workspace, reuse_since=0)
    for _ in range(2):
        chosen = await calls.choose("answer", "Help.", MESSAGES[:1], TOOLS)
    await calls.choose("answer", "Help.", [MESSAGES[0], ToolResult(chosen, "Fine.")], TOOLS)

    [sent] = providers.earlier_calls(provider.requests[-1])
    assert (provider.calls, sent["reasoning_content"], sent["tool_calls"][0]["extra_content"]) == (
        2,
        "Hm.",
        signature,
    )


@pytest.mark.parametrize(
    "response",
    [
        refusal(400, "The response was filtered.", code="content_filter"),
        refusal(400, "Input data may contain inappropriate content.", code="data_inspection_failed"),
        refusal(400, "Content Exists Risk"),
        raw(403, {"error": {"code": 403, "message": "Moderated", "metadata": {"flagged_input": "it"}}}),
        completion(None, "content_filter: PROHIBITED_CONTENT"),
        completion(None, prompt_tokens=9, completion_tokens=0),
        completion({"role": "assistant"}),
        completion({"content": None, "refusal": "I cannot help with that."}),
        completion({"content": '{"sco'}, "content_filter"),
    ],
)
async def test_a_content_filter_is_its_own_error_and_is_not_retried(ask, provider, response):
    provider.script.always(response)
    with pytest.raises(ContentFiltered):
        await ask()
    assert provider.calls == 1


@pytest.mark.parametrize(
    ("response", "tries", "reason"),
    [
        (
            raw(200, {"error": {"code": 502, "message": "Host failed", "metadata": {"raw": "Busy"}}}),
            4,
            "502: Host failed Busy",
        ),
        (
            raw(200, {"choices": [{"finish_reason": "error", "error": {"code": 500, "message": "Gone"}}]}),
            4,
            "500: Gone",
        ),
        (refusal(402, "Insufficient credits"), 1, "402: Insufficient credits"),
        (refusal(403, "Budget limit exceeded"), 1, "403: Budget limit"),
        (
            gemini_error(429, "Over quota", details=[{"quotaId": "GenerateRequestsPerDayPerProject"}]),
            1,
            "429: Over quota",
        ),
        (refusal(400, "The request exceeds the available context size"), 2, "context size"),
    ],
)
async def test_an_error_names_its_cause(ask, provider, response, tries, reason):
    provider.script.always(response)
    with pytest.raises(ModelError, match=reason):
        await ask()
    assert provider.calls == tries


@pytest.mark.parametrize(
    ("text", "tokens"), [("Return the shoes. " * 1500, 6000), ("鞋子可以退货" * 1500, 4500)]
)
async def test_a_cut_prompt_is_noticed_from_the_usage(ask, provider, text, tokens):
    provider.script.next(
        *(completion({"content": json.dumps(FIVE)}, prompt_tokens=read) for read in (tokens, 2050))
    )
    assert await ask(text) == 5
    with pytest.raises(ModelError, match=r"only 2,050 tokens.*OLLAMA_CONTEXT_LENGTH"):
        await ask(text)


async def test_a_count_that_is_too_large_to_store_stops_no_call(ask, provider):
    provider.script.next(completion({"content": json.dumps(FIVE)}, completion_tokens=2**64))
    assert [await ask(), await ask()] == [5, 5]


@pytest.mark.parametrize("cut", ["the earliest turns", "the end of the context"])
async def test_a_small_cut_by_ollama_is_noticed_by_asking_again(models, workspace, provider, connect, cut):
    def ollama(call):
        sizes = [len(each["content"].split()) for each in call.body["messages"]]
        while cut == "the earliest turns" and sum(sizes) > 2048:
            del sizes[1]
        choice = {"finish_reason": "stop", "message": {"content": "OK"}}
        usage = {"prompt_tokens": min(sum(sizes), 2048)}
        return raw(200, {"choices": [choice], "usage": usage, "system_fingerprint": "fp_ollama"})

    async def ask(words):
        turns = [User("word " * 200), Assistant("Yes?"), User("word " * words)]
        return await models.session(workspace).complete("answer", Prompt("writer", "Help.", turns, 16))

    connect()
    provider.script.always(ollama)
    assert [(await ask(words)).content for words in (1800, 1800, 900)] == ["OK"] * 3
    assert provider.calls == 4
    with pytest.raises(ModelError, match="OLLAMA_CONTEXT_LENGTH"):
        await ask(1900)


@pytest.mark.parametrize(
    "usage",
    [
        {"completion_tokens": 8},
        {"completion_tokens": 908, "completion_tokens_details": {"reasoning_tokens": 900}},
    ],
)
async def test_thinking_is_metered_once_and_gets_room(models, workspace, ask, provider, usage):
    provider.script.next(
        completion({"content": json.dumps(FIVE)}, prompt_tokens=92, total_tokens=1000, **usage)
    )
    calls = models.session(workspace)
    await calls.ask("score", "Score it.", {}, Score)
    await ask()

    assert [(line.input_tokens, line.output_tokens) for line in calls.usage] == [(92, 908)]
    assert [call.body["max_tokens"] for call in provider.requests] == [512, 512 + 4096]


async def test_a_model_that_thinks_past_its_limit_keeps_its_tools(models, workspace, provider):
    provider.script.next(Truncated(""), ToolUse("score", FIVE))
    await models.session(workspace).choose("answer", "Help.", MESSAGES, TOOLS)
    assert ["tools" in call.body for call in provider.requests] == [True, True]


async def test_one_refusal_lowers_nothing_for_the_next_call(ask, provider):
    provider.script.next(refusal(400, "Bad request"))
    for _ in range(2):
        await ask()
    modes = [call.body["response_format"]["type"] for call in provider.requests]
    assert modes == ["json_schema", "json_object", "json_schema"]


async def test_a_tool_that_is_always_refused_costs_other_calls_nothing(models, workspace, provider):
    provider.script.always(ToolUse("score", FIVE))
    provider.script.always(
        refusal(400, "Invalid schema"), lambda call: "tools" in call.body and "odd" in call.tools
    )
    calls = models.session(workspace)
    for _ in range(CALLS_TO_LEARN):
        await calls.choose("answer", "Help.", MESSAGES, [*TOOLS, replace(TOOLS[0], name="odd")])
    await calls.choose("answer", "Help.", MESSAGES, TOOLS)
    assert "tools" in provider.requests[-1].body


async def test_the_operators_parameters_replace_ours_and_are_part_of_a_reused_call(
    models, ask, provider, monkeypatch
):
    await ask(reuse_since=0)
    configure(monkeypatch, models, model_params={"temperature": None, "max_completion_tokens": 9})
    await ask(reuse_since=0)
    assert provider.requests[1].body.keys() == {
        "model",
        "messages",
        "response_format",
        "max_completion_tokens",
    }


async def test_a_judge_on_another_server_gets_nothing_of_the_first(ask, provider, connect):
    with serving() as other:
        other.script.always({"score": 1})
        connect(judge_model_url=other.url, model_params={"seed": 1})
        assert (await ask(), await ask(judging=True)) == (5, 1)
        [judged] = other.requests
    assert provider.requests[0].headers["authorization"] == "Bearer sk-secret"
    assert "sk-secret" not in str(judged.headers.items())
    assert "seed" not in judged.body


async def test_a_model_that_is_not_allowed_is_never_called(models, ask, provider, monkeypatch):
    configure(monkeypatch, models, allowed_models=["cheap"])
    assert [await ask(), await ask(model="cheap"), await ask(judging=True)] == [5, 5, 5]
    with pytest.raises(UnknownModel, match="GREENROOM_ALLOWED_MODELS"):
        await ask(model="dear")
    assert provider.calls == 3


def test_the_settings_are_read_from_the_environment(monkeypatch):
    given = {"MODEL_URL": "http://a", "MODEL": "m", "MODEL_PARAMS": '{"seed": 1}', "ALLOWED_MODELS": "a, b"}
    for name, value in given.items():
        monkeypatch.setenv(f"GREENROOM_{name}", value)
    settings = Settings(nats_url="", mongo_url="")
    assert (settings.endpoint(judging=True).params, settings.allowed_models) == ({"seed": 1}, ["a", "b"])

    monkeypatch.setenv("GREENROOM_MODEL_PARAMS", "seed=1")
    with pytest.raises(ValidationError, match="model_params"):
        Settings(nats_url="", mongo_url="")
