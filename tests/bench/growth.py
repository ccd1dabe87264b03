"""Judges how a job grows from the usual size of its input to ten times that."""

import os
import statistics
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from jobs import Setting
from measure import Figure, count_instructions, run, verdict
from shapes import Case

HEADING = f"{'':26}{'1 kB':>21} |{'usual size':>21} |{'ten times':>21} | growth"

# Two runs of one job on one input differ by up to this much.
NOISE = 1.3
# Instructions have no noise, but numbers get longer and a sort makes a few more comparisons for each row.
MOST_EXTRA_WORK = 1.05
# Shorter times say more about the timer than about the job.
SHORTEST_COMPARED = 0.02

Measured = TypeVar("Measured")


def scaled(setting: Setting, factor: int) -> Setting:
    return replace(setting, inputs=replace(setting.inputs, scale=setting.inputs.scale * factor))


def warm_cache(path: str) -> None:
    with open(path, "rb", buffering=0) as file:
        while file.read(1 << 20):
            pass


@dataclass(frozen=True)
class Growth:
    small: Figure
    usual: Figure
    large: Figure
    of_input: float

    @staticmethod
    def between(usual_path: str, large_path: str) -> float:
        return os.path.getsize(large_path) / os.path.getsize(usual_path)

    @property
    def of_time(self) -> float:
        return self.large.seconds / max(self.usual.seconds, SHORTEST_COMPARED)

    @property
    def is_good(self) -> bool:
        most = self.of_input * NOISE
        return self.of_time <= most and self.large.memory <= self.usual.memory * most

    def __str__(self) -> str:
        figures = f"{self.small} |{self.usual} |{self.large}"
        return f"{figures} | {self.of_time:4.1f}x for {self.of_input:.1f}x: {verdict(self.is_good)}"


def time_at_scale(case: Case, setting: Setting, factor: int, runs: int = 1) -> tuple[str, Figure]:
    """Gives the input's path too."""
    path, contender = case(scaled(setting, factor))
    warm_cache(path)
    times, memories = zip(
        *(run(contender, setting.work / "output", watch_memory=True) for _ in range(runs)), strict=True
    )
    return path, Figure(statistics.median(times), max(memories))


def first_good(
    runs: int, measure: Callable[[], dict[str, Measured]], is_good: Callable[[str, Measured], bool]
) -> dict[str, Measured]:
    """Repeats a run only while a step of it is slow, since several at ten times the size would take hours."""
    steps = measure()
    for _ in range(runs - 1):
        good = {name: result for name, result in steps.items() if is_good(name, result)}
        if len(good) < len(steps):
            steps = measure() | good
    return steps


def time_case(name: str, case: Case, setting: Setting, runs: int) -> bool:
    _, small = time_at_scale(case, setting, 0, runs)
    usual_path, usual = time_at_scale(case, setting, 1, runs)

    def measure() -> dict[str, Growth]:
        large_path, large = time_at_scale(case, setting, 10)
        return {name: Growth(small, usual, large, Growth.between(usual_path, large_path))}

    growth = first_good(runs, measure, lambda _, result: result.is_good)[name]
    print(f"{name:26}{growth}")
    return growth.is_good


def count_case(name: str, case: Case, setting: Setting) -> bool:
    """Leaves out what 1 kB takes too, since starting the program would hide how a quick job grows."""
    paths, contenders = zip(*(case(scaled(setting, factor)) for factor in (0, 1, 10)), strict=True)
    counts = [count_instructions(contender, setting.work / "output") for contender in contenders]
    usual, large = (count - counts[0] for count in counts[1:])
    of_input = Growth.between(*paths[1:])
    is_good = large <= usual * of_input * MOST_EXTRA_WORK
    print(
        f"{name:26}{usual / 1e6:9.0f} and {large / 1e6:7.0f} million instructions,"
        f" {large / usual:5.2f}x for {of_input:.2f}x: {verdict(is_good)}"
    )
    return is_good
