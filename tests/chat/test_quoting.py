from itertools import permutations

import pytest

from benchmarks.data import shop_faqs
from benchmarks.responder import answer_all
from greenroom_chassis.embedding import open_embedder
from greenroom_chassis.settings import Settings
from greenroom_chat.builtin.quoting import quote
from greenroom_contracts.knowledge.search import Passage
from greenroom_contracts.values import Turn

RETURNS = "You can return any item within 30 days."
SHIPPING = "Delivery takes 3 to 5 working days."
FILLER = "Our founders met at a market stall. " * 12


@pytest.fixture(scope="module")
def ask(embedder):
    async def ask(question, *before, **bodies):
        passages = [
            Passage(entry_id=title, title=title, text=text, score=0) for title, text in bodies.items()
        ]
        quoted = await quote(
            question, [Turn(role="customer", text=each) for each in before], passages, embedder
        )
        return quoted and quoted.text

    return ask


@pytest.fixture(scope="module")
def embedder():
    return open_embedder(Settings(nats_url="", mongo_url=""))


@pytest.mark.parametrize("faq", shop_faqs(), ids=lambda faq: faq.name)
async def test_a_small_shops_everyday_questions_are_answered_and_others_are_not(faq, embedder):
    results = await answer_all(faq, embedder)

    right = [each.right for each in results if each.question.answerable]
    assert sum(right) >= 0.85 * len(right)
    assert sum(bool(each.quote) and not each.right for each in results) <= 2


@pytest.mark.parametrize("question", ["How long do I have to return it?", "Can I send shoes back?"])
async def test_a_paraphrase_is_answered_only_while_its_entry_is_there(ask, question):
    assert await ask(question, Shipping=SHIPPING, Returns=RETURNS) == RETURNS
    assert await ask(question, Shipping=SHIPPING) is None


async def test_chinese_is_answered_from_chinese_alone(ask):
    assert await ask("退货期限是多久？", 售后="签收后七天内可以退货。") == "签收后七天内可以退货。"
    assert await ask("return 的期限是多久？", Returns=RETURNS) is None
    assert await ask("Do you take PayPal?", PayPal="我们支持使用 PayPal 付款。") is None


async def test_it_answers_without_an_embedder():
    passage = Passage(entry_id="returns", title="Returns", text=RETURNS, score=0)

    assert (await quote("Can I send it back?", [], [passage], None)).passages == [passage]
    assert await quote("Do you sell bicycles?", [], [passage], None) is None


async def test_only_the_answering_part_of_a_long_text_is_quoted(ask):
    quoted = await ask("Is there a warranty?", About=f"{FILLER}The warranty lasts\ntwo years.\n\n{FILLER}")

    assert quoted == "The warranty lasts two years."


async def test_a_list_comes_with_its_lead_in(ask):
    body = f"{FILLER}We accept:\n- Visa\n- PayPal\n\n{FILLER}"

    assert await ask("Do you accept PayPal?", Payment=body) == "We accept:\n\n- Visa\n- PayPal"


async def test_a_row_of_a_long_table_comes_with_its_header(ask):
    head = "| Country | Shipping cost |\n|---|---|\n"
    rows = "".join(f"| Zone {n} | ${n} |\n" for n in range(70)) + "| Norway | $12 |"

    assert await ask("What does shipping to Norway cost?", Shipping=head + rows) == f"{head}| Norway | $12 |"


async def test_emphasis_is_never_cut_open(ask):
    quoted = await ask(
        "Can I return sale items?", Returns=f"{FILLER}**Take care. Sale items cannot be returned.**"
    )

    assert quoted == "**Take care. Sale items cannot be returned.**"


@pytest.mark.parametrize("layout", ["## {}\n\n{}", "Q: {}\nA: {}", "**{}**\n\n{}"])
async def test_a_page_of_questions_gives_the_answer_not_the_question(ask, layout):
    pairs = [("Do you wrap gifts?", "Yes, for $2."), ("Can I collect my order?", "No, we only post.")]

    assert (
        await ask("Can you wrap a gift?", FAQ="\n\n".join(layout.format(*each) for each in pairs))
        == pairs[0][1]
    )


async def test_a_follow_up_is_read_with_the_question_before(ask):
    bodies = {"Shipping": SHIPPING, "Refunds": "A refund takes 10 days."}

    assert await ask("How long does that take?", "Can I get a refund?", **bodies) == bodies["Refunds"]
    assert await ask("How long does that take?", "Do you deliver?", **bodies) == SHIPPING
    assert await ask("Is it waterproof?", "Can I get a refund?", **bodies) is None


async def test_a_bare_follow_up_gets_the_kind_of_fact_that_it_asks_for(ask):
    price = "Delivery costs $5."
    bodies = {"Shipping": f"{SHIPPING}\n\n{price}", "Returns": RETURNS}

    assert await ask("How long?", "How much is delivery?", **bodies) == SHIPPING
    assert await ask("How much?", "Do you deliver?", "How long?", **bodies) == price
    assert await ask("How much?", "Can I return an item?", **bodies) is None
    assert (
        await ask("多久？", "可以退货吗？", 退货="七天内可以退货。\n\n退货请联系我们。") == "七天内可以退货。"
    )


async def test_one_shared_word_does_not_make_an_answer(ask):
    assert await ask("Where is my order?", Cancelling="You can cancel an order until it has shipped.") is None
    policy = "签收后7天内可以无理由退货。\n\n退货运费自理。\n\n退款会原路退回。"
    assert await ask("可以退货吗？", 售后=policy) == "签收后7天内可以无理由退货。"


async def test_the_order_of_passages_and_paragraphs_does_not_matter(ask):
    paragraphs = [RETURNS, "Returned items must be unworn.", "We  love our customers. "]
    bodies = [("Shipping", SHIPPING), ("Bees", "Bees dance.")]

    quotes = {
        await ask("How many days do I have to return it?", **dict(order))
        for each in permutations(paragraphs)
        for order in permutations([*bodies, ("Returns", "\n\n".join(each))])
    }

    assert quotes == {RETURNS}


@pytest.mark.parametrize(
    "body", ["- " * 1200, "-", "1.\n2.", "| a |\n|---|", "```", "?", "To return:\n\n| a |\n|-|"]
)
async def test_a_passage_that_says_nothing_is_not_quoted(ask, body):
    assert await ask("What is the warranty?", Warranty=body) is None


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("How long do I have to return something?", RETURNS),
        ("What's the return window?", RETURNS),
        ("How long is the warranty?", "Tents and jackets have a warranty of 2 years against faults."),
        ("多久可以退货？", "退货期限为签收后30天内，商品须未经使用。"),
        ("可以退货吗？", "退货期限为签收后30天内，商品须未经使用。"),
    ],
)
async def test_the_rule_is_quoted_before_its_exceptions(ask, question, rule):
    exceptions = "Ropes cannot be returned.\n\nThe warranty does not cover wear.\n\n登山绳不支持退货。"

    assert await ask(question, Help=f"{exceptions}\n\n{rule}") == rule
