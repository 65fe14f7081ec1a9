"""Starts, watches and kills a NATS server on loopback, and a process for each zone."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

Line = dict[str, Any]


class Failure(Exception):
    """A process has not done what it should."""


def run_in_one_process(command: list[str]) -> list[Line]:
    """Returns the report of each zone."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise Failure(done.stderr.strip().removeprefix("error: "))
    return [json.loads(line) for line in done.stdout.splitlines()]


class Process:
    """A process whose output goes to a file, so that it never waits for a reader."""

    def __init__(self, name: str, command: list[str], log: Path) -> None:
        self.name = name
        self.log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def find(self, pattern: str) -> list[str]:
        return re.findall(pattern, self.log.read_text(encoding="utf-8"), re.MULTILINE)

    def has_ended(self, within_seconds: float = 0.01) -> bool:
        try:
            self.process.wait(within_seconds)
        except subprocess.TimeoutExpired:
            return False
        return True

    def wait_for(self, pattern: str, count: int = 1) -> str:
        """Waits for so many matches in the output, and returns the last."""
        while True:
            has_ended = self.has_ended()
            if len(found := self.find(pattern)) >= count:
                return found[-1]
            if has_ended:
                raise self.failure()

    def failure(self) -> Failure:
        return Failure(f"{self.name} has ended too early. Its last line was: {''.join(self.find('^.+$')[-1:])}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Cluster:
    """`folder` gets the server's store, the saves and the logs. `command` runs stance-zones with the town's options."""

    def __init__(self, command: list[str], zones: int, folder: Path) -> None:
        self.command = command
        self.zone_count = zones
        self.folder = folder
        self.url = ""
        self.server: Process | None = None
        self.zones: dict[int, Process] = {}

    def start(self) -> None:
        """Starts the server and all zones. Each goes on from what it has stored."""
        # Debian puts the server into /usr/sbin, which is not on every user's PATH.
        program = shutil.which("nats-server", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
        if program is None:
            raise Failure("nats-server is not installed")
        config = self.folder / "server.conf"
        config.write_text("max_payload: 8MB\n")
        options = ["--config", str(config), "--addr", "127.0.0.1", "--port", "-1", "--jetstream"]
        self.server = Process("the server", [program, *options, "--store_dir", str(self.folder)],
                              self.folder / "server.log")
        self.server.wait_for("Server is ready")
        self.url = "nats://" + self.server.wait_for(r"Listening for client connections on (\S+)")
        run_in_one_process([*self.command, "--server", self.url])
        for zone in range(self.zone_count):
            self.start_zone(zone)

    def start_zone(self, zone: int) -> None:
        options = ["--server", self.url, "--zone", str(zone), "--save", str(self.folder / f"zone{zone}.save")]
        self.zones[zone] = Process(f"zone {zone}", [*self.command, *options], self.folder / f"zone{zone}.log")

    def first_tick(self, zone: int) -> int:
        """The tick from which the zone's present process has started."""
        return int(self.zones[zone].wait_for(r'"started":(\d+)'))

    def wait_for_saves(self, zone: int, count: int) -> None:
        self.zones[zone].wait_for(r'"saved":(\d+)', count)

    def kill_server(self) -> None:
        """The zones notice, and end."""
        if self.server is not None:
            self.server.kill()
        for zone in self.zones.values():
            zone.process.wait()

    def finish(self) -> list[Line]:
        """Waits for the last tick, and returns the report of each zone."""
        while not all([zone.has_ended() for zone in self.zones.values()]):
            for zone in self.zones.values():
                if zone.process.returncode:
                    raise zone.failure()
        return [json.loads(zone.wait_for(r'^\{.*"state".*$')) for zone in self.zones.values()]

    def stop(self) -> None:
        for process in [*self.zones.values(), self.server]:
            if process is not None:
                process.kill()
