"""Text that still states a policy number's old value."""

import asyncio
from collections.abc import Mapping
from decimal import Decimal

from greenroom_chassis.language.numbers import mentions, spellings
from greenroom_chassis.language.sentences import sentences
from greenroom_chassis.language.units import unit_named
from greenroom_contracts.config.configurations import PLACEHOLDER, Configuration, Policy
from greenroom_contracts.config.facts import StaleValue
from greenroom_contracts.knowledge.snapshots import FindEntries
from greenroom_contracts.values import Item
from greenroom_evaluator.stage import Stage

MOST_FOR_A_POLICY = 100
EXCERPT_CHARACTERS = 80  # on each side of the value


async def find_stale_values(live: Configuration, stage: Stage) -> list[StaleValue]:
    candidate = stage.configuration
    if not (outdated := outdated_policies(live, candidate)):
        return []
    phrases = [phrase for old in outdated for phrase in spellings(old.value, old.unit)]
    request = FindEntries(snapshot=candidate.snapshot, phrases=phrases)
    entries = (await stage.theatre.bus.ask(stage.theatre.caller, request)).entries
    texts = {Item(kind="entry", id=name): f"{entry.title}\n{entry.body}" for name, entry in entries.items()}
    for skill in candidate.skills:
        if skill.enabled:
            texts[Item(kind="skill", id=skill.id)] = f"{skill.when_to_use}\n{skill.instructions}"
    return [each for old in outdated for each in await asyncio.to_thread(stale_values, old, texts)]


def outdated_policies(live: Configuration, candidate: Configuration) -> list[Policy]:
    now = {policy.key: (Decimal(policy.value), unit_named(policy.unit)) for policy in candidate.policies}
    return [
        old
        for old in live.policies
        if old.key in now and now[old.key] != (Decimal(old.value), unit_named(old.unit))
    ]


def stale_values(old: Policy, texts: Mapping[Item, str]) -> list[StaleValue]:
    """One excerpt for each text."""
    excerpts = ((item, _first_mention(old, text)) for item, text in texts.items())
    found = [StaleValue(policy=old.key, item=item, excerpt=excerpt) for item, excerpt in excerpts if excerpt]
    return found[:MOST_FOR_A_POLICY]


def _first_mention(old: Policy, text: str) -> str:
    foreign_unit = old.unit and not unit_named(old.unit)  # such as "points", which "30 days" is not
    for sentence in sentences(PLACEHOLDER.sub("…", text)):
        for quantity in mentions(sentence, old.value, old.unit):
            if quantity.firm and not (foreign_unit and quantity.unit):
                return sentence[
                    max(0, quantity.start - EXCERPT_CHARACTERS) : quantity.end + EXCERPT_CHARACTERS
                ]
    return ""
