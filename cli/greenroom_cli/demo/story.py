"""What the demo shows. Both verdicts come from the real gate."""

import shutil
import sys
from pathlib import Path

from greenroom_cli.client import Client
from greenroom_cli.demo.stocking import stock
from greenroom_cli.gating import follow_release, once_ready
from greenroom_cli.session import Session
from greenroom_cli.terminal import Terminal
from greenroom_cli.views.changes import show_changes
from greenroom_cli.views.verdicts import show_release
from greenroom_contracts.config.changes import GetDiff, UndoChanges
from greenroom_contracts.config.releases import CancelRelease, ListReleases, Publish, Release
from greenroom_contracts.config.workspaces import GetWorkspace
from greenroom_contracts.knowledge.entries import GetEntry, PutEntry
from greenroom_contracts.values import Item

EDITED = [Item(kind="entry", id=name) for name in ("returns", "shipping-costs", "gift-cards")]
THINGS_TO_TRY = {
    'chat "Do you ship to Canada?" "运费是多少？"': "talk to the draft",
    'chat --as c-101 "I want a refund for order L-1007" "yes"': "rehearse a refund",
    "pull shop": "get the draft as files; edit one, then `push shop` and `publish`",
}


def show(url: str, api_key: str) -> None:
    s = Session(Client(url, api_key), Terminal())
    for release in s.client.ask(ListReleases(limit=1)).items:
        if release.status == "evaluating":  # left by a demo that was interrupted
            s.client.ask(CancelRelease(version=release.version))

    s.terminal.say(
        "\nThe demo: an outdoor shop, in English and Chinese, publishes its first version.", "bold"
    )
    stock(s.client)
    if (
        s.client.ask(GetWorkspace()).live_version is None
        and _publish(s, "Open the shop").status != "published"
    ):
        s.terminal.say("With no live version there is nothing to compare an edit with, so the demo ends.")
        return

    s.terminal.say(
        "\nNow somebody tidies three articles. A price gains a zero, and a paragraph goes missing.", "bold"
    )
    _tidy(s.client)
    diff = s.client.ask(GetDiff())
    show_changes(s.terminal, diff.items, diff.total)
    _publish(s, "Tidying")
    s.client.ask(UndoChanges(items=EDITED))

    live = s.client.ask(GetWorkspace()).live_version
    s.terminal.say(
        f"\nCustomers get version {live}, and the demo has undone its edits. In another terminal, try:",
        "bold",
    )
    if not shutil.which("greenroom"):
        s.terminal.say(f"source {Path(sys.executable).with_name('activate')}", "cyan", indent=2)
    for command, purpose in THINGS_TO_TRY.items():
        s.terminal.say(f"greenroom {command}  # {purpose}", "cyan", indent=2)


def _tidy(client: Client) -> None:
    returns, shipping, gift_cards = (client.ask(GetEntry(id=item.id)) for item in EDITED)
    client.ask(PutEntry.of(returns, body=returns.body.partition("\n\n")[2]))
    client.ask(PutEntry.of(shipping, body=shipping.body.replace("$19", "$190")))
    client.ask(PutEntry.of(gift_cards, body=f"{gift_cards.body} You can add a personal message."))


def _publish(s: Session, note: str) -> Release:
    release = follow_release(s, once_ready(s, lambda: s.client.ask(Publish(note=note))).version)
    show_release(s.terminal, release)
    return release
