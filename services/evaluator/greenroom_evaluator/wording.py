"""The gate's nouns, in the words of a support lead."""

from collections.abc import Sequence

from greenroom_contracts.config.changes import Change
from greenroom_contracts.config.verdicts import CaseKind
from greenroom_contracts.values import TitledItem

CASE_NAMES: dict[CaseKind, tuple[str, str]] = {
    "recent": ("recent question", "recent questions"),
    "affected": ("affected question", "affected questions"),
    "probe": ("probe question", "probe questions"),
    "golden": ("golden question", "golden questions"),
    "answer_test": ("answer test", "answer tests"),
    "scenario": ("scenario", "scenarios"),
}
ITEM_NAMES = {"entry": "entry", "skill": "skill", "policy": "policy number", "profile": "profile field"}


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def named(change: Change) -> str:
    return f"{change.action} {titled(change)}"


def titled(item: TitledItem) -> str:
    return f'{ITEM_NAMES[item.kind]} "{item.title}"'
