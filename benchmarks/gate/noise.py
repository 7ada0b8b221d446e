"""Golden questions under a model that fails at random, after an edit that changes every prompt."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from benchmarks.gate.odds import chance_of_block
from benchmarks.gate.shop import Answered, Shop
from benchmarks.provider import Call, StandIn
from benchmarks.provider.answering import NO_ANSWER

NOISE = 0.05


@dataclass(frozen=True)
class Setting:
    """Some goldens fail at this rate on top of the noise: on both versions, or just on the candidate."""

    name: str
    goldens: int = 0
    rate: float = 0
    regression: bool = False

    def expected(self, total: int) -> float:
        failing = 1 - (1 - self.rate) * (1 - NOISE)
        special = (NOISE if self.regression else failing, failing)
        return chance_of_block(*[special] * self.goldens, *[(NOISE, NOISE)] * (total - self.goldens))


SETTINGS = [
    Setting("harmless"),
    Setting("harmless, ten goldens are coin flips", 10, 0.5),
    Setting("one steady regression", 1, 1, regression=True),
    Setting("one that fails four times in five", 1, 0.8, regression=True),
]


def blocks(
    shop: Shop, provider: StandIn, goldens: list[Answered], setting: Setting, random: Random, trials: int
) -> Iterator[bool]:
    for _ in range(trials):
        tone = f"tone {random.getrandbits(64):x}"
        chosen = {each.question.question.strip() for each in random.sample(goldens, setting.goldens)}
        _script(provider, setting, chosen, tone, Random(random.random()))
        shop.workspace.call("PATCH", "/profile", tone=tone)
        yield shop.workspace.publish().status == "blocked"
    provider.reset()


def _script(provider: StandIn, setting: Setting, chosen: set[str], tone: str, dice: Random) -> None:
    """The noise is thrown here too, so that each trial has dice of its own."""

    def fails(call: Call) -> bool:
        special = call.question in chosen and (not setting.regression or tone in str(call.body))
        return call.is_answer and (dice.random() < NOISE or (special and dice.random() < setting.rate))

    provider.reset()
    provider.script.always(NO_ANSWER, when=fails)
