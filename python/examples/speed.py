"""Steps a second with 1,024 environments and random legal actions, against Gymnasium's CartPole, and memory.
It needs psutil.

python python/examples/speed.py
"""

import argparse
import os
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import psutil

import frugal

COUNT = 1024


def family() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children()]


def measure(envs: Any, sample: Callable[[], Any], steps: int) -> tuple[float, float, float]:
    """Steps a second by the clock and by processor time, the engine's included, and episodes a step."""

    def times() -> tuple[float, float]:
        return time.perf_counter(), sum(sum(process.cpu_times()[:2]) for process in family())

    batches, episodes, start = -(-steps // COUNT), 0, times()
    for _ in range(batches):
        episodes += envs.step(sample())[2].sum()
    clock, processor = (batches * COUNT / (end - begun) for begun, end in zip(start, times(), strict=True))
    return clock, processor, episodes / (batches * COUNT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    options = parser.parse_args()
    cartpole = gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make("CartPole-v1")] * COUNT)
    cartpole.reset(seed=0)
    with frugal.VectorEnv(COUNT, options.game, workers=options.workers) as envs:
        envs.reset()
        print("million steps   steps/s: Frugal  CartPole  ratio   by processor time: Frugal  CartPole  ratio    MB")
        for millions in range(2, 11, 2):  # in turns, so that both meet the same load
            own, peer = measure(envs, envs.sample, 2_000_000), measure(cartpole, cartpole.action_space.sample, 100_000)
            memory = sum(process.memory_info().rss for process in family()) / 1e6
            clock, processor = (
                f"{own[i]:>{w},.0f} {peer[i]:9,.0f} {own[i] / peer[i]:6.1f}" for i, w in ((0, 17), (1, 27))
            )
            print(f"{millions:13} {clock} {processor} {memory:5.0f}", flush=True)
    print(f"An episode takes {1 / own[2]:.0f} steps")


if __name__ == "__main__":
    main()
