from axe_playwright_python.base import AXE_SCRIPT

FIND_VIOLATIONS = """async rules => {
    const ending = document.getAnimations().filter(each => each.effect.getTiming().iterations < Infinity);
    ending.forEach(each => each.finish());  // a colour is judged where it comes to rest
    const only = rules.length ? { runOnly: rules } : {};
    return (await axe.run({ resultTypes: ["violations"], ...only })).violations;
}"""


async def serious_findings(page, *rules):
    """What axe calls serious or critical, in the page or its shadow trees. With no rules: by all of them."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    return {
        each["id"]: [(node["html"][:200], node["failureSummary"]) for node in each["nodes"][:5]]
        for each in await page.evaluate(FIND_VIOLATIONS, rules)
        if each["impact"] in ("serious", "critical")
    }


async def assert_accessible(page):
    serious = await serious_findings(page)
    assert not serious, serious
