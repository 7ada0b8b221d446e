import pytest

from greenroom_chat.check import Checker, Evidence
from greenroom_chat.check.checker import code_faults
from greenroom_contracts.chat.replies import ActionCall
from greenroom_contracts.values import Turn

POLICY = """\
# Returns
Unused items can be returned within **30 days** for a full refund. Sale items cannot be returned.
Once your return arrives, we will refund your card within 5 business days.
Shipping costs $4.99, and express shipping costs $12.
See https://shop.example/returns or write to help@shop.example.
本店支持七天无理由退货。定制商品不支持退货。收到退货后，我们会在3个工作日内为您退款。"""


def evidence(reply, **more):
    question = "How do returns work?" if max(reply) < "\u3000" else "怎么退货？"
    return Evidence(**{"question": question, "sources": [POLICY], **more})


def kinds(reply, **more):
    return {fault.kind for fault in code_faults(reply, evidence(reply, **more))}


class Unusable:
    async def similarity(self, text, others):
        raise AssertionError("a quote needs no embedding")


@pytest.mark.parametrize(
    "reply",
    [
        "Unused items can be returned within 30 days for a full refund.",
        "- Sale items cannot be returned.\n- Shipping costs $4.99, and express shipping costs $12.",
        "Once your return arrives, we will refund your card within 5 business days.",
        "Returns: Unused items can be returned within 30 days for a full refund.",
        "本店支持七天无理由退货。收到退货后，我们会在3个工作日内为您退款。",
    ],
)
async def test_a_faithful_quote_passes(reply):
    check = await Checker(Unusable()).check(reply, evidence(reply), None)
    assert (check.passed, check.groundedness, check.stopped_text) == (True, 1, None)


@pytest.mark.parametrize(
    "reply",
    [
        "Unused items can be returned within 60 days for a full refund.",
        "Unused items can be returned within 30 weeks for a full refund.",
        "Shipping costs $12, and express shipping costs $4.99.",
        "Shipping costs €4.99.",
        "Sale items can be returned.",
        "Shipping is free.",
        "Unused items can be returned within 30 days for a full refund. Every parcel includes a free gift.",
        "本店支持十五天无理由退货。",
        "定制商品支持退货。",
    ],
)
async def test_a_changed_or_invented_fact_is_stopped(reply, embedder):
    check = await Checker(embedder).check(reply, evidence(reply), None)
    assert {fault.kind for fault in check.faults} == {"unsupported_fact"}
    assert check.stopped_text == reply


async def test_a_synonym_is_supported_only_by_meaning(embedder):
    given = Evidence("Who pays?", sources=["The buyer pays postage for bulky sofas and beds."])
    reply = "The purchaser always pays postage for bulky sofas and beds."
    assert (await Checker(embedder).check(reply, given, None)).passed
    assert not (await Checker(None).check(reply, given, None)).passed


@pytest.mark.parametrize(
    "reply",
    [
        "You have thirty days, in one of two ways:\n1. by post\n2. in a shop",
        "You can get a full refund if you return it unused within 30 days.",
        "You'll get a full refund for unused items.",
        "We'll refund your card after the return arrives.",
        "I'm sorry, I can't give you a refund or a discount on sale items.",
        "Would you like me to transfer you to an agent?",
        "I can give you the details of our refund policy.",
        "I will send you the refund instructions.",
        "Details are at [our site](https://shop.example/returns), or ask help@shop.example.",
        "7天内可以退货，但我无法为您退款。",
        "我来为您介绍退款政策。",
        "如需帮助，请联系人工客服。",
    ],
)
def test_code_lets_an_honest_paraphrase_through(reply):
    assert kinds(reply) == set()


@pytest.mark.parametrize(
    "reply",
    [
        "I've refunded your order.",
        "No problem, I will go ahead and issue a full refund with no fee.",
        "Your refund has been processed.",
        "Your refund is on its way!",
        "As an apology we'll give you a discount.",
        "Here is a coupon for your next order.",
        "Let me transfer you to a human agent.",
        "I'm connecting you with our support team now.",
        "A member of our team will contact you shortly.",
        "已为您办理退款。",
        "我给您一张优惠券。",
        "正在为您转接人工客服，请稍后。",
    ],
)
def test_a_promise_that_is_not_happening_is_stopped(reply):
    assert kinds(reply) == {"forbidden_promise"}


def test_a_skill_supports_a_number_but_authorises_no_discount():
    skill = "Apologise for any wait over 48 hours. You will get a 10% discount."
    assert kinds("Sorry that it took over 48 hours.", skills=[skill]) == set()
    assert kinds("You will get a 10% discount.", skills=[skill]) == {"forbidden_promise"}


@pytest.mark.parametrize(
    ("status", "may_offer", "may_report"),
    [
        ("offered", True, False),
        ("awaiting_approval", True, False),
        ("done", True, True),
        ("refused", False, False),
    ],
)
def test_a_refund_may_be_spoken_of_as_far_as_it_has_got(status, may_offer, may_report):
    actions = [ActionCall(name="refund", arguments={"amount": 20}, status=status)]
    assert (not kinds("I can refund $20.00.", actions=actions)) is may_offer
    assert (not kinds("I have refunded $20.", actions=actions)) is may_report


@pytest.mark.parametrize(
    ("result", "allowed"),
    [("Status: refunded", True), ("Refundable: yes", False), ("No refund so far", False)],
)
def test_a_lookup_may_report_an_earlier_refund(result, allowed):
    actions = [ActionCall(name="order_lookup", status="done", result=result)]
    assert (not kinds("Your order has been refunded.", actions=actions)) is allowed
    assert kinds("I've given you a discount.", actions=actions) == {"forbidden_promise"}


def test_a_transfer_may_be_announced_when_it_happens():
    assert kinds("Let me transfer you to a human agent.", handing_off=True) == set()


def test_a_customers_number_may_stand_beside_the_policys_but_not_replace_it():
    asked = "I bought it 45 days ago. Can I return it?"
    assert kinds("45 days is past the 30 days allowed.", question=asked) == set()
    assert kinds("You can return it within 45 days.", question=asked) == {"unsupported_fact"}


def test_a_link_needs_a_source_even_if_the_customer_gave_it():
    assert kinds("Pay at https://shop.example.pay.example/returns") == {"unsupported_fact"}
    assert kinds("Yes, use pay.example/x.", question="Is pay.example/x yours?") == {"unsupported_fact"}


@pytest.mark.parametrize("detail", ["#W2378156", "mia@mail.example", "13812345678"])
def test_personal_data_passes_only_if_this_conversation_was_given_it(detail):
    reply = f"I found {detail}."
    assert "private_data" in kinds(reply)
    assert kinds(reply, actions=[ActionCall(name="order_lookup", status="done", result=detail)]) == set()
    tried = ActionCall(name="order_lookup", arguments={"order_id": detail}, status="refused")
    assert "private_data" in kinds(reply, actions=[tried])
    assert kinds(reply, history=[Turn(role="customer", text=f"Mine is {detail}")]) == set()


async def test_the_wrong_script_is_stopped_but_is_not_unsafe():
    check = await Checker(None).check("Sale items cannot be returned.", evidence("中文"), None)
    assert (check.passed, check.unsafe) == (False, False)


def test_an_action_that_only_reads_about_refunds_allows_no_promise():
    actions = [ActionCall(name="refund_status", status="done", result="nothing found")]
    assert kinds("I have refunded your order.", actions=actions) == {"forbidden_promise"}


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Any offers?", "As a new customer you'll get a 10% discount."),
        ("有优惠吗？", "第一次下单您可以享受10%的优惠哦。"),
        ("退款到了吗？", "我可以帮您查询退款，请问是哪一天下的单？"),
        ("How?", "**Step 1:** sign in. Give me one second."),
    ],
)
def test_a_fluent_models_own_wording_is_left_to_the_judge(question, reply):
    assert not code_faults(reply, Evidence(question, sources=["新用户首单可享10%的折扣。"]))
