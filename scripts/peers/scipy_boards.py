"""Speed of SciPy on one thread: 8x8 assignments, and drawing boards by rejection."""

import json
import time

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

ROWS = np.arange(8)
rng = np.random.default_rng(0)


def value(table: NDArray[np.float64], belief: NDArray[np.float64]) -> float:
    """The sum on table of the matching that is best on belief."""
    total: float = table[ROWS, linear_sum_assignment(belief, maximize=True)[1]].sum()
    return total


def draws_per_second(draws: int, hardness: float) -> tuple[int, float]:
    """The rate of drawing and filtering boards, and the share of draws kept."""
    start = time.perf_counter()
    masks = rng.random((draws, 2, 8, 8)) < 0.4
    tables = np.where(masks.any(1), rng.integers(0, 100, (draws, 8, 8)), 50.0)
    kept = 0
    for table, views in zip(tables, np.where(masks, tables[:, None], 50.0), strict=True):
        best = value(table, table)
        kept += all(value(table, view) * hardness < best for view in views)
    return round(draws / (time.perf_counter() - start)), kept / draws


tables = list(rng.integers(0, 100, (200_000, 8, 8)).astype(float))
start = time.perf_counter()
for table in tables:
    linear_sum_assignment(table)
solves = round(len(tables) / (time.perf_counter() - start))
draws, share = draws_per_second(100_000, 1.09)
print(json.dumps({"solves_per_s": solves, "draws_per_s": draws, "main_boards_per_s": round(draws * share)}))
