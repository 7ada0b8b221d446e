"""Every model call is counted by purpose, and reported to config in batches."""

from collections import Counter, defaultdict

from greenroom_chassis.features import Feature, every
from greenroom_chassis.service import Service
from greenroom_contracts.config.usage import ModelsUsed, ModelUsage


class UsageCounter:
    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, model: str, purpose: str, **counts: int) -> None:
        self._counts[model, purpose].update(counts)

    @property
    def lines(self) -> list[ModelUsage]:
        return [
            ModelUsage(model=model, purpose=purpose, **counts)
            for (model, purpose), counts in self._counts.items()
        ]


class UsageMeter(Feature):
    def __init__(self, service: Service) -> None:
        super().__init__(service)
        self.counters: dict[str, UsageCounter] = defaultdict(UsageCounter)

    @every(seconds=0.5)
    async def report(self) -> None:
        for workspace in list(self.counters):
            lines = self.counters.pop(workspace).lines
            try:
                await self.outbox.emit(ModelsUsed(workspace=workspace, lines=lines))
            except BaseException:
                for line in lines:
                    self.counters[workspace].add(**line.model_dump())
                raise
