"""How long the console takes to show and to confirm one fact, and thousands, with no model.

python -m benchmarks.publish_page
"""

import os
import random
import statistics
import string
import time
from collections.abc import Callable

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.data import Article
from benchmarks.gate.workspace import Workspace
from benchmarks.pages import STOPWATCH, sign_in
from benchmarks.stack import stack
from tests.browser.chromium import on_this_system

SIZES = (1, 5000)
TRIES = 3
# From the last click to the frame in which the dialog shows facts, and the request's share of that.
TIME_TO_FACTS = """async () => {
    while (!document.querySelector("[role=dialog] article")) await new Promise(requestAnimationFrame);
    const review = performance.getEntriesByType("resource").findLast(each => each.name.endsWith("/review"));
    return [performance.now() - window.clickedAt, review.duration];
}"""
NOTE_CLICKS = 'addEventListener("click", () => (window.clickedAt = performance.now()), true);'


def price_lists(count: int) -> tuple[list[Article], list[Article]]:
    """Before and after. Each article has a product and a new price of its own, and so a fact of its own."""
    names = [
        " ".join("".join(random.choices(string.ascii_lowercase, k=7)) for _ in "ab") for _ in range(count)
    ]
    before, after = (
        [
            Article(id=f"p{n}", title=name.title(), body=f"The {name} costs ${10_000 + 2 * n + rise}.")
            for n, name in enumerate(names)
        ]
        for rise in (0, 1)
    )
    return before, after


def until_shown(act: Callable[[], None], shown: Locator) -> float:
    began = time.perf_counter()
    act()
    shown.wait_for()
    return 1000 * (time.perf_counter() - began)


def measure(page: Page, workspace: Workspace, count: int) -> dict[str, float]:
    """In milliseconds."""
    before, after = price_lists(count)
    workspace.load(before)
    workspace.publish()
    workspace.load(after)

    def load(path: str) -> float:
        page.goto(workspace.url + path, wait_until="commit")
        return float(page.wait_for_function("() => window.usableAfter", polling=100).json_value())

    def review() -> tuple[float, float, float]:
        loaded = load("/releases")
        page.get_by_role("button", name="Publish to customers").click()
        whole, server = page.evaluate(TIME_TO_FACTS)
        return loaded, whole, whole - server

    steps = ("Releases loads", "From the click to the facts", "Of that, in the browser")
    tries = zip(*(review() for _ in range(TRIES)), strict=True)
    times = dict(zip(steps, map(statistics.median, tries), strict=True))
    if count > 1:
        times["Next page"] = until_shown(page.get_by_label("Next page").click, page.get_by_text("21–40 of"))
        title = after[-1].title
        times["Search"] = until_shown(
            lambda: page.get_by_role("searchbox").fill(title), page.locator(f"article[aria-label='{title}']")
        )
    version = workspace.publish().version
    times["The held version loads"] = statistics.median(load(f"/releases/{version}") for _ in range(TRIES))
    confirm = page.get_by_role("button", name=f"Confirm {count:,} fact")
    times["From confirming to Published"] = until_shown(confirm.click, page.locator(".pill.live"))
    return times


def main() -> None:
    random.seed(1)
    with stack(None, embedder="none") as running, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=on_this_system(), args=["--no-proxy-server"])
        print("| Facts | Step | ms | Load average |\n|---|---|---|---|")
        for count in SIZES:
            workspace = Workspace(running.operator, f"{count} facts")
            with browser.new_context(storage_state=sign_in(browser, workspace), locale="en-US") as context:
                context.add_init_script(STOPWATCH + NOTE_CLICKS)
                context.set_default_timeout(300_000)
                for step, taken in measure(context.new_page(), workspace, count).items():
                    print(f"| {count:,} | {step} | {taken:.0f} | {os.getloadavg()[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
