import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from greenroom_chat.history.ranking import round_robin
from greenroom_chat.history.repository import QuestionRepository
from greenroom_contracts.chat.history import (
    ExcludeQuestion,
    ImportQuestions,
    IncludeQuestion,
    ListFrequentQuestions,
    ListQuestions,
    PickQuestions,
)
from greenroom_contracts.config.changes import FreezeDraft
from greenroom_contracts.config.draft import ChangeProfile, PutPolicy, PutSkill
from greenroom_contracts.errors import Invalid, Unavailable
from greenroom_contracts.values import File, Item
from tests.chat.conversations.chats import make_jobs_due
from tests.shop import eventually

GOODS = ["kettle", "toaster", "blender", "mattress", "pillow", "bicycle", "helmet", "guitar", "piano", "tent"]


async def import_questions(shop, content, name="past.csv"):
    content = content.encode() if isinstance(content, str) else content
    return await shop.ask(ImportQuestions(file=File(name=name, content=content)))


async def listed(shop, **fields):
    return [each.situation.question for each in (await shop.ask(ListQuestions(**fields))).items]


async def frozen(shop):
    return (await shop.ask(FreezeDraft())).configuration


async def affected(shop, live, changes, places=100):
    request = PickQuestions(
        live_configuration=live, configuration=await frozen(shop), changes=changes, recent=0, affected=places
    )
    return [each.question.situation.question for each in (await shop.ask(request)).affected]


def entries(*ids):
    return [Item(kind="entry", id=each) for each in ids]


async def test_the_pool_is_the_distinct_questions_of_customers(shop):
    await shop.write(returns="You can return shoes within 30 days.")
    await shop.customers_ask(
        "can i return shoes", "Can I return shoes?", "Hello!", "I want to talk to a human"
    )
    await shop.customer_asks("Can I return a hat?", test=True)

    [question] = (await shop.ask(ListFrequentQuestions())).items

    assert (question.times_asked, question.rests_on) == (2, entries("returns"))


async def test_an_excluded_question_stays_out_when_asked_again(shop):
    await shop.write(returns="You can return shoes within 30 days.")
    live = await frozen(shop)
    await shop.customers_ask("Can I return shoes?")
    [question] = (await shop.ask(ListQuestions())).items
    await shop.ask(ExcludeQuestion(id=question.id))
    await shop.customers_ask("Can I return shoes?", "Do you sell pianos?")
    await shop.delete("returns")

    assert await listed(shop, excluded=True) == ["Can I return shoes?"]
    assert "Can I return shoes?" not in await affected(shop, live, entries("returns"))
    await shop.ask(IncludeQuestion(id=question.id))
    assert (await affected(shop, live, entries("returns")))[0] == "Can I return shoes?"


async def test_an_import_marks_what_the_ai_cannot_be_expected_to_answer(shop):
    rows = [
        {"question": "And for hats?", "history": [{"role": "user", "text": "Can I return shoes?"}]},
        {"question": "Where is my order #12345?", "customer_id": 7},
        {"question": "Let me talk to a human"},
    ]
    content = "\n".join(map(json.dumps, rows))
    first, again = [await import_questions(shop, content, "past.jsonl") for _ in range(2)]

    assert (first.added, first.not_answerable, again.added) == (3, 2, 0)
    [followed] = [each for each in (await shop.ask(ListQuestions())).items if each.answerable]
    assert followed.situation.history[0].text == "Can I return shoes?"


async def test_an_import_that_is_cut_short_is_finished_in_the_background(greenroom, shop, monkeypatch):
    add_new = QuestionRepository.add_new

    async def dies_at_the_second_part(pool, questions, workspace):
        if questions[0].situation.question == "Shoes?":
            raise Unavailable("The process has died.")
        return await add_new(pool, questions, workspace)

    monkeypatch.setattr("greenroom_chat.history.imports.BLOCK", 1)
    with monkeypatch.context() as dying:
        dying.setattr(QuestionRepository, "add_new", dies_at_the_second_part)
        with pytest.raises(Unavailable):
            await import_questions(shop, "question\nHats?\nShoes?\nSocks?")
    assert await listed(shop) == ["Hats?"]

    await make_jobs_due(greenroom, shop)
    await eventually(lambda: listed(shop), lambda questions: questions == ["Socks?", "Shoes?", "Hats?"])


async def test_dates_order_an_import_in_any_encoding(shop):
    await import_questions(
        shop, "问题,时间\n运费多少,13/02/2024\n怎么退货,01/03/2024\n有发票吗,2024年2月1日".encode("gbk")
    )
    assert await listed(shop) == ["怎么退货", "运费多少", "有发票吗"]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [("Fine?,\n,2024-01-01\nAnd?,soon", "row 3.*row 4"), ("Fine?,01/02/2024", "01/02/2024")],
)
async def test_a_file_with_a_bad_row_imports_nothing(shop, rows, reason):
    with pytest.raises(Invalid, match=reason):
        await import_questions(shop, f"question,date\n{rows}")
    assert await listed(shop) == []


async def test_a_harmful_edit_among_harmless_ones_gets_its_place(shop):
    care = {each: f"Clean the {each} with a dry cloth." for each in GOODS}
    await shop.write(**care, shipping="Delivery takes two days.\n\nCustoms fees are paid by the buyer.")
    live = await frozen(shop)
    asked = [f"How do I clean {each} model {number}?" for each in GOODS for number in range(4)]
    asked += [f"How many days does delivery take to zone {number}?" for number in range(4)]
    await import_questions(shop, "\n".join(["question", "Who pays customs fees?", *asked]))

    await shop.write(
        **{each: f"{body} Enjoy." for each, body in care.items()}, shipping="Delivery takes two days."
    )
    picked = await affected(shop, live, entries(*GOODS, "shipping"), places=11)

    assert picked[0] == "Who pays customs fees?"
    assert len(picked) == 11


async def test_skills_policy_numbers_and_the_profile_affect_questions(shop):
    await shop.ask(PutPolicy(key="days", label="Return window", value="30"))
    await shop.write(returns="Return shoes within {{policy.days}} days.", shipping="Delivery is free.")
    live = await frozen(shop)
    await import_questions(shop, "question\nIs delivery free?\nCan I return shoes?\nI lost my gift card")
    await shop.ask(PutPolicy(key="days", label="Return window", value="14"))
    await shop.ask(
        PutSkill(id="cards", name="Gift cards", when_to_use="A lost card", instructions="Be kind.")
    )
    await shop.ask(ChangeProfile(tone="formal"))

    assert (await affected(shop, live, [Item(kind="policy", id="days")]))[0] == "Can I return shoes?"
    assert await affected(shop, live, [Item(kind="skill", id="cards")]) == ["I lost my gift card"]
    assert len(await affected(shop, live, [Item(kind="profile", id="tone")])) == 3


@given(st.lists(st.tuples(st.integers(1, 3), st.lists(st.integers(0, 30), unique=True))), st.integers(0, 20))
def test_places_are_filled_and_no_change_is_crowded_out(queues, places):
    taken = round_robin(queues, places)
    assert len(set(taken)) == len(taken) == min(places, len({each for _, queue in queues for each in queue}))
    assert all(queue[0] in taken for _, queue in queues[:places] if queue)
