"""The exact chances of the confirmation rule, worked out over every way that the fresh runs can go."""

from collections import defaultdict
from itertools import product

from greenroom_contracts.config.verdicts import Runs
from greenroom_evaluator.gate.evidence import conclude, extended


def chance_of_block(*cases: tuple[float, float]) -> float:
    """Each case is its failure rate on the live version and on the candidate."""
    regresses = {case: case[1] * chance_confirmed(*case) for case in set(cases)}
    none = 1.0
    for case in cases:
        none *= 1 - regresses[case]
    return 1 - none


def chance_confirmed(live_rate: float, candidate_rate: float) -> float:
    confirmed, undecided = 0.0, {Runs(): 1.0}
    while undecided:
        following: dict[Runs, float] = defaultdict(float)
        for (runs, chance), live, candidate in product(undecided.items(), (0, 1), (0, 1)):
            step = (live_rate if live else 1 - live_rate) * (
                candidate_rate if candidate else 1 - candidate_rate
            )
            following[extended(runs, 1, live, candidate)] += chance * step
        confirmed += sum(chance for runs, chance in following.items() if conclude(runs) == "confirmed")
        undecided = {runs: chance for runs, chance in following.items() if conclude(runs) is None}
    return confirmed
