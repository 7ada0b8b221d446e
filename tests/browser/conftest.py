"""Real Chromium, in front of the same installation as the other tests."""

import re

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.chromium import on_this_system
from tests.browser.site import Site
from tests.browser.storefront import serving

PATIENCE_MS = 30_000
LOOPBACK_ONLY = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


@pytest.fixture(scope="session")
async def browser():
    """The system's Chromium, or else Playwright's own. `make test` installs one."""
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(
            executable_path=on_this_system(),
            # Pages are all on loopback, and nothing else is to be reached.
            args=[
                "--no-proxy-server",
                f"--host-resolver-rules={LOOPBACK_ONLY}",
                "--test-third-party-cookie-phaseout",
            ],
        )


@pytest.fixture
async def new_page(browser):
    """Opens a page in a new profile. An error in its console fails the test, unless in `expected_errors`."""
    opened = []

    async def open_page(**options):
        context = await browser.new_context(**{"locale": "en-US", "reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        page, errors = await context.new_page(), []
        page.expected_errors = []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console",
            lambda said: said.type == "error" and errors.append(f"{said.text} {said.location['url']}"),
        )
        opened.append((page, errors))
        return page

    yield open_page
    unexpected = [
        error
        for page, errors in opened
        for error in errors
        if not any(re.search(pattern, error) for pattern in page.expected_errors)
    ]
    for page, _ in opened:
        await page.context.close()
    assert not unexpected


@pytest.fixture
async def page(new_page):
    return await new_page()


@pytest.fixture
async def site(greenroom):
    return await Site.open(greenroom)


@pytest.fixture
async def storefront(greenroom, site):
    async with serving(site, greenroom.settings.port) as served:
        yield served
