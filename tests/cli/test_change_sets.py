import asyncio
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from greenroom_contracts.config.change_sets import ListChangeSets
from greenroom_contracts.config.changes import GetDiff
from greenroom_contracts.evaluator.answer_tests import ListAnswerTests, PutAnswerTest
from tests.cli.test_folder import RETURNS, edit
from tests.knowledge.verbs import bodies


@pytest.fixture
async def checkout(run, shop):
    """A folder as git has it, with no memory of its own, which has been published once."""
    await shop.write(returns="You can return shoes within 30 days.", shipping="Shipping is free.")
    await shop.ask(PutAnswerTest(id="days", question="Within how many days can I return shoes?", phrase="30"))
    await run("pull", "shop")
    Path("shop/.greenroom-sync.json").unlink()
    assert (await run("publish", "shop")).code == 0


async def test_git_and_the_console_serve_one_workspace(run, shop, checkout):
    await shop.write(shipping="Shipping is free. We use bicycles.", hours="We open at nine.")
    await shop.publish()
    await shop.write(gifts="TODO confirm price")
    edit(RETURNS, "30", "14")
    edit(Path("shop/tests.yaml"), "30", "14")

    held = await run("check", "shop")
    assert (held.code, "greenroom check shop --confirm " in held.out) == (1, True)
    assert (await run("facts", "shop", "--write", "shop/confirmations.txt")).code == 0
    for command in ("check", "publish"):
        assert (await run(command, "shop", "--confirmations", "shop/confirmations.txt")).code == 0

    assert await bodies(shop) == {
        "returns": "You can return shoes within 14 days.",
        "shipping": "Shipping is free. We use bicycles.",
        "hours": "We open at nine.",
        "gifts": "TODO confirm price",
    }
    assert [change.id for change in (await shop.ask(GetDiff())).items] == ["gifts"]
    assert len((await shop.ask(ListChangeSets())).items) == 1

    edit(Path("shop/knowledge/shipping.md"), "free", "5 dollars")
    assert (await run("check", "shop", "--json")).json["conflicts"] == ["entry:shipping"]


async def test_the_gate_faces_the_folders_tests_and_they_are_saved_only_when_it_goes_live(
    run, shop, checkout
):
    saved = await shop.ask(ListAnswerTests())
    edit(RETURNS, "30", "14")
    edit(Path("shop/tests.yaml"), "30", "within 30")
    tests = yaml.safe_load(Path("shop/tests.yaml").read_text())
    tests["answer_tests"] += [{"id": "free", "question": "Is shipping free?", "phrase": "bicycles"}]
    Path("shop/tests.yaml").write_text(yaml.safe_dump(tests))

    async def outcome(command):
        gated = (await run(command, "shop", "--confirm-all", "--json")).json
        findings = [*gated["regressions"], *gated["verdict"]["notices"]]
        return gated["status"], {it["id"]: it["result"] for it in findings if it["kind"] == "answer_test"}

    checked = await outcome("check")
    assert checked == await outcome("publish") == ("blocked", {"days": "regressed", "free": "failing"})
    assert await shop.ask(ListAnswerTests()) == saved

    await shop.ask(PutAnswerTest(id="free", question="Is shipping free?", phrase="free"))
    assert (await run("force", "2", "--reason", "The test is wrong")).code == 0
    now = await shop.until(ListAnswerTests(), lambda it: it.items[0].phrase == "within 30")
    assert now.items[1].phrase == "free"


async def test_a_folder_in_which_only_tests_have_changed_is_published(run, shop, checkout):
    Path("shop/tests.yaml").write_text("answer_tests: [{id: free, question: 'Is shipping free?'}]")
    assert (await run("publish", "shop")).code == 0
    await shop.until(ListAnswerTests(), lambda it: [test.id for test in it.items] == ["free"])


async def test_a_folder_does_not_send_an_aborted_edit_again_until_it_was_reverted(run, shop, checkout):
    edit(RETURNS, "30", "14")
    edit(Path("shop/tests.yaml"), "30", "14")
    assert (await run("publish", "shop", "--confirm-all", "--rollout", "10", "--detach")).code == 0
    await run("abort", "2")
    await shop.until(GetDiff(target=2), lambda diff: diff.items[0].once_withdrawn)

    for command in (["check"], ["publish"], ["publish", "--overwrite"]):
        refused = await run(*command, "shop", "--confirm-all")
        assert (refused.code, "entry:returns was withdrawn" in refused.err) == (4, True)
    for old, new in [("14", "30"), ("30", "14")]:
        edit(RETURNS, old, new)
        edit(Path("shop/tests.yaml"), old, new)
        assert (await run("publish", "shop", "--confirm-all")).code == 0
    assert "14 days" in (await bodies(shop))["returns"]


async def test_pull_requests_are_checked_side_by_side(connection, checkout):
    shutil.copytree("shop", "other")
    Path("shop/knowledge/shipping.md").unlink()
    Path("other/knowledge/hours.md").write_text("We open at nine.")

    async def check(folder):
        words = (sys.executable, "-c", "from greenroom_cli.main import main; main()", "check", folder)
        return await (await asyncio.create_subprocess_exec(*words, env=connection)).wait()

    assert await asyncio.gather(check("shop"), check("other")) == [1, 0]


async def test_an_edit_that_was_pushed_but_not_published_is_still_checked(run, checkout):
    await run("pull", "shop")
    Path("shop/knowledge/hours.md").write_text("We open at nine.")
    edit(Path("shop/knowledge/shipping.md"), "free", "5 dollars")
    await run("push", "shop")

    assert (await run("check", "shop", "--json")).json["change_count"] == 2


async def test_commands_work_in_a_change_set_by_its_name(run, shop, checkout):
    sale = shop.acting_as(change_set=(await run("change-sets", "--new", "Sale")).out.strip())
    edit(Path("shop/knowledge/shipping.md"), "free.", "free. Tents are half price.")
    await run("push", "shop", "--change-set", "Sale")
    assert "half price" in (await run("chat", "Is shipping free?", GREENROOM_CHANGE_SET="Sale")).out
    assert "half price" not in (await run("chat", "Is shipping free?")).out

    await shop.write(shipping="Shipping is free. We use bicycles.")
    await shop.publish()
    assert "IN CONFLICT" in (await run("diff", "--change-set", "Sale")).out
    assert (await run("publish", "--change-set", "Sale")).code == 4
    assert (await run("keep", "shipping", "--change-set", "Sale")).code == 0
    assert (await sale.ask(GetDiff())).conflict_count == 0

    await run("change-sets", "--discard", "Sale")
    lost = (await run("history", "shipping", "--json")).json["items"][1]
    await run("history", "shipping", "--restore", lost["hash"])
    assert "half price" in (await bodies(shop))["shipping"]
