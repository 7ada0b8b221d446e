"""Golden questions under a model that fails at times, after an edit that changes every prompt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from benchmarks.gate.odds import chance_of_block
from benchmarks.gate.shop import Answered, Shop
from benchmarks.provider import Call, StandIn
from benchmarks.provider.answering import NO_ANSWER

NOISE = 0.05

Noise = Literal["each call", "each prompt", "each question and tone"]
"""What has a chance of failing. At temperature 0 it is not the call: the same prompt fails every time."""


@dataclass(frozen=True)
class Setting:
    """Some goldens fail at this rate on top of the noise: on both versions, or just on the candidate."""

    noise: Noise
    name: str
    goldens: int = 0
    rate: float = 0
    regression: bool = False

    def expected(self, total: int) -> float | None:
        if self.noise != "each call":
            return None
        failing = 1 - (1 - self.rate) * (1 - NOISE)
        special = (NOISE if self.regression else failing, failing)
        return chance_of_block(*[special] * self.goldens, *[(NOISE, NOISE)] * (total - self.goldens))


SETTINGS = [
    Setting("each call", "harmless"),
    Setting("each call", "harmless, ten goldens are coin flips", 10, 0.5),
    Setting("each call", "one steady regression", 1, 1, regression=True),
    Setting("each call", "one that fails four times in five", 1, 0.8, regression=True),
    Setting("each prompt", "harmless"),
    Setting("each prompt", "one steady regression", 1, 1, regression=True),
    Setting("each prompt", "20 steady regressions", 20, 1, regression=True),
    Setting("each question and tone", "harmless"),
    Setting("each question and tone", "20 steady regressions", 20, 1, regression=True),
]


def blocks(
    shop: Shop, provider: StandIn, goldens: list[Answered], setting: Setting, random: Random, trials: int
) -> Iterator[bool]:
    for trial in range(trials + 1):  # the first puts a version live whose remembered calls had this noise
        tone = f"tone-{random.getrandbits(64):x}"
        special = random.sample(goldens, setting.goldens if trial else 0)
        _script(provider, setting, {each.question.question.strip() for each in special}, tone, Random(tone))
        shop.workspace.call("PATCH", "/profile", tone=tone)
        if trial:
            yield shop.workspace.publish().status == "blocked"
        else:
            shop.workspace.publish_baseline()
    provider.reset()


def _script(provider: StandIn, setting: Setting, chosen: set[str], tone: str, dice: Random) -> None:
    def fails(call: Call) -> bool:
        prompt = str(call.body["messages"])
        seeds = {"each prompt": prompt, "each question and tone": f"{call.question}{_tone_in(prompt)}"}
        noisy = (Random(seeds[setting.noise]) if setting.noise in seeds else dice).random() < NOISE
        special = call.question in chosen and (not setting.regression or tone in prompt)
        return noisy or (special and dice.random() < setting.rate)

    provider.reset()
    provider.script.always(NO_ANSWER, when=lambda call: call.is_answer and fails(call))


def _tone_in(prompt: str) -> list[str]:
    return re.findall(r"tone-\w+", prompt)
