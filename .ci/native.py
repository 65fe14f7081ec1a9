#!/usr/bin/env python3
"""Runs random worlds with and without --native, and compares their records and saves: native.py WORLDS STANCE COUNT

WORLDS is the folder of the outside conformance checks, which write the worlds.
"""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def results(stance: str, world: Path, seed: int, *flags: str) -> list[tuple[int, bytes, bytes]]:
    """An observer of every record keeps compiled code from changing states, so one of the two runs has none."""
    found = []
    for output in "jsonl", "none":
        save = world.parent / "end.save"
        save.write_bytes(b"")
        options = ["--ticks", "40", "--rate", "10", "--seed", str(seed), "--format", output, "--save", str(save)]
        environment = {**os.environ, "XDG_CACHE_HOME": str(world.parent)}
        run = subprocess.run([stance, "run", world, *options, *flags], capture_output=True, env=environment)
        found.append((run.returncode, run.stdout + run.stderr, save.read_bytes()))
    return found


def main() -> None:
    folder, stance, count = sys.argv[1:]
    sys.path.insert(0, folder)
    worlds, compare = importlib.import_module("worlds"), importlib.import_module("compare")
    writers = list(worlds.WRITERS.values())
    passed = 0
    for seed in range(4 * int(count)):
        with tempfile.TemporaryDirectory() as temporary:
            world = Path(temporary, "world")
            world.mkdir()
            crowd = 110 if seed % 2 else 0
            writers[seed % len(writers)](seed).write(world, crowd)
            try:
                compare.expected(world, seed, compare.MOST_RECORDS + 500 * crowd)
            except compare.Runaway:
                continue
            if results(stance, world, seed) != results(stance, world, seed, "--native"):
                sys.exit(f"the world of seed {seed} differs with --native")
        passed += 1
        if passed == int(count):
            break
    print(f"{passed} worlds are the same with --native")


if __name__ == "__main__":
    main()
