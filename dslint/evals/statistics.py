"""pass@k, pass^k, and an interval for a paired change."""

import random
from collections.abc import Sequence
from math import comb
from statistics import fmean
from typing import NamedTuple

# With fewer tasks, even a change of one sign in all of them has a chance of over 5%.
FEWEST_TASKS = 6
_TAIL = 0.025
_MOST_EXACT = 14


def pass_at(k: int, passed: int, trials: int) -> float:
    """The chance that at least one of k trials passes, estimated without bias."""
    return 1 - comb(trials - passed, k) / comb(trials, k)


def pass_all(k: int, passed: int, trials: int) -> float:
    """The chance that all of k trials pass, estimated without bias."""
    return comb(passed, k) / comb(trials, k)


class Estimate(NamedTuple):
    change: float
    # 95%. None if there are too few tasks.
    interval: tuple[float, float] | None

    @property
    def is_clear(self) -> bool:
        return self.interval is not None and (self.interval[0] > 0 or self.interval[1] < 0)


def paired(changes: Sequence[float]) -> Estimate:
    """The mean of each task's change, with the interval that the sign-flip test gives.

    A task is one observation however many trials it had. The interval's ends are order statistics of the means of all
    subsets of the tasks. It holds for few tasks and for scores of four values, where a t interval can have no width.
    """
    if len(changes) < FEWEST_TASKS:
        return Estimate(_tidy(fmean(changes)), None)
    means = sorted(_subset_means(changes))
    rank = int(_TAIL * (len(means) + 1))
    return Estimate(_tidy(fmean(changes)), (_tidy(means[rank - 1]), _tidy(means[-rank])))


def _subset_means(values: Sequence[float]) -> list[float]:
    if len(values) <= _MOST_EXACT:
        subsets = [(0.0, 0)]
        for value in values:
            subsets += [(total + value, size + 1) for total, size in subsets]
    else:
        # Seeded and sorted, so that the same runs give the same interval.
        draw, subsets = random.Random(0), [(0.0, 0)] * (2**_MOST_EXACT - 1)
        for value in sorted(values):
            subsets = [(total + value, size + 1) if draw.getrandbits(1) else (total, size) for total, size in subsets]
    return [total / size for total, size in subsets if size]


def _tidy(value: float) -> float:
    """Thirds that cancel must give zero, and not a speck on one side of it."""
    return round(value, 9) + 0.0
