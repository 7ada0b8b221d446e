"""Two small workspaces: one that has never published, and one that is at work when the installation stops."""

from tests.shop import eventually
from tests.upgrade.api import bearer

REPAIRS = "A bicycle repair takes {{policy.repair_days}} working days."
AT_REST = ["/knowledge/entries", "/diff?base=1&target=2", "/releases/1/report?format=json", "/questions"]


async def open_unpublished(operator, facts, urls):
    made = await operator.post("/workspaces", name="青竹文具", plan="starter")
    await operator.patch(f"/workspaces/{made['id']}", plan="free")
    facts["callers"]["unpublished"] = bearer(made["api_key"])
    api = operator.using(bearer(made["api_key"]))
    await api.patch("/profile", name="小竹")
    await api.post("/webhooks", url=urls["ok"], format="feishu", feishu_secret="throwaway")
    await api.put("/policies/return_days", label="退货期限", value="7", unit="天")
    await api.write("returns", "退货", "钢笔可以在收货后{{policy.return_days}}天内退货。")
    await api.ask("钢笔几天内可以退货？")


async def reach_spend_cap(api):
    price = {"model": "stand-in", "input": 100, "output": 100}
    await api.patch("/settings", spend={"monthly_cap": 0.01, "prices": [price]})
    await eventually(lambda: api.ask("钢笔几天内可以退货？"), lambda reply: reply["reason"] == "spend_cap")


async def open_busy(api, urls):
    await api.post("/webhooks", url=urls["ok"])
    await api.put("/policies/repair_days", label="Repair time", value="3")
    await api.write("repairs", "Bicycle repairs", REPAIRS)
    await api.ask("How many days does a bicycle repair take?")
    await api.put("/goldens/repairs", question="How long does a bicycle repair take?", points=[REPAIRS])
    await api.finish("/releases", "published")
    await api.finish("/runs", "passed")


async def start_work(api):
    """The paths of a release, a check and a run, which wait for the model."""
    await api.ask("I want to talk to a human.")
    await api.post("/keys", name="new colleague", role="agent")
    await api.put("/policies/repair_days", label="Repair time", value="5")
    await api.write("bells", "Bells", "Every bell is made of brass.")
    paths = {name: await api.start(f"/{name}s", fresh=True) for name in ("release", "check", "run")}
    for name in ("release", "check"):
        await api.until(paths[name], lambda work: work["progress"]["total"])
    await api.put("/draft/holds/push", seconds=120)
    return paths
