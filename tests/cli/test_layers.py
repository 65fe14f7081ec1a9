"""Holds every #include to the table of folders in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
LAYER = re.compile(r"^\| `(\S+/|\S+\.cpp)` \|.*\|(.*)\|$", re.M)  # A row is about a folder or one file.
MAY_INCLUDE = {folder: re.findall(r"`(.*?)`", allowed) for folder, allowed in LAYER.findall(PAGE)}
INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.*?)[>"]', re.M)
SEARCHED = ("include", "src", "apps/cli", "apps", "examples", "examples/duel")
GENERATED = {
    "page_bytes.inc": "apps/inspector/page_bytes.inc",
    "sweep_bytes.inc": "apps/inspector/sweep_bytes.inc",
    "compiled_header.inc": "apps/cli/compiled_header.inc",
}
EMBEDDED = re.compile(r"(include/|src/)(?!import/files/|stance/(files|debug)\.hpp|capi/disk\.cpp|studio/)")
STANDARD = re.compile(r"(?!(filesystem|fstream|future|iostream|thread)$)\w+|\w+intrin\.h|wasm_simd128\.h")


def sources():
    for top in ("include", "src", "apps", "examples"):
        for path in sorted((ROOT / top).rglob("*.[ch]pp")):
            if "node_modules" not in path.parts:
                yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def find(file, name):
    """The project's own header of this name, or None."""
    for folder in (Path(file).parent, *SEARCHED):
        if (ROOT / folder / name).is_file():
            return (ROOT / folder / name).resolve().relative_to(ROOT).as_posix()
    return None


def is_allowed(file, bracket, name):
    header = GENERATED.get(name) or find(file, name)
    if (file, name) == ("src/base/memory.cpp", "sys/mman.h"):  # It is included only on Linux.
        return True
    if header is None:
        return bracket == "<" and bool(STANDARD.fullmatch(name) or not EMBEDDED.match(file))
    if header == "include/stance/files.hpp" and EMBEDDED.match(file):
        return False
    if header.startswith("include/stance/detail/"):
        return file.startswith(("include/", "src/"))
    rows = [[folder, *allowed] for folder, allowed in MAY_INCLUDE.items() if file.startswith(folder)]
    return any(header.startswith(("include/stance/", *row)) for row in rows)


def breaches(file, text):
    return [f"{file}: {name}" for bracket, name in INCLUDE.findall(text) if not is_allowed(file, bracket, name)]


class Layers(unittest.TestCase):
    def test_includes_point_one_way(self):
        self.assertEqual([breach for file, text in sources() for breach in breaches(file, text)], [])

    def test_every_source_has_a_row(self):
        self.assertEqual([file for file, _ in sources() if not file.startswith(tuple(MAY_INCLUDE))], [])

    def test_a_folder_includes_only_those_above_it(self):
        above = []
        for folder, allowed in MAY_INCLUDE.items():
            self.assertEqual([path for path in allowed if not path.startswith(tuple(above))], [], folder)
            above.append(folder)

    def test_nothing_is_allowed_that_is_not_used(self):
        used = [(file, find(file, name) or "") for file, text in sources() for _, name in INCLUDE.findall(text)]
        for folder, allowed in MAY_INCLUDE.items():
            for path in allowed:
                self.assertTrue(any(f.startswith(folder) and h.startswith(path) for f, h in used), (folder, path))

    def test_breaches_are_found(self):
        for file, name in (
            ("src/ir/x.cpp", '"runtime/interpreter.hpp"'),
            ("src/ir/x.cpp", '"../runtime/interpreter.hpp"'),
            ("src/ir/x.cpp", '"nowhere.hpp"'),
            ("src/runtime/x.cpp", "<world/world_runtime.hpp>"),
            ("src/runtime/x.cpp", '"syntax/tree.hpp"'),
            ("src/world/x.cpp", '"stance/files.hpp"'),
            ("src/world/x.cpp", "<thread>"),
            ("src/world/x.cpp", "<sys/mman.h>"),
            ("src/import/tables/x.cpp", "<pugixml.hpp>"),
            ("src/import/files/x.cpp", '"runtime/interpreter.hpp"'),
            ("src/kit/x.cpp", '"runtime/observers.hpp"'),
            ("src/new/x.cpp", '"base/text.hpp"'),
            ("include/stance/x.hpp", '"base/text.hpp"'),
            ("apps/cli/x.cpp", '"world/world_runtime.hpp"'),
            ("apps/cli/x.cpp", '"ir/program.hpp"'),
            ("examples/town/x.cpp", "<stance/detail/hash.hpp>"),
        ):
            self.assertEqual(len(breaches(file, f"#include {name}\n")), 1, (file, name))

    def test_no_back_end_names_a_trigger_a_kind_of_target_or_scxml(self):
        front_end = re.compile(r"trigger|syntax::|scxml|statechart|is_previous|lowest_domain|\.fallback\b", re.I)
        naming = {file.split("/")[1] for file, text in sources() if file.startswith("src/") and front_end.search(text)}
        self.assertIn("compiler", naming)
        self.assertEqual(naming & {"runtime", "backends", "world", "persist"}, set())

    def test_the_page_names_files_and_code_that_exist(self):
        tests = (ROOT / "tests/support/random_world.cpp").read_text(encoding="utf-8")
        words = set(re.findall(r"\w+", tests + "".join(text for _, text in sources())))
        for name in re.findall(r"`([\w/.:-]+)`", re.sub(r"```.*?```", "", PAGE, flags=re.S)):
            if "/" in name:
                self.assertTrue(any((ROOT / top / name).exists() for top in (".", "src", "include/stance")), name)
            else:
                self.assertEqual(set(name.split("::")) - words, set(), name)
