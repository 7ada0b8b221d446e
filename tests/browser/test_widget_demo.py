import asyncio

from greenroom_cli.client import Client
from greenroom_cli.demo.stocking import stock
from greenroom_cli.demo.storefront import storefront as shop_route
from tests.browser.checks import assert_accessible
from tests.browser.storefront import Visitor


async def test_the_demo_shop_answers_what_its_page_suggests(site, page):
    await asyncio.to_thread(stock, Client(site.url, site.api_key))
    await site.shop.write()
    served = await shop_route(site.shop.bus, site.shop.caller).endpoint(None)
    await page.route("**/shop", lambda route: route.fulfill(body=served.body, headers=dict(served.headers)))
    visitor = await Visitor.opening(page, f"{site.url}/shop")

    *questions, for_a_person = await page.locator(".ask q").all_inner_texts()
    for question in questions:
        await visitor.ask(question)

    assert await visitor.log.locator(".sources").count() == len(questions) == 3
    await visitor.ask(for_a_person, "a person on our team")
    await assert_accessible(page)
