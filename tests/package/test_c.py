"""Checks the C API from outside: its exports, and projects that link it. Run by `./dev test package`."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = SOURCE / "build/release"
DECLARATION = re.compile(r"^STANCE_API .*?(stance_\w+)\(", re.M)
PORTABLE, DEBUG = (set(DECLARATION.findall((SOURCE / f"include/stance/{name}.h").read_text()))
                   for name in ("stance", "debug"))
FUNCTIONS = PORTABLE | DEBUG
PROJECT = """
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES {languages})
find_package(stance REQUIRED COMPONENTS {library})
add_executable(game {source})
set_target_properties(game PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(game PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(game PRIVATE stance::{library})
"""


def output(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout


class CApi(unittest.TestCase):
    def test_a_shared_library_exports_the_headers_functions_and_nothing_else(self):
        output("cmake", "--build", BUILD, "--target", "stance_c_portable_shared")
        self.assertIn("stance_world_step", FUNCTIONS)
        for library, functions in ("src/libstance.so", FUNCTIONS), ("portable/libstance.so", PORTABLE):
            symbols = output("nm", "--dynamic", "--defined-only", BUILD / library)
            self.assertEqual({line.split()[-1] for line in symbols.splitlines()}, functions)
        needed = re.findall(r"NEEDED +(\w+)", output("objdump", "--private-headers", BUILD / "portable/libstance.so"))
        self.assertLessEqual(set(needed), {"libc", "libm", "ld"})

    def test_the_tests_in_c_call_every_function(self):
        text = "".join(file.read_text() for file in
                       [*SOURCE.glob("tests/c/*_test.c"), *SOURCE.glob("tests/studio/*.cpp")])
        helpers = (SOURCE / "tests/c/main.c").read_text()
        self.assertEqual(FUNCTIONS - set(re.findall(r"stance_\w+", text + helpers)), set())

    def test_an_outside_project_links_each_library_and_reads_a_workbook(self):
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        output("cmake", "--install", BUILD, "--prefix", home / "installed")
        world = SOURCE / "examples/westworld.xlsx"
        for library, languages in ("c", "C CXX"), ("c_shared", "C"):
            with self.subTest(library):
                project = home / library
                project.mkdir()
                (project / "CMakeLists.txt").write_text(
                    PROJECT.format(languages=languages, library=library, source=SOURCE / "examples/c/runner.c"))
                output("cmake", "-S", project, "-B", project / "build", f"-DCMAKE_PREFIX_PATH={home}/installed")
                output("cmake", "--build", project / "build")
                self.assertEqual(output(project / "build/game", world),
                                 output(BUILD / "bin/stance", "run", world, "--format", "none", "--hash"))
