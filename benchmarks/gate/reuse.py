"""The model calls of a publish after one harmless edit, beside those of a fresh publish of the same draft."""

from collections.abc import Iterator
from random import Random

from benchmarks.gate.edits import HARMLESS
from benchmarks.gate.planted import apply, plan
from benchmarks.gate.shop import Shop
from benchmarks.provider import StandIn


def calls(shop: Shop, provider: StandIn, random: Random, count: int) -> Iterator[tuple[int, int, bool]]:
    """Calls with reuse and without, as the stand-in counts them, and whether the verdicts agree."""
    for editor in HARMLESS:
        for _, edit in plan(editor, shop, shop.answered, random, count):
            apply(shop, edit)
            counts, statuses = [], set()
            for fresh in (False, True):
                provider.reset()
                release = shop.workspace.publish(fresh=fresh)
                counts.append(provider.calls)
                statuses.add(release.status)
                shop.workspace.roll_back(release, shop.baseline)
            shop.workspace.undo(edit.items)
            yield counts[0], counts[1], len(statuses) == 1
