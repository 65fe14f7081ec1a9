"""Runs the program named by the STANCE environment variable on worlds that a test writes."""

import csv
import json
import os
import pty
import resource
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

STANCE = os.path.abspath(os.environ["STANCE"])
ROOT = Path(__file__).resolve().parents[2]
SANITIZED = bool(os.environ.get("STANCE_SANITIZED"))
HANG = 300  # Seconds. Only there to end a run that hangs.

LAMP = """
    variable | start
    count    | 0

    state | on   | do                            | to
    Off   | Flip | say "click"                   | On
    On    | Flip |                               | Off
    *     | tick | count += 1                    |
    *     | Add  | count += value; say "{count}" |
"""

ENDLESS = """
    state | to
    Ping  | Pong
    Pong  | Ping
"""


def stance(*arguments, memory=4 << 30, **options):
    def cap_memory():
        if not SANITIZED:  # Sanitizers reserve terabytes of address space.
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": "", **options}
    command = [STANCE, *map(str, arguments)]
    return subprocess.run(command, encoding="utf-8", timeout=HANG, preexec_fn=cap_memory, **options)


def accept_signals():
    """A background job ignores SIGINT, and nohup ignores SIGHUP. A program that they start would do the same."""
    for ignored in signal.SIGINT, signal.SIGHUP:
        signal.signal(ignored, signal.SIG_DFL)


def needs_window_program(program):
    return unittest.skipUnless(program.exists(), f"{program.name} was not built: it needs SDL2, stb and DejaVu fonts")


class Terminal:
    """The program with the given streams on a pseudo-terminal."""

    def __init__(self, *arguments, streams=("stdin", "stdout", "stderr"), **variables):
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        environment.update({"TERM": "xterm", **variables})
        self.screen, device = pty.openpty()
        ends = {name: device if name in streams else subprocess.DEVNULL for name in ("stdin", "stdout", "stderr")}
        self.process = subprocess.Popen([STANCE, *map(str, arguments)], env=environment, **ends)
        os.close(device)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.screen)

    def type(self, text):
        os.write(self.screen, text.encode())

    def read(self, until=None):
        shown = b""
        while until is None or until.encode() not in shown:
            try:
                chunk = os.read(self.screen, 65536)
            except OSError:  # How Linux says that the program has closed its end.
                break
            if not chunk:
                break
            shown += chunk
        return shown.decode(errors="replace").replace("\r\n", "\n")


class Running:
    """The program while it runs, with its standard output and error in one stream."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [STANCE, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            preexec_fn=accept_signals,
        )
        self.watchdog = threading.Timer(HANG, self.process.kill)

    def __enter__(self):
        self.watchdog.start()
        return self

    def __exit__(self, *error):
        self.watchdog.cancel()
        self.process.kill()
        self.process.__exit__(*error)

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def read(self, until):
        shown = ""
        for line in self.process.stdout:
            shown += line
            if until in line:
                return shown
        raise AssertionError(f"it ended before {until!r}:\n{shown}")

    def end(self, by=None):
        """The exit status and the rest of the output, perhaps after a signal."""
        if by:
            self.process.send_signal(by)
        rest = self.process.stdout.read()
        return self.process.wait(), rest


def on_terminal(*arguments, **options):
    with Terminal(*arguments, **options) as terminal:
        return terminal.read()


def parse(jsonl):
    return [json.loads(line) for line in jsonl.splitlines()]


def pick(records, kind, key):
    return [record[key] for record in records if record["type"] == kind]


class Case(unittest.TestCase):
    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def world(self, **sheets):
        """A folder of CSV sheets, each given as rows of cells between bars."""
        folder = self.folder()
        for name, text in sheets.items():
            with open(folder / f"{name}.csv", "w", encoding="utf-8", newline="") as file:
                rows = [[cell.strip(" ") for cell in line.split("|")] for line in text.strip().split("\n")]
                csv.writer(file).writerows(row if any(row) else [] for row in rows)
        return folder

    def output(self, *arguments, **options):
        """Standard output of a run that succeeds with nothing to report."""
        run = stance(*arguments, **options)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout

    def records(self, world, *flags, **options):
        return parse(self.output("run", world, "--format", "jsonl", *flags, **options))
