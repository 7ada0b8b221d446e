"""The one measure of whether a text supports a statement, shared by the built-in check and judge."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from greenroom_chassis.language.numbers import Quantity
from greenroom_chassis.language.statements import Statement, statements

if TYPE_CHECKING:
    from greenroom_chassis.embedding import Embedder

MEANING_WEIGHT = 0.3


@dataclass(frozen=True)
class Support:
    statement: Statement
    score: float
    """From 0 to 1. Each caller sets its own bar."""
    nearest: Statement | None = None
    conflict: str | None = None
    """A number or negation at odds with the text, in words. It makes the score 0."""


class Reference:
    """Texts against which statements are weighed."""

    def __init__(self, *texts: str) -> None:
        self.statements = [statement for text in texts for statement in statements(text)]

    @cached_property
    def content(self) -> frozenset[str]:
        return frozenset().union(*(statement.content for statement in self.statements))

    @cached_property
    def quantities(self) -> list[Quantity]:
        return [quantity for statement in self.statements for quantity in statement.quantities]

    @cached_property
    def _wordings(self) -> frozenset[str]:
        return frozenset(statement.wording for statement in self.statements)

    def quotes(self, statement: Statement) -> bool:
        """Whole sentences only: "refunds are given" is no quote of "No refunds are given"."""
        rest = statement.wording
        if rest in self._wordings:
            return True
        for each in self.statements:  # lines that the quote has joined
            if rest == each.wording:
                return True
            rest = rest.removeprefix(f"{each.wording} ")
        return False

    def nearest(self, statement: Statement) -> list[Statement]:
        """The sentences that share most of its topic: several where they tie, as rows of a table do."""
        likeness = [
            (len(each.topic & statement.topic), each.topic == statement.topic) for each in self.statements
        ]
        best = max(likeness, default=(0, False))
        return [
            each for each, like in zip(self.statements, likeness, strict=True) if like == best and any(best)
        ]

    def weigh(self, statement: Statement) -> Support:
        """By terms, numbers and negation."""
        if self.quotes(statement):
            return Support(statement, 1)
        nearest = self.nearest(statement)
        conflicts = [_conflict(statement, each) for each in nearest]
        unknown = [each for each in statement.quantities if each.firm and not each.is_among(self.quantities)]
        if nearest and all(conflicts):
            return Support(statement, 0, nearest[0], conflicts[0])
        closest = nearest[conflicts.index(None)] if nearest else None
        if unknown:
            return Support(statement, 0, closest, f'"{unknown[0].text}" is not in the text')
        return Support(
            statement, len(statement.content & self.content) / max(1, len(statement.content)), closest
        )

    async def support(self, statement: Statement, embedder: Embedder | None) -> Support:
        """As `weigh`, and by meaning where the terms leave doubt."""
        found = self.weigh(statement)
        if not (embedder and found.nearest and 0 < found.score < 1):
            return found
        pair = [statement.text, found.nearest.text]
        if not all(map(embedder.reads, pair)):
            return found
        one, other = await embedder.embed(pair)
        likeness = min(1, max(0, float(one @ other)))
        return replace(found, score=found.score + MEANING_WEIGHT * (likeness - found.score))


def _conflict(statement: Statement, source: Statement) -> str | None:
    if number := statement.changed_number(source):
        return f'"{number.text}" differs from "{source.text}"'
    return f'it says the opposite of "{source.text}"' if statement.denies(source) else None
