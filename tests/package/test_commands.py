"""Runs the manual's commands that need the checkout. tests/docs has the others. Run by `./dev test package`."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "docs"))
from pages import PAGES, SOURCE, blocks_of, commands_of, needs_checkout  # noqa: E402

# These take minutes, and their figures mean nothing on a busy machine.
MEASUREMENTS = ("./dev bench", "bench/")
WINDOWS = ("./dev duel", "./dev towers", "./dev town")
TESTED_WITH_LUA = ("./dev love",)  # It runs until its window is closed.


class Commands(unittest.TestCase):
    def test_each_runs_here_or_is_a_step_of_ci(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        steps = [line.strip() for line in (SOURCE / ".ci/run").read_text().splitlines()]
        commands = [line for page in PAGES for block in blocks_of(page) for line in commands_of(block)]
        self.assertIn("./dev run", commands)
        for command in dict.fromkeys(filter(needs_checkout, commands)):
            if f"step {command}" in steps or command.startswith(MEASUREMENTS + TESTED_WITH_LUA):
                continue
            with self.subTest(command):
                line = command.replace("~", home) + (" --ticks 30" if command.startswith(WINDOWS) else "")
                done = subprocess.run(line, shell=True, cwd=SOURCE, env=environment, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
