"""Follows the README, the tutorial and the kit's page as a reader would, against an installed Stance.

A fenced block whose language is followed by a name is saved as that file. In a `console` block, each `$ ` line is run
and must print the lines below it; `./guard` is first built from `guard.cpp`. Each sheet must pass
`stance check --strict`.
"""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(page LANGUAGES CXX)
find_package(stance REQUIRED COMPONENTS files kit)
add_executable({name} {name}.cpp)
target_link_libraries({name} PRIVATE stance::files stance::kit)
"""
CHECK_GUARD = """
#include "chart.hpp"
int main() { std::cout << to_string(stance::check(guard_chart()).diagnostics()); }
"""


class Pages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.cmake = os.environ["STANCE_CMAKE"]
        self.output(self.cmake, "--install", os.environ["STANCE_BUILD"], "--prefix", "installed")

    def output(self, *command):
        done = subprocess.run(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}")
        return done.stdout

    def build(self, name):
        (self.folder / "CMakeLists.txt").write_text(PROJECT.format(name=name))
        self.output(self.cmake, "-B", "build", f"-DCMAKE_PREFIX_PATH={self.folder / 'installed'}")
        self.output(self.cmake, "--build", "build")
        return self.folder / "build" / name

    def follow(self, page, has_cpp=True, unchecked=()):
        built = set()
        for language, name, text in BLOCK.findall((SOURCE / page).read_text(encoding="utf-8")):
            if name:
                (self.folder / name).write_text(text, encoding="utf-8")
                if name.endswith((".csv", ".scxml")) and name not in unchecked:
                    self.output(os.environ["STANCE"], "check", "--strict", name)
            elif language == "console":
                for command, expected in COMMAND.findall(text):
                    program, *arguments = shlex.split(command)
                    path = os.environ["STANCE"] if program == "stance" else self.build(Path(program).name)
                    built.add(Path(path).name)
                    self.assertEqual(self.output(path, *arguments), expected, command)
            else:
                self.assertNotIn(language, ("cpp", "csv"), f"this block has no file name, so it is not run:\n{text}")
        self.assertTrue(built - {"stance"} if has_cpp else built, "the page runs nothing")
        self.assertLessEqual({file.stem for file in self.folder.glob("*.cpp")}, built, "a program is never run")

    def test_readme_prints_what_it_shows(self):
        self.follow("README.md")

    def test_tutorial_prints_what_it_shows(self):
        self.follow("docs/tutorial.md", unchecked={"guard.csv"})  # It is whole only with its classes.
        (self.folder / "sound.cpp").write_text(CHECK_GUARD)
        self.assertEqual(self.output(self.build("sound")), "")

    def test_checking_page_prints_what_it_shows(self):
        self.follow("docs/checking.md", unchecked={"knight.csv"})

    def test_kit_page_prints_what_it_shows(self):
        self.follow("docs/kit.md")

    def test_saving_page_prints_what_it_shows(self):
        self.follow("docs/saving.md")

    def test_guide_for_designers_prints_what_it_shows(self):
        self.follow("docs/designers.md", has_cpp=False)

    def test_scxml_page_prints_what_it_shows(self):
        self.follow("docs/scxml.md")

    def test_inspecting_page_prints_what_it_shows(self):
        self.follow("docs/inspecting.md")
