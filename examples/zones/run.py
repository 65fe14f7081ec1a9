#!/usr/bin/env python3
"""Runs the town as one process for each zone, and checks that it ends as the same zones do in one process."""

import argparse
import contextlib
import signal
import sys
import tempfile
import time
from pathlib import Path

from cluster import Cluster, Failure, Line, run_in_one_process

FEWEST_TICKS_FOR_CRASHES = 900


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev zones", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--zones", type=int, default=4, metavar="N", help="how many zones; 4 by default")
    parser.add_argument("--people", type=int, default=100_000, metavar="N", help="how many people; 100000 by default")
    parser.add_argument("--ticks", type=int, default=1200, metavar="N", help="how many ticks; 1200 by default")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed; 0 by default")
    parser.add_argument("--crash", action="store_true", help="kill a zone, and then the server, in mid-run")
    options = parser.parse_args()
    if options.crash and options.ticks < FEWEST_TICKS_FOR_CRASHES:
        parser.error(f"--crash needs at least {FEWEST_TICKS_FOR_CRASHES} ticks")
    return options


def crash(cluster: Cluster) -> None:
    victim = cluster.zone_count // 2
    cluster.wait_for_saves(victim, 3)
    cluster.zones[victim].kill()
    cluster.start_zone(victim)
    print(f"Killed zone {victim}. It goes on from its save of tick {cluster.first_tick(victim)}.")
    cluster.wait_for_saves(victim, 2)
    cluster.kill_server()
    cluster.start()
    ticks = ", ".join(str(cluster.first_tick(zone)) for zone in cluster.zones)
    print(f"Killed the server, and the zones ended. They go on from their saves of the ticks {ticks}.")


def print_zones(reports: list[Line]) -> None:
    columns = ["people", "heard", "written", "received", "pending"]
    print("\nzone  hash            " + "".join(f"{column:>10}" for column in columns))
    for report in reports:
        state = report["state"]
        print(f"{report['zone']:>4}  {state['hash']}" + "".join(f"{state[column]:>10,}" for column in columns))
    totals = [sum(report["state"][column] for report in reports) for column in columns]
    print(f"{'all':>4}  {'':16}" + "".join(f"{total:>10,}" for total in totals) + "\n")


def print_costs(reports: list[Line], options: argparse.Namespace) -> None:
    for kind in ("agents", "letters"):
        count, size, seconds = (sum(report[kind][key] for report in reports) for key in ("count", "bytes", "seconds"))
        if count > 0:
            cost = f"{seconds / count * 1e6:.1f} µs and {size / count:.0f} bytes"
            print(f"{count:,} {kind} crossed a border, for {cost} each.")
    if agent_ticks := options.people * options.ticks:
        seconds = sum(report["step_seconds"] for report in reports)
        print(f"A tick took {seconds / agent_ticks * 1e9:.0f} ns for each agent.")


def compare(options: argparse.Namespace, folder: Path) -> None:
    command = [options.program]
    command += [f"--{name}={getattr(options, name)}" for name in ("zones", "people", "ticks", "seed")]
    print(f"Running {options.people:,} people in {options.zones} zones for {options.ticks:,} ticks, in one process.")
    expected = run_in_one_process(command)
    print_costs(expected, options)

    print("\nRunning a process for each zone, with a NATS server on loopback.")
    with contextlib.ExitStack() as stack:
        cluster = Cluster(command, options.zones, folder)
        stack.callback(cluster.stop)
        cluster.start()
        start = time.monotonic()
        if options.crash:
            crash(cluster)
        reports = cluster.finish()
        print(f"That took {time.monotonic() - start:.2f} s.")
    print_zones(reports)
    if [report["state"] for report in reports] != [report["state"] for report in expected]:
        print_zones(expected)
        raise Failure("the zones differ from those of one process, which are in the second table")
    print("Each hash equals that of the same zone in one process.")


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the other processes are ended too
    try:
        with tempfile.TemporaryDirectory(prefix="stance-zones-") as folder:
            compare(options, Path(folder))
    except Failure as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
