import asyncio
from datetime import timedelta

import httpx
import pytest
from pymongo import MongoClient

from benchmarks.provider import Hold
from greenroom_chassis.clock import now
from greenroom_chassis.jobs import Jobs
from greenroom_chassis.mongo import Mongo
from greenroom_chassis.store import Store
from greenroom_contracts.callers import Caller
from greenroom_contracts.chat.actions import ListWrites
from greenroom_contracts.chat.analytics import GetAnalytics, ListUnanswered
from greenroom_contracts.chat.customers import GetCustomer, PutCustomer, PutOrder
from greenroom_contracts.chat.erasure import EraseConversation, EraseCustomer, PreviewRetention
from greenroom_contracts.chat.history import ImportQuestions, ListQuestions
from greenroom_contracts.chat.ratings import RateReply
from greenroom_contracts.config.draft import ChangeProfile
from greenroom_contracts.config.releases import GetRelease, Publish
from greenroom_contracts.config.reviews import CommentOnReview, GetReview, RequestReview
from greenroom_contracts.errors import Conflict, NotFound
from greenroom_contracts.evaluator.checks import GetCheck, StartCheck
from greenroom_contracts.evaluator.erasure import PreviewConversationErasure, PreviewCustomerErasure
from greenroom_contracts.evaluator.goldens import AddGolden, ListGoldens, PutGolden
from greenroom_contracts.evaluator.runs import GetRun, StartRun
from greenroom_contracts.evaluator.scenarios import DraftScenario, PutScenario
from greenroom_contracts.evaluator.suggestions import SuggestGoldenOfReply, SuggestGoldens
from greenroom_contracts.values import File
from greenroom_evaluator.suites.tracing import TRACE_TESTS
from tests.chat.conversations.chats import ABOUT_RETURNS, RETURNS, UNKNOWN, chat, stock
from tests.durability.everything import count_in, places_holding
from tests.gateway.clients import Office, client_with, json_of
from tests.receiver import receiving
from tests.shop import Shop, eventually


async def gone(installation, *words):
    await eventually(lambda: asyncio.to_thread(places_holding, installation, *words), lambda held: not held)


async def test_an_erased_customer_is_in_no_database_and_the_others_are_untouched(
    greenroom_with_model, provider
):
    provider.reset()
    greenroom, hers = greenroom_with_model, ("zebrawood", "Quillfeather", "Marrowgate", "TRACK-ZQ")
    async with httpx.AsyncHTTPTransport() as connections, receiving() as endpoint:
        office = await Office.open(lambda key: client_with(greenroom.url, key, connections))
        shop = Shop(greenroom.bus, Caller.system(office.workspace))
        await stock(shop, endpoint)
        await shop.write(returns=RETURNS, shipping="Shipping costs 5 dollars.")
        await shop.ask(PutCustomer(id="zq", name="Zed Quillfeather"))
        await shop.ask(
            PutOrder(id="#Z1001", customer_id="zq", status="shipped", total=9, tracking=["TRACK-ZQ"])
        )
        await shop.ask(PutOrder(id="#Z1002", customer_id="zq", total=9, address="1 Marrowgate"))
        zed = await chat(shop, customer_id="zq")
        said = {"json": {"text": f"{ABOUT_RETURNS} It is zebrawood."}, "headers": {"Idempotency-Key": "1"}}
        json_of(await office.owner.post(f"/v1/conversations/{zed.id}/messages", **said))
        await shop.ask(RateReply(id=zed.id, number=2, helpful=False, comment="Ask in Marrowgate."))
        await shop.customer_asks("Where is order #Z1001?", customer_id="zq")
        await shop.customer_asks("Who carved the zebrawood totem?", customer_id="zq")
        await shop.customer_asks(ABOUT_RETURNS, customer_id="ann")
        await shop.ask(DraftScenario(id=zed.id))
        await shop.ask(
            AddGolden(question=f"{ABOUT_RETURNS} Zebrawood.", points=["30 days"], customer_id="zq")
        )
        await shop.until(GetRun(id=(await shop.ask(StartRun())).id), lambda run: run.ended_at)
        assert (await shop.publish()).status == "published"
        await shop.delete("returns")
        blocked = await shop.publish()
        await shop.until(GetCheck(id=(await shop.ask(StartCheck())).id), lambda check: check.verdict)
        await shop.ask(GetAnalytics())
        assert places_holding(greenroom, *hers) >= {
            *("chat.conversations", "chat.customers", "chat.orders", "chat.questions", "chat.gaps"),
            *("chat.model_replies", "chat.run_reads", "chat.ratings"),
            *("evaluator.cases", "evaluator.tests"),
        }
        sealed = ("gateway.attempts", "evaluator.retests")
        before = [count_in(greenroom, place, workspace=shop.workspace) for place in sealed]

        erasure = json_of(await office.owner.post("/v1/customers/zq/erase"))

        assert erasure == {"conversations": 3, "orders": 2, "questions": 3}
        await gone(greenroom, *hers)
    after = [count_in(greenroom, place, workspace=shop.workspace) for place in sealed]
    assert (before[0], after[0]) == (1, 0)
    assert 0 < after[1] < before[1]  # the retest of Ann's question still stands
    kept = await shop.ask(GetRelease(version=blocked.version))
    assert (kept.status, len(kept.regressions)) == ("blocked", len(blocked.regressions))
    assert {each.question for each in kept.regressions} == {"(erased)", ABOUT_RETURNS}
    assert (await shop.ask(GetCustomer(id="ann"))).name == "Ann Lee"
    assert [each.question for each in (await shop.publish()).regressions] == [ABOUT_RETURNS]


async def test_a_golden_made_of_a_visitors_question_goes_with_it(greenroom, shop):
    await shop.write(returns=RETURNS)
    talk = await chat(shop)
    await talk.say(f"{ABOUT_RETURNS} It is tulipwood, says jo@example.com")
    [suggested] = [each for each in (await shop.ask(SuggestGoldens())).items if each.origin == "frequent"]
    await shop.ask(AddGolden.of(suggested, points=["30 days"]))
    await shop.ask(PutGolden(id=suggested.id, question="Can I return a tulipwood item?", points=["30 days"]))
    await shop.ask(AddGolden(question=ABOUT_RETURNS, points=["30 days"]))
    await shop.until(GetRun(id=(await shop.ask(StartRun())).id), lambda run: run.ended_at)
    await shop.publish()
    await shop.delete("returns")
    await shop.publish()
    preview = await shop.ask(PreviewConversationErasure(id=talk.id))
    assert preview.tests == [suggested.question, "Can I return a tulipwood item?"]

    await shop.ask(EraseConversation(id=talk.id))

    await gone(greenroom, "tulipwood")
    assert [each.question for each in (await shop.ask(ListGoldens())).items] == [ABOUT_RETURNS]


async def test_a_golden_made_of_a_badly_rated_reply_is_scrubbed_and_goes_with_its_conversation(shop):
    await shop.write(returns=RETURNS)
    talk = await chat(shop)
    await talk.say("Hello")
    reply = await talk.say(f"{ABOUT_RETURNS} Write to jo@example.com")
    suggested = await shop.ask(SuggestGoldenOfReply(id=talk.id, number=reply.number))
    assert (ABOUT_RETURNS in suggested.question, "jo@" in suggested.question) == (True, False)
    await shop.ask(PutGolden(id=suggested.id, question="Can I return it?", points=["60 days"]))

    await shop.ask(EraseConversation(id=talk.id))

    await shop.until(ListGoldens(), lambda goldens: not goldens.items)


@pytest.mark.parametrize("erased", ["ann", "cy"])
async def test_erasing_one_of_three_askers_is_shown_first_and_leaves_the_others_counted(shop, erased):
    talks = {name: await chat(shop, customer_id=name) for name in ("ann", "bob", "cy")}
    for talk in talks.values():
        await talk.say(UNKNOWN)
    await shop.ask(AddGolden(question="Where is it?", points=["Here"], customer_id=erased))
    preview = await shop.ask(PreviewCustomerErasure(id=erased))
    assert dict(preview) == {"conversations": 1, "orders": 0, "questions": 0, "tests": ["Where is it?"]}

    await shop.ask(EraseCustomer(id=erased))

    last = "bob" if erased == "cy" else "cy"
    [past], [gap] = (await shop.ask(ListQuestions())).items, (await shop.ask(ListUnanswered())).items
    assert (past.times_asked, past.situation.customer_id) == (2, last)
    assert (gap.times, gap.conversation_id) == (2, talks[last].id)
    for name in talks:
        await shop.ask(EraseCustomer(id=name))
    assert not (await shop.ask(ListQuestions())).items + (await shop.ask(ListUnanswered())).items


async def test_an_imported_question_outlives_one_of_its_askers_and_retention_says_that_it_would_go(shop):
    for name in ("ann", "bob"):
        await shop.ask(PutCustomer(id=name))
    rows = f"question,customer_id,asked_at\n{UNKNOWN},ann,2020-01-01\n{UNKNOWN},bob,2020-01-02\n"
    await shop.ask(ImportQuestions(file=File(name="past.csv", content=rows.encode())))

    await shop.ask(EraseCustomer(id="bob"))

    [past] = (await shop.ask(ListQuestions())).items
    assert (past.times_asked, past.situation.customer_id) == (1, "ann")
    preview = await shop.ask(PreviewRetention(days=30))
    assert dict(preview) == {"conversations": 0, "questions": 1, "imported_questions": 1}


async def test_an_evaluation_under_way_does_not_bring_the_words_back(
    greenroom_with_model, model_shop, provider
):
    await model_shop.write(returns=RETURNS)
    visitor = await chat(model_shop)
    await visitor.say(f"{ABOUT_RETURNS} It is snakewood.")
    provider.script.next(hold := Hold(), when=lambda call: call.is_answer)
    version = (await model_shop.ask(Publish(fresh=True))).version
    await hold.reached()

    await model_shop.ask(EraseConversation(id=visitor.id))
    await asyncio.sleep(0.3)
    hold.release()

    release = await model_shop.until(GetRelease(version=version), lambda release: release.verdict)
    assert release.verdict.record.cases == {"recent": 1}
    await gone(greenroom_with_model, "snakewood")


async def test_a_retest_goes_even_if_no_stored_case_leads_to_it(greenroom_with_model, model_shop):
    greenroom, shop = greenroom_with_model, model_shop
    await shop.write(returns=RETURNS)
    await shop.set(actions={"order_lookup": True})
    await shop.ask(PutCustomer(id="zq", name="Zed"))
    await shop.ask(PutOrder(id="#Z1001", customer_id="zq", status="shipped", total=9, tracking=["TRACK-YEW"]))
    await shop.publish()
    await shop.ask(AddGolden(question="Where is order #Z1001?", points=["It is on Mars"], customer_id="zq"))
    await shop.ask(ChangeProfile(tone="curt"))
    await shop.until(GetCheck(id=(await shop.ask(StartCheck())).id), lambda check: check.verdict)
    with MongoClient(greenroom.settings.mongo_url) as mongo:  # as when a check expires, or is cancelled
        mongo.greenroom_evaluator.cases.delete_many({"workspace": shop.workspace})
    assert "evaluator.retests" in places_holding(greenroom, "TRACK-YEW")

    await shop.ask(EraseCustomer(id="zq"))

    await gone(greenroom, "TRACK-YEW")


async def test_a_refund_outlives_its_customer_so_that_it_is_not_paid_again(shop):
    async with receiving() as endpoint:
        await stock(shop, endpoint)
        ann = await chat(shop, customer_id="ann")
        endpoint.replies.append(paying := asyncio.Event())
        click = asyncio.create_task(ann.click(await ann.say("I want a refund for order #A1001.")))
        await eventually(endpoint.received)
        with pytest.raises(Conflict, match="on its way"):
            await shop.ask(EraseCustomer(id="ann"))
        paying.set()
        await click
        await shop.ask(EraseCustomer(id="ann"))

        await stock(shop, endpoint)
        again = await chat(shop, customer_id="ann")
        assert (
            await again.click(await again.say("I want a refund for order #A1001."))
        ).outcome == "handed_off"

    assert len(endpoint.requests) == 1
    assert [(write.status, write.customer_id) for write in (await shop.ask(ListWrites())).items] == [
        ("done", None)
    ]


async def test_what_the_shop_said_of_a_refused_refund_is_erased(greenroom, shop):
    async with receiving() as endpoint:
        await stock(shop, endpoint)
        endpoint.replies, endpoint.body = [400], b"The card of Ann Thistlewick has expired."
        ann = await chat(shop, customer_id="ann")
        await ann.click(await ann.say("I want a refund for order #A1001."))
    assert "Thistlewick" in (await shop.ask(ListWrites())).items[0].detail

    await shop.ask(EraseCustomer(id="ann"))

    assert "Thistlewick" not in (await shop.ask(ListWrites())).model_dump_json()
    await gone(greenroom, "Thistlewick")


async def test_a_test_and_a_comment_that_were_made_of_an_anonymous_conversation_go_with_it(greenroom, shop):
    await shop.write(returns=RETURNS)
    await shop.publish()
    await shop.write(hours="We open at 9.")
    talk = await chat(shop)
    await talk.say("My bubinga table came with a cracked leg.")
    draft = await shop.ask(DraftScenario(id=talk.id))
    await shop.ask(PutScenario.of(draft, draft=False, turns=[{"message": draft.name, "hands_off": True}]))
    bob = shop.acting_as("bob")
    review = await bob.ask(RequestReview(text="My table of hours is new."))
    for _ in range(2):
        await bob.ask(CommentOnReview(id=review.id, text="What of “Bubinga table came with a crack…”?"))
    await shop.until(GetReview(id=review.id), lambda it: it.check_status != "evaluating")
    assert (await shop.ask(PreviewConversationErasure(id=talk.id))).tests == [draft.name]

    await shop.ask(EraseConversation(id=talk.id))

    await gone(greenroom, "ubinga")
    comments = (await shop.ask(GetReview(id=review.id))).comments
    assert [each.text for each in comments] == ["My table of hours is new.", "(erased)", "(erased)"]


async def test_a_test_with_no_origin_is_traced_unless_the_team_may_have_written_it(greenroom, shop):
    await shop.write(returns=RETURNS)
    await shop.ask(PutGolden(id="own", question=ABOUT_RETURNS, points=["30 days"]))
    common, talk = await chat(shop), await chat(shop)
    await common.say(ABOUT_RETURNS)
    await talk.say("Can I return a padauk stool? Call 415 555 0134.")
    await shop.ask(PutGolden(id="own", question=ABOUT_RETURNS, points=["within 30 days"]))
    await shop.ask(
        PutScenario(id="own", name="Returns", turns=[{"message": ABOUT_RETURNS, "contains": "30"}])
    )
    await shop.ask(
        PutGolden(id="made", question="Can I return a padauk stool? Call [phone].", points=["Yes"])
    )
    await shop.publish()

    mongo = Mongo(greenroom.settings.mongo_url)
    await Jobs(Store(mongo, "evaluator")).schedule(TRACE_TESTS, shop.workspace)
    await mongo.close()
    await shop.until(PreviewConversationErasure(id=talk.id), lambda it: it.tests)
    assert (await shop.ask(PreviewConversationErasure(id=common.id))).tests == []

    await shop.ask(EraseConversation(id=talk.id))
    await eventually(  # format 1 put no test's text into the audit log
        lambda: asyncio.to_thread(places_holding, greenroom, "padauk"),
        lambda held: held <= {"config.audit", "evaluator.outbox"},
    )


async def test_retention_deletes_what_is_older_and_nothing_else(greenroom, shop):
    neighbour = await greenroom.open_shop()
    await shop.write(returns=RETURNS)
    old, new, elsewhere = await chat(shop), await chat(shop), await chat(neighbour)
    await old.say(f"{ABOUT_RETURNS} It is lacewood.")
    await shop.ask(RateReply(id=old.id, number=2, helpful=False, comment="Not for lacewood."))
    await new.say(ABOUT_RETURNS)
    await elsewhere.say("Hello")
    await shop.publish()
    long_ago = now() - timedelta(days=31)
    with MongoClient(greenroom.settings.mongo_url) as mongo:
        stored = mongo.greenroom_chat
        stored.conversations.update_many(
            {"id": {"$in": [old.id, elsewhere.id]}}, {"$set": {"active_at": long_ago}}, hint="_id_"
        )
        stored.questions.update_one(
            {"conversation_id": old.id}, {"$set": {"last_asked_at": long_ago}}, hint="_id_"
        )
    assert "evaluator.cases" in places_holding(greenroom, "lacewood")

    await shop.set(retention={"conversation_days": 30})

    await gone(greenroom, "lacewood")
    with pytest.raises(NotFound):
        await old.read()
    assert [len((await each.read()).messages) for each in (new, elsewhere)] == [2, 2]
    assert [each.situation.question for each in (await shop.ask(ListQuestions())).items] == [ABOUT_RETURNS]
    assert (await shop.ask(GetAnalytics())).total.conversations == 2
