"""Runs the command lines that a release promises, and checks that they use every subcommand and flag."""

import contextlib
import os
import re
import shlex
import shutil
import signal
from unittest import mock

from support import ROOT, Case, Running, stance

RELEASE = ROOT / "tests/release"
LINES = [shlex.split(line)[1:] for line in (RELEASE / "command_line.txt").read_text().splitlines()
         if line.startswith("stance ")]


def flags_in(help_text):
    """Both spellings of a flag that has two, as in `-o,--output`."""
    return {flag for names in re.findall(r"^  (-\S+)", help_text, re.M) for flag in names.split(",")}


class Release(Case):
    def test_every_line_succeeds(self):
        folder = self.folder()
        shutil.copytree(RELEASE / "sheets", folder / "sheets")
        shutil.copy(ROOT / "tests/data/version-2/trace.json", folder)
        self.enterContext(contextlib.chdir(folder))
        self.enterContext(mock.patch.dict(os.environ, STANCE_STUDIO=str(RELEASE / "page"), XDG_CACHE_HOME=str(folder)))
        for words in LINES:
            with self.subTest(shlex.join(words)):
                if words[-1] == "&":
                    with Running(*words[:-1]) as server:
                        server.read(until="http://")
                        status, output = server.end(by=signal.SIGINT)
                else:
                    run = stance(*words)
                    status, output = run.returncode, run.stdout + run.stderr
                self.assertEqual(status, 0, output)

    def test_the_lines_use_every_subcommand_and_flag(self):
        usage = self.output("--help")
        public = flags_in(usage)
        for command in re.findall(r"^  (\w+)", usage.split("Subcommands:")[1].split("\n\n")[0], re.M):
            text = self.output(command, "--help")
            self.assertEqual(self.output(command, "-h"), text)
            public |= {command, *(f"{command} {flag}" for flag in flags_in(text) - {"-h", "--help"})}
        self.assertLessEqual({"--version", "new", "run --ticks", "view -o", "view --output"}, public)
        used = {words[0] for words in LINES} | {f"{words[0]} {word}" for words in LINES for word in words}
        self.assertEqual(sorted(public - used), [])

    def test_the_lines_use_every_flag_that_the_help_hides(self):
        code = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "apps/cli").rglob("*.[ch]pp"))
        hidden = set(re.findall(r'"(--[\w-]+)"[^;]*->group\(""\)', code))
        self.assertIn("--load", hidden)
        self.assertEqual(sorted(hidden - {word for words in LINES for word in words}), [])
