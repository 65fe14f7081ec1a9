#!/usr/bin/env python3
"""Measures what a sweep costs beyond its ticks, and how quickly a proof finds a million states."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WEST_WORLD = str(ROOT / "examples/westworld")
SEEDS = 1000


def seconds_of(stance: str, *arguments: object) -> float:
    start = time.perf_counter()
    subprocess.run([stance, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure_sweep(stance: str, ticks: int, *flags: str) -> None:
    cores = len(os.sched_getaffinity(0))
    ratios = []
    for _ in range(7):
        one_run = seconds_of(stance, "run", WEST_WORLD, "--ticks", SEEDS * ticks, "--format", "none")
        sweep = seconds_of(stance, "sweep", WEST_WORLD, "--seeds", SEEDS, "--ticks", ticks, *flags)
        ratios.append(sweep / (one_run / cores))
    print(f"sweep of {ticks} ticks {' '.join(flags)}: {statistics.median(ratios):.2f} on {cores} cores")


def measure_proof(stance: str, counters: int, values: int) -> None:
    """Each input moves one counter on, so every combination of their values is a state."""
    names = [f"n{index}" for index in range(counters)]
    variables = "".join(f"{name},int\n" for name in names)
    rows = "".join(f"Idle,Add_{name},{name} = ({name} + 1) % {values}\n" for name in names)
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "counter.csv"
        sheet.write_text(f"variable,type\n{variables}\nstate,on,do\n{rows}")
        inputs = [f"--input=counter:Add_{name}" for name in names]
        seconds = seconds_of(stance, "prove", sheet, "--always", f"counter.n0 < {values}", *inputs)
    print(f"proof of {values ** counters:,} states with {counters} inputs: {seconds:.1f} s")


def main() -> None:
    stance = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/release/bin/stance")
    measure_sweep(stance, 60)
    measure_sweep(stance, 600)
    measure_sweep(stance, 600, "--until", "bob.wealth < -100")
    for counters, values in (1, 1_000_000), (2, 1000), (3, 100):
        measure_proof(stance, counters, values)


if __name__ == "__main__":
    main()
