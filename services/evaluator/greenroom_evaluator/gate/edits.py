"""What the candidate's changes did to the text under an answer."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from greenroom_chassis.memo import Memo
from greenroom_contracts.chat.replies import Reply
from greenroom_contracts.config.changes import Change
from greenroom_contracts.knowledge.snapshots import ReadEntries
from greenroom_contracts.values import Item
from greenroom_evaluator.batches import Batches
from greenroom_evaluator.gate.removals import Removal, gained, removals, with_moves, within
from greenroom_evaluator.stage import Stage

ENTRIES_A_MESSAGE = 200
TEXTS_KEPT = 2000


@dataclass(frozen=True)
class Rewrite:
    removed: list[Removal] = field(default_factory=list)
    new_text: str = ""
    """What the edited items now say, and what has moved out of them."""

    @property
    def alters_text(self) -> bool:
        return any(not each.moved for each in self.removed)

    @property
    def takes_text_away(self) -> bool:
        return any(not (each.moved or each.updated) for each in self.removed)


class Edits:
    def __init__(self, live: Stage, candidate: Stage, changes: Sequence[Change]) -> None:
        self._live, self._candidate = live, candidate
        self._changes = {change.item: change for change in changes}
        self._bodies = {
            stage: Batches(partial(_read_bodies, stage), ENTRIES_A_MESSAGE, asyncio.Semaphore(2))
            for stage in (live, candidate)
        }
        self._rewrites: Memo[Rewrite] = Memo(TEXTS_KEPT)
        self._gains: Memo[set[str]] = Memo(1)

    async def under(self, live_reply: Reply | None) -> Rewrite:
        if live_reply is None or live_reply.rests_on.isdisjoint(self._changes):
            return Rewrite()
        shown = [(Item(kind="entry", id=source.entry_id), source.text) for source in live_reply.sources]
        shown += [(Item(kind="skill", id=skill), "") for skill in live_reply.skills]
        removed: list[Removal] = []
        new_texts = {}
        for item, passage in shown:
            rewrite = await self._rewrites.get(item, partial(self._rewrite, item))
            removed += within(passage, rewrite.removed) if passage else rewrite.removed
            if rewrite.removed:
                new_texts[item] = rewrite.new_text
        moved = [each.sentence for each in removed if each.moved]
        return Rewrite(removed, "\n\n".join(filter(None, [*new_texts.values(), *moved])))

    async def _rewrite(self, item: Item) -> Rewrite:
        live, candidate = self._live.configuration, self._candidate.configuration
        before, after = await self._texts(item)
        removed = await asyncio.to_thread(removals, item, before, after, live, candidate)
        if not removed:
            return Rewrite()
        gains, new_text = await self._gains.get("all", self._read_gains), candidate.fill(after)
        return Rewrite(await asyncio.to_thread(with_moves, removed, new_text, gains), new_text)

    async def _read_gains(self) -> set[str]:
        items = [
            item
            for item, change in self._changes.items()
            if item.kind == "entry" and change.action != "removed"
        ]
        texts = await asyncio.gather(*map(self._texts, items))
        fill = self._candidate.configuration.fill
        return await asyncio.to_thread(
            lambda: {each for was, now in texts for each in gained(fill(was), fill(now))}
        )

    async def _texts(self, item: Item) -> tuple[str, str]:
        return await asyncio.gather(self._text(self._live, item), self._text(self._candidate, item))

    async def _text(self, stage: Stage, item: Item) -> str:
        if item.kind == "entry":
            return await self._bodies[stage].ask(item.id)
        skills = stage.configuration.skills
        return next((skill.instructions for skill in skills if skill.id == item.id and skill.enabled), "")


async def _read_bodies(stage: Stage, ids: list[str]) -> list[str]:
    request = ReadEntries(snapshot=stage.configuration.snapshot, ids=ids)
    entries = (await stage.theatre.bus.ask(stage.theatre.caller, request)).entries
    return [entries[each].body if each in entries else "" for each in ids]
