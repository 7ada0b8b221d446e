import asyncio
from ipaddress import ip_network

import pytest

from greenroom_chassis.outbound import AddressRefused, NoReply, Outbound, ReplyTooLarge, may_reach
from greenroom_chassis.signing import signature
from tests.receiver import receiving

LOOPBACK = [ip_network("127.0.0.1/32")]


@pytest.fixture
async def receiver():
    async with receiving() as server:
        yield server


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.1",
        "169.254.0.7",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "::",
        "fd00::1",
        "fe80::1",
        "fec0::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_an_address_that_is_not_public_is_ruled_out(address):
    assert not may_reach(address, [])


def test_public_addresses_and_the_operators_networks_are_not():
    assert may_reach("93.184.216.34", [])
    assert may_reach("2606:2800::1", [])
    assert may_reach("::ffff:10.0.0.1", [ip_network("10.0.0.0/8")])


async def test_loopback_is_refused_with_an_explanation_until_it_is_allowed(receiver):
    with pytest.raises(AddressRefused, match="GREENROOM_OUTBOUND_ALLOW"):
        await Outbound([]).request("GET", receiver.url)
    assert not receiver.requests
    assert (await Outbound(LOOPBACK).request("GET", receiver.url)).ok


async def test_a_name_is_resolved_once_and_judged_by_its_address(receiver):
    asked = []

    async def resolver(host):
        asked.append(host)
        return ["127.0.0.1"]

    url = f"http://shop.test:{receiver.port}/退款?a=1"
    with pytest.raises(AddressRefused):
        await Outbound([], resolver).request("GET", url)
    await Outbound(LOOPBACK, resolver).request("POST", url, body=b"{}")

    [request] = receiver.requests
    assert asked == ["shop.test"] * 2
    assert request.headers["host"] == f"shop.test:{receiver.port}"
    assert request.line == "POST /%E9%80%80%E6%AC%BE?a=1 HTTP/1.1"


async def test_neither_a_redirect_nor_a_proxy_leads_elsewhere(receiver, monkeypatch):
    async with receiving() as elsewhere:
        monkeypatch.setenv("http_proxy", elsewhere.url)
        monkeypatch.setenv("no_proxy", "")
        receiver.replies = [f"HTTP/1.1 307 X\r\nLocation: {elsewhere.url}\r\n\r\n".encode()]
        reply = await Outbound(LOOPBACK).request("GET", receiver.url)
    assert (reply.status, reply.ok, elsewhere.requests) == (307, False, [])


async def test_time_and_size_are_limited(receiver):
    outbound, never = Outbound(LOOPBACK), asyncio.Event()
    receiver.body = b"x" * 5000
    with pytest.raises(ReplyTooLarge):
        await outbound.request("GET", receiver.url, max_bytes=100)
    assert (await outbound.request("GET", receiver.url, max_bytes=100, cut=True)).body == b"x" * 100
    receiver.replies = [b"not HTTP", never]
    with pytest.raises(NoReply, match="could not be reached"):
        await outbound.request("GET", receiver.url)
    with pytest.raises(NoReply, match="did not answer"):
        await outbound.request("GET", receiver.url, seconds=0.05)
    never.set()


@pytest.mark.parametrize(
    "url", ["ftp://shop.test/", "http://", "http://a:b@shop.test/", "http://shop.test:99999"]
)
async def test_a_bad_url_is_refused_before_any_look_up(url):
    with pytest.raises(AddressRefused):
        await Outbound([], resolver=None).request("GET", url)


def test_signing_agrees_with_the_example_of_standard_webhooks():
    secret, message = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek"
    signed = signature(secret, message, 1614265330, b'{"test": 2432232314}')
    assert signed == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
