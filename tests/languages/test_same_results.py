"""Holds each language's runner to the hashes and the saves of the `stance` program. Run by `./dev test languages`.

STANCE_RUNNERS names a folder with a file for each runner, which has the words of its command, one on each line.
"""

import os
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ["STANCE_PROGRAMS"])
STANCE = [PROGRAMS / "stance", "run", "--format", "none", "--hash"]
RUNNERS = {file.name: file.read_text().splitlines() for file in sorted(Path(os.environ["STANCE_RUNNERS"]).iterdir())}
EXAMPLES = ["westworld", "hero", "duel/sheets", "towers/sheets", "town/sheets"]


def run(command, *words):
    return subprocess.run([*command, *map(str, words)], capture_output=True, text=True)


def last_line(done):
    return done.returncode, done.stdout.splitlines()[-1:]


class SameResults(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" ü")))

    def compare(self, world, ticks, rate, seed):
        """Each runner goes on from the save of another, so every save is opened in a second language."""
        def start(name, command):
            save = world.with_name(f"{world.name}.{name}.save")
            done = run(command, world, "--ticks", ticks, "--rate", rate, "--seed", seed, "--save", save)
            self.assertTrue(save.exists(), f"{name}: {done.stderr}")
            return last_line(done), save

        first, first_save = start("stance", STANCE)
        whole = run(STANCE, world, "--ticks", 2 * ticks, "--rate", rate, "--seed", seed)
        self.assertRegex(first[1][0], "^[0-9a-f]{16}$")
        self.assertNotEqual(first[1], last_line(whole)[1])
        before = first_save
        for name, command in RUNNERS.items():
            result, save = start(name, command)
            self.assertEqual(result, first, f"{name} on {world.name}")
            self.assertEqual(save.read_bytes(), first_save.read_bytes(), f"{name} on {world.name}")
            resumed = run(command, world, "--ticks", ticks, "--rate", rate, "--restore", before)
            self.assertEqual(last_line(resumed)[1], last_line(whole)[1], f"{name} on {world.name}: {resumed.stderr}")
            before = save

    def test_every_language_is_compared(self):
        self.assertLessEqual({"c", "csharp", "js", "lua5.4", "luajit"}, set(RUNNERS))

    def test_the_examples(self):
        for index, example in enumerate(EXAMPLES):
            with self.subTest(example):
                world = self.home / example.split("/")[0]
                subprocess.run([STANCE[0], "convert", SOURCE / "examples" / example, world], check=True,
                               capture_output=True)
                self.compare(world, 20 if "town" in example else 300, [1.25, 60][index > 0], 2**64 - 1 - index)

    def test_random_worlds(self):
        count = int(os.environ.get("STANCE_SEEDS", 24))
        subprocess.run([PROGRAMS / "stance_random_worlds", self.home, str(count)], check=True)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda seed: self.compare(self.home / str(seed), 25, 10, seed << 33), range(count)))

    def test_failures_end_alike(self):
        stopped, refused = self.home / "stopped", self.home / "refused"
        for folder, rows in (stopped, "A,tick,B\nB,,C\nC,,B\n"), (refused, "A,tick,Nowhere\n"):
            folder.mkdir()
            (folder / "guard.csv").write_text(f"state,on,to\n{rows}")
        self.assertEqual(run(STANCE, stopped).returncode, 1)
        for name, command in RUNNERS.items():
            with self.subTest(name):
                self.assertEqual(last_line(run(command, stopped)), last_line(run(STANCE, stopped)))
                done = run(command, refused)
                self.assertEqual(last_line(done), (1, []))
                self.assertIn("guard.csv:C2", done.stderr)
                self.assertEqual(run(command, stopped, "--ticks", "soon").returncode, 2)
