from axe_playwright_python.async_playwright import Axe


async def assert_accessible(page):
    """No serious or critical finding by axe, in the page or its shadow trees."""
    violations = (await Axe().run(page)).response["violations"]
    serious = {
        each["id"]: [(node["html"][:200], node["failureSummary"]) for node in each["nodes"][:5]]
        for each in violations
        if each["impact"] in ("serious", "critical")
    }
    assert not serious, serious
