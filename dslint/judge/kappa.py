"""Cohen's kappa: how far two raters agree beyond chance."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_DRAWS = 2000


class Agreement(NamedTuple):
    cases: int
    agreed: int
    # None if there are no cases, or if both raters gave one and the same answer to all.
    kappa: float | None
    # 95%.
    interval: tuple[float, float] | None


def _kappa(table: Mapping[tuple[int, int], float]) -> float | None:
    """With quadratic weights, which for two categories are the same as none."""
    rows: dict[int, float] = {}
    columns: dict[int, float] = {}
    for (row, column), count in table.items():
        rows[row], columns[column] = rows.get(row, 0) + count, columns.get(column, 0) + count
    observed = sum(count * (row - column) ** 2 for (row, column), count in table.items())
    by_chance = sum(rows[row] * columns[column] * (row - column) ** 2 for row in rows for column in columns)
    return (by_chance - observed * sum(rows.values())) / by_chance if by_chance else None


def agreement(pairs: Sequence[tuple[int, int]], categories: int = 2) -> Agreement:
    """Each pair is the two raters' answers to one case, from 0 to `categories` - 1."""
    table = Counter(pairs)
    kappa = _kappa(table)
    interval = None if kappa is None else _interval(table, categories, kappa)
    return Agreement(len(pairs), sum(one == other for one, other in pairs), kappa, interval)


def _interval(table: Counter[tuple[int, int]], categories: int, kappa: float) -> tuple[float, float]:
    """From a Dirichlet posterior with two cases' worth of prior, which is Jeffreys's for two categories.

    The usual formula and the plain bootstrap both give a width of zero for perfect agreement on however few cases.
    """
    draw, prior = random.Random(0).gammavariate, 2 / categories**2
    cells = [(row, column) for row in range(categories) for column in range(categories)]
    kappas = sorted(_kappa({cell: draw(table[cell] + prior, 1) for cell in cells}) or 0 for _ in range(_DRAWS))
    tail = _DRAWS // 40
    return min(kappas[tail], kappa), max(kappas[-tail - 1], kappa)
