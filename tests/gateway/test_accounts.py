import asyncio
from datetime import timedelta

import httpx
import pytest
from argon2 import PasswordHasher, profiles

from greenroom_chassis.clock import new_id, now
from greenroom_gateway.access.key_repository import CACHE_SECONDS
from greenroom_gateway.accounts import joining, member_repository, passwords
from greenroom_gateway.accounts.login_throttle import MAX_FAILURES_PER_ADDRESS, MAX_FAILURES_PER_EMAIL
from greenroom_gateway.http import authentication
from tests.gateway.clients import Office, json_of, refusal
from tests.shop import eventually

PASSWORD, OTHER = "correct horse battery", "another long password"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture
def email():
    return f"{new_id('person')}@shop.example"


@pytest.fixture
def browser(http):
    """Makes a client with cookies and an address of its own, as a proxy on loopback would report it."""

    def make():
        client = http()
        client.headers["X-Forwarded-For"] = f"2001:db8:{new_id('')[1:5]}:{new_id('')[1:5]}::1"
        return client

    return make


def token_of(response):
    return json_of(response)["path"].partition("#")[2]


async def invite(office, role="owner", **fields):
    return token_of(await office.owner.post("/v1/invitations", json={"role": role, **fields}))


async def join(client, office, email, role="owner", password=PASSWORD):
    body = {"token": await invite(office, role), "email": email, "password": password}
    json_of(await client.post("/v1/join", json=body))
    client.headers["Greenroom-Workspace"] = office.workspace
    return client


def sign_in(client, email, password=PASSWORD, **options):
    return client.post("/v1/session", json={"email": email, "password": password}, **options)


def opened(response):
    return {each["workspace"]: each["role"] for each in json_of(response)["workspaces"]}


async def path_of(office, email):
    members = json_of(await office.owner.get("/v1/members"))["items"]
    return next(f"/v1/members/{member['id']}" for member in members if member["email"] == email)


async def test_a_link_lets_one_person_in_with_its_role(office, browser, email):
    token, person = await invite(office, "agent", email=email.upper()), browser()
    preview = json_of(await person.post("/v1/join/preview", json={"token": token}))
    assert (preview["email"], preview["workspace_name"]) == (email, "Shop")
    assert refusal(await person.post("/v1/join", json={"token": token, "password": "short"}))[0] == 422

    body = {"token": token, "password": PASSWORD, "email": "other@shop.example"}
    replies = await asyncio.gather(*(person.post("/v1/join", json=body) for _ in range(2)))

    assert sorted(reply.status_code for reply in replies) == [200, 404]
    person.headers["Greenroom-Workspace"] = office.workspace
    assert json_of(await person.get("/v1/me")) == {
        "workspace": office.workspace,
        "actor": email,
        "actor_id": (await path_of(office, email)).rpartition("/")[2],
        "actor_kind": "person",
        "role": "agent",
    }
    assert refusal(await person.get("/v1/members")) == (403, "forbidden")


async def test_a_withdrawn_or_expired_link_is_useless(office, browser, monkeypatch):
    withdrawn = await office.owner.post("/v1/invitations", json={"role": "agent"})
    json_of(await office.owner.delete(f"/v1/invitations/{withdrawn.json()['id']}"))
    reply = await browser().post("/v1/join/preview", json={"token": token_of(withdrawn)})
    assert refusal(reply) == (404, "link_expired")

    token = await invite(office)
    monkeypatch.setattr(joining, "now", lambda: now() + timedelta(days=8))
    assert refusal(await browser().post("/v1/join/preview", json={"token": token})) == (404, "link_expired")


async def test_the_token_is_only_in_a_guarded_cookie(office, browser, email):
    await join(browser(), office, email)

    plain = await sign_in(browser(), f" {email.upper()} ")
    behind_tls = await sign_in(browser(), email, headers={"X-Forwarded-Proto": "https"})

    assert plain.cookies["greenroom_session"] not in plain.text
    assert {"HttpOnly", "SameSite=strict"} <= set(plain.headers["set-cookie"].split("; "))
    assert ["Secure" in each.headers["set-cookie"] for each in (plain, behind_tls)] == [False, True]


async def test_another_site_cannot_use_or_begin_a_session(office, browser, email):
    person = await join(browser(), office, email)

    for headers in ({"Origin": "https://other.example"}, {"Sec-Fetch-Site": "same-site"}):
        assert refusal(await person.post("/v1/widget-key", headers=headers)) == (403, "cross_site")
        assert refusal(await sign_in(person, email, headers=headers)) == (403, "cross_site")
    del person.headers["Greenroom-Workspace"]
    assert refusal(await person.post("/v1/widget-key")) == (401, "unauthorized")


async def test_a_session_ends_at_sign_out_and_with_age(office, browser, email, monkeypatch):
    person = await join(browser(), office, email)
    copied = httpx.Cookies(person.cookies)
    json_of(await person.delete("/v1/session"))
    assert not person.cookies
    person.cookies = copied
    assert refusal(await person.get("/v1/me"))[0] == 401

    assert opened(await sign_in(person, email))
    monkeypatch.setattr(member_repository, "now", lambda: now() + timedelta(days=15))
    assert json_of(await person.get("/v1/session")) == {"email": None, "name": None, "workspaces": []}


async def test_a_new_password_ends_the_other_sessions(office, browser, email):
    here, there = await join(browser(), office, email), browser()
    await sign_in(there, email)
    wrong = await here.post("/v1/session/password", json={"current_password": OTHER, "password": OTHER})
    assert refusal(wrong) == (403, "wrong_password")

    json_of(await here.post("/v1/session/password", json={"current_password": PASSWORD, "password": OTHER}))

    assert opened(await here.get("/v1/session"))
    assert not opened(await there.get("/v1/session"))
    assert refusal(await sign_in(there, email)) == (401, "wrong_credentials")
    assert opened(await sign_in(there, email, OTHER))


async def test_a_removed_member_is_out_at_once_with_their_links_and_streams(office, browser, email):
    await join(browser(), office, f"first-{email}")
    person = await join(browser(), office, email)
    way_back = token_of(await person.post("/v1/invitations", json={"role": "owner"}))

    async with person.stream("GET", "/v1/inbox/events") as stream:
        json_of(await office.owner.delete(await path_of(office, email)))
        conversation = json_of(await office.owner.post("/v1/conversations"))["id"]
        await office.owner.post(
            f"/v1/conversations/{conversation}/messages", json={"text": "A person, please"}
        )
        assert b"data:" not in await stream.aread()

    assert refusal(await person.get("/v1/me"))[0] == 401
    assert refusal(await sign_in(person, email))[0] == 401
    assert refusal(await person.post("/v1/join/preview", json={"token": way_back}))[0] == 404


@pytest.mark.parametrize(
    ("method", "fields", "status"),
    [
        ("DELETE", {}, 401),
        ("PATCH", {"json": {"role": "admin"}}, 401),
        ("DELETE", {"params": {"keep_keys": True}}, 200),
    ],
)
async def test_an_owners_keys_go_with_their_role(office, browser, email, method, fields, status):
    async def key_made_by(client):
        return office.http(
            json_of(await client.post("/v1/keys", json={"name": "ci", "role": "owner"}))["key"]
        )

    colleague = await join(browser(), office, f"first-{email}")
    leaver = await join(browser(), office, email)
    rotated = await key_made_by(leaver)
    keys = [await key_made_by(each) for each in (leaver, rotated, colleague)]
    json_of(await leaver.delete(f"/v1/keys/{json_of(await rotated.get('/v1/me'))['actor_id']}"))
    json_of(await office.owner.request(method, await path_of(office, email), **fields))
    await asyncio.sleep(CACHE_SECONDS)

    assert [(await key.get("/v1/me")).status_code for key in keys] == [status, status, 200]


async def test_the_last_owner_stays_even_when_two_step_down_together(office, browser, email):
    emails = [email, f"second-{email}"]
    for each in emails:
        await join(browser(), office, each)
    first, second = [await path_of(office, each) for each in emails]

    replies = await asyncio.gather(
        office.owner.delete(first), office.owner.patch(second, json={"role": "admin"})
    )

    assert [refusal(reply) for reply in replies if reply.is_error] == [(409, "last_owner")]


async def test_one_sign_in_opens_all_of_a_persons_workspaces(office, http, browser, email):
    second, person = await Office.open(http), browser()
    await join(person, office, email, "admin")
    await join(person, second, email, "agent")
    both = {office.workspace: "admin", second.workspace: "agent"}

    assert opened(await person.get("/v1/session")) == opened(await sign_in(browser(), email)) == both
    json_of(await person.post("/v1/session/password", json={"current_password": PASSWORD, "password": OTHER}))
    assert opened(await sign_in(browser(), email, OTHER)) == both


async def test_a_reset_by_one_workspaces_owner_reaches_no_other(office, http, browser, email):
    second, person, resetter = await Office.open(http), browser(), browser()
    await join(person, office, email)
    await join(person, second, email)
    assert refusal(await second.owner.post(f"{await path_of(office, email)}/password-link"))[0] == 404
    token = token_of(await second.owner.post(f"{await path_of(second, email)}/password-link"))

    reset = await resetter.post("/v1/join", json={"token": token, "password": OTHER})
    await resetter.post("/v1/session/password", json={"current_password": OTHER, "password": OTHER * 2})

    assert opened(reset).keys() == {second.workspace}
    assert refusal(await resetter.get("/v1/me", headers={"Greenroom-Workspace": office.workspace}))[0] == 401
    assert opened(await person.get("/v1/session")).keys() == {office.workspace}
    assert opened(await sign_in(browser(), email)).keys() == {office.workspace}


async def test_taking_somebodys_email_first_gains_nothing_and_hinders_nobody(office, http, browser, email):
    squatter = await join(browser(), await Office.open(http), email, password=OTHER)
    person = await join(browser(), office, email)

    assert opened(await person.get("/v1/session")).keys() == {office.workspace}
    assert office.workspace not in opened(await squatter.get("/v1/session"))
    assert office.workspace not in opened(await sign_in(browser(), email, OTHER))


async def test_an_invitation_cannot_replace_a_member(office, browser, email):
    await join(browser(), office, email)
    body = {"token": await invite(office, "agent"), "email": email, "password": OTHER}

    assert refusal(await browser().post("/v1/join", json=body)) == (409, "already_member")
    assert opened(await sign_in(browser(), email)) == {office.workspace: "owner"}


async def test_a_revoked_key_takes_its_links_along(office, http, browser):
    key = json_of(await office.owner.post("/v1/keys", json={"name": "leaked", "role": "owner"}))
    theirs = token_of(await http(key["key"]).post("/v1/invitations", json={"role": "owner"}))
    ours = await invite(office)

    await office.owner.delete(f"/v1/keys/{key['id']}")

    assert refusal(await browser().post("/v1/join/preview", json={"token": theirs})) == (404, "link_expired")
    assert json_of(await browser().post("/v1/join/preview", json={"token": ours}))["role"] == "owner"


async def test_one_guessing_address_is_stopped_and_locks_nobody_out(office, browser, email):
    await join(browser(), office, email)
    guesser = browser()
    network = guesser.headers["X-Forwarded-For"].removesuffix("1")
    hosts = [{"X-Forwarded-For": f"{network}{n}"} for n in range(MAX_FAILURES_PER_EMAIL + 1)]

    tries = await asyncio.gather(*(sign_in(guesser, email, OTHER, headers=each) for each in hosts))

    assert [each.status_code for each in tries].count(401) == MAX_FAILURES_PER_ADDRESS
    assert refusal(await sign_in(guesser, email)) == (429, "rate_limited")
    assert opened(await sign_in(browser(), email))


async def test_wrong_passwords_are_limited_by_email_and_the_operator_can_help(
    office, operator, browser, email
):
    await join(browser(), office, email)
    most = MAX_FAILURES_PER_EMAIL
    tries = await asyncio.gather(*(sign_in(browser(), email, OTHER) for _ in range(most + 3)))
    assert sorted(each.status_code for each in tries) == [401] * most + [429] * 3
    assert int((await sign_in(browser(), email)).headers["Retry-After"]) <= 301

    link = await operator.post(f"/v1/workspaces/{office.workspace}/invitations", json={"email": email})
    assert opened(await browser().post("/v1/join", json={"token": token_of(link), "password": OTHER}))


async def test_signing_in_is_limited_by_address(browser):
    person = browser()

    await asyncio.gather(*(person.post("/v1/session") for _ in range(authentication.SIGN_INS_PER_MINUTE)))

    await eventually(lambda: person.post("/v1/session"), lambda reply: reply.status_code == 429, seconds=10)
    assert (await browser().post("/v1/session")).status_code == 422


async def test_what_people_do_is_audited(office, browser, email):
    person = await join(browser(), office, email, "agent")
    await person.post("/v1/session/password", json={"current_password": PASSWORD, "password": OTHER})
    await person.delete("/v1/session")
    member = await path_of(office, email)
    await office.owner.patch(member, json={"role": "admin"})
    await office.owner.post(f"{member}/password-link")
    await office.owner.delete(member)

    done = "joined signed_in password_changed signed_out role_changed removed"
    expected = {f"member.{each}" for each in done.split()} | {"invitation.created", "password_link.created"}
    await eventually(
        lambda: office.owner.get("/v1/audit"),
        lambda log: expected <= {act["action"] for act in log.json()["items"]},
    )
