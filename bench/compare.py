#!/usr/bin/env python3
"""Times the benchmark's rows in this checkout and in another commit, and prints the ratio for each.

The speed of a shared machine can change by half from one minute to the next. So the two programs take turns, in slices
of some 20 ms, and the ratio is the median over the pairs of slices.
"""

import argparse
import os
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
MILLION = 1_000_000
SLICE_NANOSECONDS = 20e6


class Row(NamedTuple):
    job: str
    workload: str
    agents: int
    warmup_ticks: int

    def title(self) -> str:
        return f"{self.job} {self.workload} {self.agents}"


TICKS = [("miner", MILLION, 40), ("guard", MILLION, 200), ("guard", 10_000, 200), ("guard and game", MILLION, 200),
         ("squad", MILLION, 200), ("sentry", MILLION, 1000), ("chatter", MILLION, 600), ("events", 1, 1),
         ("one guard", 1, 1), ("one miner", 1, 1)] + [
    (workload, agents, 40) for workload in ("machine classes", "machine rows") for agents in (1000, 100_000)]
SNAPSHOTS = [("guard", agents, 200) for agents in (10, 1000, 10_000, MILLION)] + [
    (workload, agents, 600) for agents in (10_000, MILLION) for workload in ("miner", "sentry", "chatter")]
ROWS = [Row("tick", *row) for row in TICKS] + [Row("copy", "guard", 1, 0), Row("spawn", "guard", MILLION, 0)] + [
    Row(job, *row) for row in SNAPSHOTS for job in ("take", "restore", "rollback", "hash")]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.PIPE, text=True).stdout


def export(commit: str) -> Path:
    """Returns a folder that holds the commit's files."""
    folder = ROOT / "build/compare" / run("git", "rev-parse", "--short", commit).strip()
    if not folder.exists():
        folder.mkdir(parents=True)
        run("git", "archive", "--output", folder / "files.tar", commit)
        run("tar", "-xf", folder / "files.tar", "-C", folder)
    return folder


def build(source: Path) -> Path:
    """Links this checkout's slices.cpp with the engine in `source`, and returns the program."""
    folder = source / "build/bench"
    run("cmake", "-S", source, "--preset", "bench")
    run("cmake", "--build", folder, "--target", "stance_core")
    compiler = os.environ.get("CXX", "c++")
    launcher = os.environ.get("CMAKE_CXX_COMPILER_LAUNCHER", "").split()
    objects = [folder / f"{name}.o" for name in ("slices", "crowds", "machines")]
    for output in objects:
        run(*launcher, compiler, "-std=c++20", "-O3", "-DNDEBUG", "-ffp-contract=off", '-DBENCH_VARIANT=""',
            f'-DBENCH_WORKLOADS="{ROOT}/bench/workloads"', f"-I{source}/include", "-Ibench",
            "-c", f"bench/{output.stem}.cpp", "-o", output)
    run(compiler, *objects, folder / "src/libstance_core.a", "-ltbb", "-o", folder / "stance-slices")
    return folder / "stance-slices"


def time_slice(process: "subprocess.Popen[str]", rounds: int) -> float:
    assert process.stdin and process.stdout
    print(rounds, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compare(programs: list[Path], row: Row, pairs: int) -> tuple[float, float]:
    """Returns the second program's nanoseconds for one round, and the first program's time over the second's."""
    times: list[tuple[float, float]] = []
    # Where memory happens to lie can change a small row by a tenth, so those start afresh several times.
    starts = 1 if row.agents == MILLION else 5
    for _ in range(starts):
        new, old = (subprocess.Popen([program, *map(str, row)], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                     text=True) for program in programs)
        with new, old:
            rounds = 1
            while time_slice(new, rounds) + time_slice(old, rounds) < SLICE_NANOSECONDS / rounds:
                rounds *= 2
            times += [(time_slice(new, rounds), time_slice(old, rounds)) for _ in range(pairs // starts)]
    return statistics.median(old for _, old in times), statistics.median(new / old for new, old in times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("words", nargs="*", help="run only the rows whose titles contain one of these")
    parser.add_argument("--pairs", type=int, default=40, help="how many slices each program runs for a row")
    arguments = parser.parse_intermixed_args()
    programs = [build(ROOT), build(export(arguments.commit))]
    print(f"| job, workload and agents | µs in {arguments.commit} | time now / time then |\n|---|---|---|")
    for row in ROWS:
        if not arguments.words or any(word in row.title() + " " for word in arguments.words):
            then, ratio = compare(programs, row, arguments.pairs)
            print(f"| {row.title()} | {then / 1000:.3g} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
