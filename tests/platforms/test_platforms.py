"""Holds other compilers, flags and processors to hashes.txt. Run by `./dev test platforms`.

After a change that is meant to alter results, run `build/release/bin/stance_hashes --write`.
"""

import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build"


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
