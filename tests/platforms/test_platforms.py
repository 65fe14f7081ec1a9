"""Holds other compilers, flags and processors to hashes.txt. Run by `./dev test platforms`.

After a change that is meant to alter results, run `build/release/bin/stance_hashes --write`.
"""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"
INCLUDE = HERE.parents[1] / "include"
UNOPTIMISED = [BUILD / "threads/src" / name for name in ("libstance_kit.a", "libstance_core.a")]


def cross(system, processor, compiler):
    return (f"-DCMAKE_SYSTEM_NAME={system}", f"-DCMAKE_SYSTEM_PROCESSOR={processor}",
            f"-DCMAKE_CXX_COMPILER={compiler}", "-DCMAKE_EXE_LINKER_FLAGS=-static")


def parse(text):
    return {name: value for value, name in map(str.split, text.splitlines())}


class Platforms(unittest.TestCase):
    def cmake(self, *arguments):
        done = subprocess.run(["cmake", *arguments], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{arguments}\n{done.stdout}{done.stderr}")

    def game(self, name, flags, *options):
        """Builds the program as a game that has these flags would, and returns it."""
        folder = BUILD / "platforms" / name
        self.cmake("-S", HERE, "-B", folder, "-G", "Ninja", f"-DCMAKE_CXX_FLAGS={flags}",
                   "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", *options)
        self.cmake("--build", folder)
        (program,) = folder.glob("stance_hashes*")
        return program

    def check(self, *command):
        done = subprocess.run(command, capture_output=True, text=True)
        self.assertEqual(parse(done.stdout), parse((HERE / "hashes.txt").read_text()), done.stderr)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_gcc_unoptimised(self):
        self.check(BUILD / "threads/bin/stance_hashes")

    def test_gcc_optimised(self):
        self.check(BUILD / "release/bin/stance_hashes")

    # With -march=native a compiler may fuse a multiplication and an addition, as it always may on arm64.
    def test_clang_game_with_fast_math(self):
        self.check(self.game("clang", "-O2 -march=native -ffast-math", "-DCMAKE_CXX_COMPILER=clang++"))

    def test_arm64_game_with_fast_math(self):
        options = cross("Linux", "aarch64", "aarch64-linux-gnu-g++")
        self.check("qemu-aarch64", self.game("arm64", "-O2 -ffast-math", *options))


class Games(unittest.TestCase):
    """Links the unoptimised engine with code that was built in other ways."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def compile(self, compiler, *arguments):
        self.output(compiler, "-std=c++20", f"-I{INCLUDE}", *arguments)

    def link(self, *arguments):
        self.compile("g++", *arguments, *UNOPTIMISED, "-fsanitize=thread", "-o", "game")

    def test_types_cross_from_a_library_that_clang_built_with_hidden_symbols(self):
        self.compile("clang++", "-shared", "-fPIC", "-fvisibility=hidden", HERE / "plugin.cpp", "-o", "plugin.so")
        self.link(HERE / "plugin_host.cpp", self.folder / "plugin.so")
        self.output(self.folder / "game")

    def test_the_game_has_its_own_fast_copies_of_inline_functions(self):
        (self.folder / "fast.cpp").write_text("""
            #include <cmath>
            bool is_odd(float a, double b) {
              return std::isnan(a) || std::isnan(b) || !std::isfinite(a) || !std::isfinite(b);
            }""")
        self.compile("g++", "-ffast-math", "-c", "fast.cpp")
        scenes = [HERE / name for name in ("charts.cpp", "kit.cpp", "main.cpp")]
        self.link("fast.o", *scenes, f'-DPLATFORMS_DIR="{HERE}"')
        self.assertEqual(parse(self.output(self.folder / "game")), parse((HERE / "hashes.txt").read_text()))

    def test_the_engine_calls_no_inline_function_of_floats_that_a_game_could_replace(self):
        weak = re.findall(r" W (.*)", self.output("nm", "--demangle", *UNOPTIMISED))
        self.assertTrue(weak)
        function_of_floats = re.compile(r"std::(?!(move|forward|bit_cast|construct_at|destroy_at|exchange|get|get_if|"
                                        r"swap|_\w+)\b)\w+(<(float|double)>)?\((float|double)\b")
        self.assertEqual(sorted(set(filter(function_of_floats.search, weak))), [])

    def test_the_headers_follow_xlib_or_come_before_it(self):
        headers = sorted(f'#include "{file}"\n' for file in INCLUDE.rglob("*.hpp"))
        use = """
            #include <X11/Xutil.h>
            Status draw(Display* display, stance::World& world) {
              return world.status({1}) == stance::Status::running ? XIconifyWindow(display, 0, 0) : False;
            }"""
        for first in (0, [line.endswith('/record.hpp"\n') for line in headers].index(True) + 1):
            text = "".join([*headers[:first], "#include <X11/Xlib.h>\n", *headers[first:]])
            (self.folder / "game.cpp").write_text(text + use)
            self.compile("g++", "-fsyntax-only", "game.cpp")
