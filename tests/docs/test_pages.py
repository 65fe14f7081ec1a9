"""Follows every page of the manual as a reader would, against an installed Stance.

| a block in | is |
| any language, with a file's name | saved. A sheet must pass `stance check --strict`, alone or with its folder. |
| console | run line by line, and must print what it shows, up to any `...`. `./guard` is built from `guard.cpp`. |
| sh | run line by line. tests/package/test_commands.py has the lines that need the checkout. |
| cmake | configured in a game's project. |
| text | a diagram or a layout. |
| csharp, lua, js | run by the tests of that language's package, unless the page says that it is not. |
"""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import PAGES, SOURCE, blocks_of, commands_of, needs_checkout, prose_of

SHOWN = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(page LANGUAGES C CXX)
add_executable(game {source})
"""
LINKS = """
find_package(stance REQUIRED COMPONENTS c debug files kit)
find_package(TBB REQUIRED)
target_link_libraries(game PRIVATE stance::c stance::debug stance::files stance::kit TBB::tbb)
"""
LANGUAGES = {"csharp": ["csharp"], "lua": ["lua"], "javascript": ["js", "html"]}
# The first is there for its mistakes, and the others are whole only with their C++.
UNCHECKED = {("checking", "knight.csv"), ("tutorial", "guard.csv"), ("variants", "soldier.csv")}
CHECK_GUARD = """
#include "chart.hpp"
int main() { std::cout << to_string(stance::check(guard_chart()).diagnostics()); }
"""


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.cmake, build = os.environ["STANCE_CMAKE"], os.environ["STANCE_BUILD"]
        prefix = cls.home / "installed"
        subprocess.run([cls.cmake, "--install", build, "--prefix", prefix], check=True, capture_output=True)
        path = os.pathsep.join([f"{prefix}/bin", f"{build}/bin", os.environ["PATH"]])
        cls.environment = {**os.environ, "PATH": path, "CMAKE_PREFIX_PATH": str(prefix)}

    def output(self, *command, ends=True):
        """One that keeps pace with the clock is interrupted."""
        limit = () if ends else ("timeout", "2")
        done = subprocess.run([*limit, *command], cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertIn(done.returncode, [0] if ends else [0, 124], f"{command}\n{done.stdout}")
        return done.stdout

    def shell(self, line):
        return self.output("bash", "-o", "pipefail", "-c", line, ends="--realtime" not in line)

    def configure(self, project, source, lines, *options):
        project.mkdir(exist_ok=True)
        (project / "CMakeLists.txt").write_text(PROJECT.format(source=source) + lines)
        self.output(self.cmake, "-S", project, "-B", project / "build", *options)

    def build(self, name):
        project = self.home / "project"
        self.configure(project, next(self.folder.glob(f"{name}.cpp"), self.folder / f"{name}.c"), LINKS)
        self.output(self.cmake, "--build", project / "build")
        shutil.move(project / "build/game", self.folder / name)

    def try_cmake(self, lines):
        project = Path(tempfile.mkdtemp(dir=self.home))
        (project / "stance").symlink_to(SOURCE)
        (project / "game.cpp").write_text("int main() {}")
        self.configure(project, "game.cpp", lines, "-DSTANCE_URL=unused", f"-DFETCHCONTENT_SOURCE_DIR_STANCE={SOURCE}")

    def try_console(self, text):
        self.assertRegex(text, r"^\$ ")
        for command, shown in SHOWN.findall(text):
            if command.startswith("./"):
                self.build(command.split()[0].removeprefix("./"))
            printed, start = self.shell(command), shown.removesuffix("...\n")
            self.assertEqual(printed if start == shown else printed[: len(start)], start, command)

    def follow(self, page):
        self.folder = Path(tempfile.mkdtemp(dir=self.home))
        shutil.copytree(SOURCE / "examples", self.folder / "examples")
        folders = set()
        for block in blocks_of(page):
            if block.name:
                (self.folder / block.name).parent.mkdir(exist_ok=True)
                (self.folder / block.name).write_text(block.text, encoding="utf-8")
                if "/" in block.name:
                    folders.add(block.name.split("/")[0])
                elif block.name.endswith((".csv", ".scxml")) and (page.stem, block.name) not in UNCHECKED:
                    self.shell(f"stance check --strict {block.name}")
            elif block.language == "console":
                self.try_console(block.text)
            elif block.language == "cmake":
                self.try_cmake(block.text)
            else:
                self.assertIn(block.language, ("sh", "text", *LANGUAGES.get(page.stem, ())),
                              f"nothing runs this block:\n{block.text}")
            for command in commands_of(block):
                if not needs_checkout(command):
                    self.shell(command)
        for folder in folders:
            self.shell(f"stance check --strict {folder}")
        for source in [*self.folder.glob("*.cpp"), *self.folder.glob("*.c")]:
            self.assertTrue(source.with_suffix("").exists(), f"{source.name} is never run")
        if page.stem == "tutorial":
            (self.folder / "sound.cpp").write_text(CHECK_GUARD)
            self.try_console("$ ./sound\n")

    def test_every_page_does_what_it_shows(self):
        for page in PAGES:
            if page.stem == "ecs":
                continue  # It needs EnTT, so tests/package follows it.
            with self.subTest(str(page)):
                self.assertNotRegex(prose_of(page), r"\n\n {4}\S", "an indented block is not run; fence it")
                self.follow(page)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
                with self.subTest(f"{page}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))

    def test_readme_lists_every_page(self):
        for page in SOURCE.glob("docs/*.md"):
            self.assertIn(f"(docs/{page.name})", prose_of(PAGES[0]))
