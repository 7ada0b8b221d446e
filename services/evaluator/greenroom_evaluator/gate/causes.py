"""Naming the change behind a regression. Where several could be, the case is run with each one undone."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from greenroom_chassis.memo import Memo
from greenroom_chassis.models import ModelError
from greenroom_contracts.config.changes import Change
from greenroom_contracts.values import Item
from greenroom_evaluator.context import Target
from greenroom_evaluator.gate.confirmations import Alteration
from greenroom_evaluator.gate.retests import Retest
from greenroom_evaluator.gate.samples import Sampler
from greenroom_evaluator.gate.suspects import suspects

MOST_EXPERIMENTS = 8  # changes undone in one run: each may need a search index of its own


class Causes:
    def __init__(self, live: Target | None, candidate: Target, changes: Sequence[Change]) -> None:
        self._live, self._candidate = live, candidate
        self._changes = {change.item: change for change in changes}
        self._tried: set[Item] = set()
        self._targets: Memo[Target] = Memo(MOST_EXPERIMENTS)

    async def of(self, retest: Retest, altered: Sequence[Alteration], sample: Sampler | None) -> list[Change]:
        """With no way to run the case, or if no single undo mends it, the likeliest suspects are named."""
        ranks = suspects(self._changes, retest.live, retest.candidate, altered)
        everyone = list(chain.from_iterable(ranks))
        if sample and self._live and len(everyone) > 1:
            for item in everyone:
                if await self._mends(item, retest, sample, self._live):
                    return [self._changes[item]]
        return [self._changes[item] for item in ranks[0]] if ranks else []

    async def _mends(self, item: Item, retest: Retest, sample: Sampler, live: Target) -> bool:
        if item not in self._tried and len(self._tried) >= MOST_EXPERIMENTS:
            return False
        self._tried.add(item)
        with suppress(ModelError):  # the regression is confirmed, whatever becomes of an experiment
            target = await self._targets.get(item, partial(self._candidate.with_parts_of, live, item))
            return not (await sample(target, 0)).shows(retest.symptom)
        return False
