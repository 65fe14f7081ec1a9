#!/usr/bin/env python3
"""Times loading charts of 10,000 and 100,000 rows in each format, and prints how the time grows."""

import argparse
import resource
import subprocess
import tempfile
from pathlib import Path

SIZES = (10_000, 100_000)


def chart(rows: int) -> str:
    states = rows // 4
    lines = ["variable,start", "gold,0", "", "state,on,if,do,to,note"]
    for state in range(states):
        other = f"S{(state * 7 + 1) % states}"
        lines += [f'Zone{state // 50}/S{state},enter,,"say ""At {state} with {{gold}}""",,row {state}',
                  f",Hit{state % 500},gold > {state},gold -= 1,{other},",
                  f",after {state % 9 + 1}s,,gold += 2,{other},",
                  f",tick,gold == {state} and chance(0.1),,{other},"]
    return "\n".join(lines) + "\n"


def cpu_seconds(*command: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default=Path(__file__).parents[1] / "build/release/bin/stance")
    program = parser.parse_args().program
    print("| seconds to load | 10,000 rows | 100,000 rows | grows |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".csv", ".md", ".xlsx"):
            times = []
            for rows in SIZES:
                source = Path(folder, f"rows{rows}.csv")
                source.write_text(chart(rows))
                world = source.with_suffix(suffix)
                if world != source:
                    cpu_seconds(program, "convert", source, world)
                times.append(min(cpu_seconds(program, "run", world, "--ticks", "0") for _ in range(5)))
            print(f"| {suffix} | {times[0]:.3f} | {times[1]:.3f} | {times[1] / times[0]:.1f}× |")


if __name__ == "__main__":
    main()
