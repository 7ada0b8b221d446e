import asyncio

from greenroom_chassis.right_of_way import RightOfWay

FOR_EVER = 3600


async def test_tests_wait_only_while_a_reply_is_being_made():
    way = RightOfWay(None)
    await way.give(FOR_EVER)

    with way.for_a_reply():
        await way.give(0.001)
        step = asyncio.create_task(way.give(FOR_EVER))
        assert not (await asyncio.wait([step], timeout=0.01))[0]
        step.cancel()

    await way.give(FOR_EVER)
