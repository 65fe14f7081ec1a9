"""A misuse of the API gives one short compiler error, in Stance's own words."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
SETTING = """
#include <stance/stance.hpp>
#include <string>
using namespace stance;
struct Cat { int lives = 9; std::string name; };
struct Dog {};
struct Bark : State<Dog> {};
struct Purr : State<Cat> { void enter(Context&) {} };
inline Cat cat;
inline Dog dog;
inline Machine<Cat> machine;
inline World world;
"""
MISUSES = {
    'Builder<Cat>{"c"}.state<Bark>("A")': "written for another owner",
    'Builder<Cat>{"c"}.state<Dog>("A")': "derives publicly from stance::State",
    'Builder<Cat>{"c"}.state<Purr>("A")': "would never run",
    'Builder<>{"c"}.state<Bark>("A")': "give the Builder an owner",
    'Builder<Cat>{"c"}.state("A", {.enter = [](Dog&) {}})': "first takes Context<Owner>& or Owner&",
    'Builder<Cat>{"c"}.rule({.when = [](Cat&) {}})': "returns a bool",
    'Builder<Cat>{"c"}.bind("name", &Cat::name)': "cannot hold text",
    'Builder<Dog>{"d"}.bind("lives", &Cat::lives)': "a function of the owner",
    'Builder<Cat>{"c"}.call("hiss", [](auto&) {})': "not auto",
    'Builder<Cat>{"c"}.function("far", [](int n) { return n; })': "first takes Context<Owner>& or Owner&",
    'Builder<>{"c"}.function("far", [](float n) { return n; })': "takes (AgentId, arguments...)",
    'Builder<Cat>{"c"}.function("far", [](Cat&) {})': "returns a number",
    'machine.start(dog, *Builder<Cat>{"c"}.build())': "of the machine's class and of the chart's",
    'machine.send(cat, "Hit", {12})': "name the clause",
    'machine.send(cat, "Hit", {.with = "hard"})': "cannot borrow text",
    'world.get<std::string>({}, "mood")': "get reads an int",
    'world.columns("c").read<double>("x")': "a column holds",
}


class Misuse(unittest.TestCase):
    def test_each_gives_one_error_that_says_what_to_do(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        compiler = ["g++", "-std=c++20", f"-I{INCLUDE}", "-fdiagnostics-plain-output"]
        (folder / "setting.hpp").write_text(SETTING)
        subprocess.run([*compiler, "setting.hpp"], cwd=folder, check=True)
        for misuse, advice in MISUSES.items():
            with self.subTest(misuse):
                (folder / "game.cpp").write_text(f'#include "setting.hpp"\nvoid play() {{ {misuse}; }}\n')
                command = [*compiler, "-fsyntax-only", "game.cpp"]
                done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
                errors = re.findall(r"error: (.*)", done.stderr)
                self.assertEqual(len(errors), 1, done.stderr)
                self.assertIn(advice, errors[0])
                self.assertLessEqual(len(done.stderr.splitlines()), 12, done.stderr)
