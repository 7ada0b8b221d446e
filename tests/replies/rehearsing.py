"""Rehearsals on a shop's draft, as the evaluator asks for them."""

from greenroom_chassis.clock import new_id
from greenroom_contracts.chat.rehearsals import GatherInputs, Rehearse, RunSetup
from greenroom_contracts.chat.replies import Situation
from greenroom_contracts.config.changes import FreezeDraft
from greenroom_contracts.config.draft import PutPolicy, PutSkill
from greenroom_contracts.config.workspaces import GetServing

RETURNS = "Within how many days can I return shoes?"
WARRANTY = "How long is the warranty on boots?"
SHIPPING_IN_CHINESE = "标准快递的运费是多少？"


async def stock(shop):
    await set_return_days(shop, 30)
    await shop.write(
        returns="You can return unworn shoes within {{policy.return_days}} days of delivery.",
        warranty="The warranty on boots lasts two years.",
        shipping=("运费", "标准快递的运费是12元。"),
    )
    return shop


async def set_return_days(shop, days):
    await shop.ask(PutPolicy(key="return_days", label="Return window", value=days, unit="days"))


async def teach(shop, instructions, when="The customer wants to return shoes", skill="returning", **fields):
    await shop.ask(PutSkill(id=skill, name=skill, when_to_use=when, instructions=instructions, **fields))


async def setup(shop):
    frozen = await shop.ask(FreezeDraft())
    settings = (await shop.ask(GetServing())).settings
    return RunSetup(run=new_id("run"), configuration=frozen.configuration, settings=settings)


async def rehearse(shop, question, *, reuse_since=0, **situation):
    situations = [Situation(question=question, **situation)]
    request = Rehearse(setup=await setup(shop), situations=situations, reuse_since=reuse_since)
    return (await shop.ask(request)).rehearsals[0]


async def reply_to(shop, question, **situation):
    rehearsal = await rehearse(shop, question, reuse_since=None, **situation)
    assert rehearsal.error is None
    return rehearsal.reply


async def inputs_of(shop, question, **situation):
    request = GatherInputs(setup=await setup(shop), situations=[Situation(question=question, **situation)])
    return (await shop.ask(request)).inputs[0]


def answering(call):
    return call.is_answer


def judging(call):
    return not call.is_answer
