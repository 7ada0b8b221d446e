"""Whole runs of the `greenroom` command, from its start to its exit."""

import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.gate.shop import Shop
from benchmarks.speed.rig import Figures
from benchmarks.stack import GREENROOM, stack

RUNS = 7
COMMANDS = [["--help"], ["releases"], ["diff"], ["chat", "How do I pair a speaker?"], ["check"]]


def measure(data: Path) -> Figures:
    with stack(None) as running:
        environment = Shop(running.operator, data, "tv-manual", Random(0), 50).workspace.environment
        for words in COMMANDS:
            seconds = []
            for _ in range(RUNS):
                began = time.perf_counter()
                subprocess.run([GREENROOM, *words], env=environment, check=True, stdout=subprocess.DEVNULL)
                seconds.append(time.perf_counter() - began)
            yield f"greenroom {words[0]}", f"{median(seconds):.2f} s"
