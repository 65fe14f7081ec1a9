#!/usr/bin/env python3
"""Compares each language with C++ at stepping 100,000 agents and reading two columns. Run by `./dev bench languages`.

Its argument is a folder with a file for each benchmark, which has the words of its command, one on each line.
"""

import statistics
import subprocess
import sys
from pathlib import Path

WORLD = str(Path(__file__).resolve().parent / "workloads/walkers")
TICKS = 2000
REPETITIONS = 9
GOALS = {"csharp": 1.1, "luajit": 1.1, "js": 2.5}


def measure(command: list[str]) -> tuple[float, str]:
    """Returns the seconds of one tick, and the sum of all that was read."""
    seconds, checksum = subprocess.check_output([*command, WORLD, str(TICKS)], text=True).split()
    return float(seconds) / TICKS, checksum


def main() -> None:
    commands = {name: Path(sys.argv[1], name).read_text().splitlines() for name in ("cpp", *GOALS)}
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(REPETITIONS)]
    if len({checksum for results in rounds for _, checksum in results.values()}) > 1:
        sys.exit("the languages have read different values")
    print("language  µs a tick  times C++  goal")
    for name in commands:
        micros = statistics.median(results[name][0] for results in rounds) * 1e6
        ratio = statistics.median(results[name][0] / results["cpp"][0] for results in rounds)
        print(f"{name:8}  {micros:9.0f}  {ratio:9.2f}  {GOALS.get(name, '')}")


if __name__ == "__main__":
    main()
