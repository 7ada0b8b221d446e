"""A change as a query on the history: its old and new terms, and the entries through which it acts."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from greenroom_chassis.batching import batches
from greenroom_chassis.bus import Bus
from greenroom_chat.history.questions import key_of, type_key
from greenroom_contracts.callers import Caller
from greenroom_contracts.config.configurations import Configuration, Skill, policy_keys
from greenroom_contracts.knowledge.entries import EntryText
from greenroom_contracts.knowledge.snapshots import ListPolicyWriters, ReadEntries
from greenroom_contracts.values import Item
from greenroom_text.sentences import sentences
from greenroom_text.terms import terms

READ_AT_ONCE = 200
WRITERS_READ = 20  # of the entries that write a policy number, those whose words are looked for


@dataclass(frozen=True)
class ChangeQuery:
    item: Item
    keys: list[str]  # under which the questions that it affected before are stored
    entries: frozenset[str]  # a search that finds one of these is affected by it
    weights: dict[str, float]  # its terms, old and new
    lost: dict[str, float]  # for each term of the text taken away, the share of its uses that went
    searchable: bool = True  # False: no search can confirm it, so its words alone must do


def _query(
    item: Item, before: str, after: str, *, entries: Iterable[str] = (), keys: Iterable[str] = ()
) -> ChangeQuery:
    """The first line of each text is its title."""
    old, new = Counter(terms(before)), Counter(terms(after))
    lost = {term: gone / old[term] for term, gone in (old - new).items()}
    titles = set(terms(before.partition("\n")[0] + " " + after.partition("\n")[0]))
    weights = {
        term: uses / (uses + 0.5) * (1.3 if term in titles else 1) * (1 + 0.5 * lost.get(term, 0))
        for term, uses in (old | new).items()
    }
    through = frozenset(entries)
    all_keys = [key_of(item), *keys, *(key_of(Item(kind="entry", id=each)) for each in through)]
    return ChangeQuery(item, list(dict.fromkeys(all_keys)), through, weights, lost, item.kind != "skill")


async def queries_for(
    bus: Bus, caller: Caller, live: Configuration | None, candidate: Configuration, changes: Sequence[Item]
) -> list[ChangeQuery]:
    writers: dict[str, list[str]] = {}
    if any(change.kind == "policy" for change in changes):
        writers = (await bus.ask(caller, ListPolicyWriters(snapshot=candidate.snapshot))).entries
    ids = [change.id for change in changes if change.kind == "entry"]
    ids += [each for c in changes if c.kind == "policy" for each in writers.get(c.id, [])[:WRITERS_READ]]
    before = await _texts(bus, caller, live, ids)
    after = await _texts(bus, caller, candidate, ids)
    skills = [{skill.id: skill for skill in side.skills} if side else {} for side in (live, candidate)]

    def query_for(item: Item) -> ChangeQuery:
        if item.kind == "entry":
            return _query(item, before.get(item.id, ""), after.get(item.id, ""), entries=[item.id])
        if item.kind == "skill":
            old, new = (side.get(item.id) for side in skills)
            types = [type_key(each) for skill in (old, new) if skill for each in skill.question_types]
            return _query(item, _purpose(old), _purpose(new), keys=types)
        if item.kind == "profile":
            return _query(item, "", "")
        entries = writers.get(item.id, [])
        stating = [
            line
            for each in entries
            for line in sentences(after.get(each, ""))
            if item.id in policy_keys(line)
        ]
        using = [s for s in candidate.skills if item.id in policy_keys(f"{s.when_to_use} {s.instructions}")]
        text = "\n".join([*stating, *(after.get(each, "") for each in entries), *map(_purpose, using)])
        keys = [key_of(Item(kind="skill", id=skill.id)) for skill in using]
        found = _query(item, text, text, entries=entries, keys=keys)
        return replace(found, searchable=not using)

    return await asyncio.to_thread(lambda: list(map(query_for, changes)))


async def _texts(bus: Bus, caller: Caller, side: Configuration | None, ids: list[str]) -> dict[str, str]:
    found: dict[str, EntryText] = {}
    if side:
        for batch in batches(ids, READ_AT_ONCE):
            found |= (await bus.ask(caller, ReadEntries(snapshot=side.snapshot, ids=batch))).entries
    return {entry_id: f"{text.title}\n{text.body}" for entry_id, text in found.items()}


def _purpose(skill: Skill | None) -> str:
    return f"{skill.name}\n{skill.when_to_use}" if skill and skill.enabled else ""
