"""Times one question in Icepool, and prints the best time and the answer as JSON.

Icepool caches what it has worked out, so each run is in a new process, forked after the import.
"""

import functools
import json
import multiprocessing
import sys
import time
from collections.abc import Callable

import icepool
from icepool import d


def duel() -> float:
    """The chance that the first of two fighters wins, each with 4, 4, 4 and 30 Endurance.

    It works out each state once and leaves out the turn in which nothing happens, which is far quicker in Icepool
    than a Markov chain with repeat="inf".
    """
    blow = (d(6) >= d(6)).if_else((d(6) + 4 - d(6)).clip(0, None), 0)
    turn = icepool.map(lambda dealt, taken: icepool.Reroll if dealt == taken == 0 else (dealt, taken), blow, blow)

    @functools.cache
    def wins(mine: int, theirs: int) -> "icepool.Die[bool]":
        def after(dealt: int, taken: int) -> "bool | icepool.Die[bool]":
            return dealt >= theirs or taken < mine and wins(mine - taken, theirs - dealt)

        return turn.map(after, star=True).simplify()

    return float(wins(30, 30).probability(True))


QUESTIONS: dict[str, Callable[[], "icepool.Die[int] | float"]] = {
    "100d6": lambda: 100 @ d(6),
    "1000d6": lambda: 1000 @ d(6),
    "100d100": lambda: 100 @ d(100),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "100d20kh50": lambda: d(20).highest(100, 50),
    # The depths at which Icepool's chances are exact for all the totals that Rollbook lists.
    "10d10!": lambda: 10 @ d(10).explode(depth=22),
    "10d10!!kh5": lambda: d(10).explode(depth=19).highest(10, 5),
    "duel": duel,
}


def run(name: str) -> tuple[float, float]:
    start = time.perf_counter()
    answer = QUESTIONS[name]()
    seconds = time.perf_counter() - start
    return seconds, answer if isinstance(answer, float) else float(answer.mean())


def main() -> None:
    sys.setrecursionlimit(20_000)
    runs: list[tuple[float, float]] = []
    while len(runs) < 5 and sum(seconds for seconds, _ in runs) < 5:
        with multiprocessing.get_context("fork").Pool(1) as pool:
            runs.append(pool.apply(run, (sys.argv[1],)))
    seconds, result = min(runs)
    print(json.dumps({"seconds": seconds, "result": result}))


if __name__ == "__main__":
    main()
