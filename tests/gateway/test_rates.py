import asyncio
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_contracts.errors import RateLimited
from greenroom_gateway.access.rate_limits import RateLimit, StreamLimit
from tests.gateway.clients import Office, client_with, refusal
from tests.installation import installed


@given(st.integers(1, 20), st.lists(st.floats(0, 5), max_size=100))
def test_no_more_get_in_than_a_burst_and_the_rate_since(per_minute, pauses):
    now, admitted = 0, 0
    limit = RateLimit(per_minute, clock=lambda: now)
    for pause in pauses:
        now += pause
        with suppress(RateLimited):
            limit.count("visitor")
            admitted += 1

    assert min(per_minute, len(pauses)) <= admitted <= per_minute * (1 + now / 60) + 1e-6


def test_waiting_as_told_is_enough_and_others_are_not_held_up():
    now = 0
    limit = RateLimit(1, clock=lambda: now)
    limit.count("eager")
    with pytest.raises(RateLimited) as refused:
        limit.count("eager")

    limit.count("another")
    now += refused.value.facts["retry_after"]
    limit.count("eager")


def test_a_closed_stream_makes_room_for_the_next():
    limit = StreamLimit(1)
    for _ in range(2):
        with limit.opening("a"), limit.opening("b"), pytest.raises(RateLimited), limit.opening("a"):
            pass


async def test_a_lone_gateway_limits_visitors_and_names_the_services_that_are_down(
    spare_servers, connections
):
    async with installed(spare_servers, "config", "gateway", visitor_rate=2) as greenroom:
        office = await Office.open(lambda key: client_with(greenroom.url, key, connections))

        replies = [await office.visitor.post("/v1/conversations") for _ in range(3)]
        ready = await office.owner.get("/readyz")

        assert [refusal(reply) for reply in replies] == [(503, "unavailable")] * 2 + [(429, "rate_limited")]
        assert replies[0].json()["detail"] == "The chat service is not running."
        assert 0 < int(replies[2].headers["Retry-After"]) <= 30
        assert refusal(ready) == (503, "unavailable")
        assert ready.json()["services"] == ["knowledge", "chat", "evaluator", "notifier"]
        assert (await office.owner.get("/healthz")).status_code == 200


async def test_a_visitors_messages_run_out_before_their_reads(office):
    path = "/v1/conversations/none"

    replies = await asyncio.gather(*(office.visitor.post(f"{path}/messages") for _ in range(100)))

    refused = [reply.json()["detail"] for reply in replies if reply.status_code == 429]
    assert set(refused) == {"One address may send 60 messages a minute."}
    assert len(refused) <= 40
    assert refusal(await office.visitor.get(path)) == (404, "not_found")
