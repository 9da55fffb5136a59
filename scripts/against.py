#!/usr/bin/env python3
"""Prints each row of `frugal bench` for two binaries, which run in turn.

usage: scripts/against.py OLD NEW [RUNS] [flags of frugal bench]
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from typing import Any


def figures(binary: str, flags: list[str]) -> dict[str, float]:
    done = subprocess.run([binary, "bench", "--json", *flags], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return dict(flatten(json.loads(done.stdout)))


def flatten(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, float]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        elif name not in ("kernels", "workers"):
            yield prefix + name, value


if len(sys.argv) < 3:
    sys.exit(__doc__)
old, new, *flags = sys.argv[1:]
count = int(flags.pop(0)) if flags and flags[0].isdigit() else 5
runs = [(figures(old, flags), figures(new, flags)) for _ in range(count)]

print("| Row | Old | New | Gain | Its range |\n|---|--:|--:|--:|--:|")
for row in runs[0][0]:
    before, after = ([run[side][row] for run in runs] for side in (0, 1))
    less_is_better = row.endswith(("_seconds", "_mb"))
    gains = [b / a if less_is_better else a / b for b, a in zip(before, after, strict=True)]
    print(
        f"| {row} | {statistics.median(before):,.2f} | {statistics.median(after):,.2f} "
        f"| {statistics.median(gains):.2f} | {min(gains):.2f} to {max(gains):.2f} |"
    )
