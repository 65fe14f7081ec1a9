"""Tests the C# runner, and holds the packaged Windows library to its results. dev.sh runs this."""

import os
import re
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from test_packages import NUGET, SOURCE

RUNNER = ("dotnet", SOURCE / "build/csharp/bin/Runner/release/Runner.dll")
HERO = SOURCE / "examples/hero"
# The crowd reaches the vector kernels, which MinGW's GCC could give a misaligned stack.
WORLDS = ("examples/westworld", "examples/hero", "bench/workloads/walkers")


def run(*command, **options):
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", **options)


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *command, **options):
        done = run(*command, cwd=self.folder, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def hash_of(self, *command, **options):
        line = self.output(*command, **options).splitlines()[-1]
        self.assertRegex(line, r"^[0-9a-f]{16}$")
        return line


class Runner(Case):
    def test_a_save_continues_the_run(self):
        self.output(*RUNNER, HERO, "--ticks", "25", "--save", "half.save")
        self.assertEqual(self.hash_of(*RUNNER, HERO, "--ticks", "35", "--restore", "half.save"),
                         self.hash_of(*RUNNER, HERO))

    def test_wrong_usage_exits_with_2(self):
        for words in ([], [HERO, HERO], [HERO, "--ticks"], [HERO, "--ticks", "-1"], [HERO, "--rate", "0"],
                      [HERO, "--seed", str(2**64)], [HERO, "--fast", "1"]):
            self.assertEqual(run(*RUNNER, *words).returncode, 2, words)

    def test_refused_sheets_exit_with_1(self):
        (self.folder / "a.csv").write_text("state,on,do\nA,tick,golf += 1\n")
        done = run(*RUNNER, self.folder)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("a.csv:C2: error:", done.stderr)

    def test_a_stopped_agent_exits_with_1_after_the_hash(self):
        (self.folder / "a.csv").write_text("state,on,to\nA,tick,B\nB,,C\nC,,B\n")
        done = run(*RUNNER, self.folder)
        self.assertEqual((done.returncode, done.stderr.count("error:")), (1, 1))
        self.assertRegex(done.stdout, r"^[0-9a-f]{16}\n$")


class WindowsLibrary(Case):
    def setUp(self):
        super().setUp()
        with zipfile.ZipFile(NUGET) as package:
            (self.folder / "stance.dll").write_bytes(package.read("runtimes/win-x64/native/stance.dll"))

    def start_wine(self):
        """Wine gets a prefix of its own, opens no window, and neither fetches Mono and Gecko nor adds to menus."""
        environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        environment.update(WINEPREFIX=str(self.folder / "wine"), WINEDEBUG="-all",
                           WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
        (self.folder / "wine").mkdir()
        # Started here, Wine's services do not hold a test's output open.
        quiet = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.addCleanup(subprocess.run, ["wineserver", "--wait"], **quiet)
        self.addCleanup(subprocess.run, ["wineserver", "--kill"], **quiet)
        subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
        subprocess.run(["wine", "wineboot", "--init"], check=True, **quiet)
        return environment

    def test_it_exports_the_c_api_and_needs_only_windows(self):
        headers = self.output("x86_64-w64-mingw32-objdump", "--private-headers", "stance.dll")
        exports = headers.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
        declared = re.findall(r"^STANCE_API .*?(stance_\w+)\(", (SOURCE / "include/stance/stance.h").read_text(), re.M)
        self.assertEqual(sorted(set(re.findall(r"\].* (\S+)$", exports, re.MULTILINE)) ^ set(declared))[:10], [])
        self.assertEqual(set(re.findall(r"dll name: (\S+)", headers.lower())), {"kernel32.dll", "msvcrt.dll"})

    def test_it_gives_the_hashes_of_linux(self):
        self.output("x86_64-w64-mingw32-gcc-posix", "-std=c99", "-static", f"-I{SOURCE}/include",
                    SOURCE / "examples/c/runner.c", "stance.dll", "-o", "runner.exe")
        wine = self.start_wine()
        for world in WORLDS:
            with self.subTest(world):
                words = (SOURCE / world, "--ticks", "200", "--seed", str(2**64 - 1))
                self.assertEqual(self.hash_of("wine", "runner.exe", *words, env=wine), self.hash_of(*RUNNER, *words))
