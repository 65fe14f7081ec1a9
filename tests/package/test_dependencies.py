"""Checks Stance against other builds of the libraries that it needs. Run by `./dev test package`."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
CONDA = os.environ.get("STANCE_CONDA")
MANIFEST = json.loads((SOURCE / "vcpkg.json").read_text())
# The ports whose names are not those of their CMake packages in lower case.
PORTS = {"httplib": "cpp-httplib",
         "Iconv": "libiconv", "nlohmann_json": "nlohmann-json", "xlsxwriter": "libxlsxwriter"}


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stance-")))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def output(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout


class Fmt(InFolder):
    def sources(self, *folders):
        files = [file for folder in folders for file in sorted((SOURCE / folder).rglob("*.[ch]pp"))]
        return [file for file in files if "fmt::" in file.read_text()]

    @unittest.skipUnless(CONDA, "it needs fmt 12 from conda-forge")
    def test_the_program_compiles_with_fmt_12(self):
        includes = "".join(f'#include "{file}"\n' for file in self.sources("apps", "src"))
        includes = '#define STANCE_BUILT_PAGE ""\n#define STANCE_INSTALLED_PAGE ""\n' + includes
        self.write("all.cpp", includes + "static_assert(FMT_VERSION / 10000 == 12);\n")
        searched = "include", "src", "apps", "apps/cli", "build/release/apps/cli"
        folders = [f"-I{SOURCE / folder}" for folder in searched]
        self.output("c++", "-std=c++20", "-fsyntax-only", f"-I{CONDA}/include", *folders, "all.cpp")

    # In one unit, the includes of one file would make up for those that another lacks.
    def test_each_file_includes_the_headers_that_fmt_12_needs(self):
        files = self.sources("apps", "src", "examples", "bench")
        self.assertIn(SOURCE / "apps/cli/console.cpp", files)
        for file in files:
            text = file.read_text()
            self.assertTrue("#include <fmt/format.h>" in text, file)
            self.assertTrue("fmt::join" not in text or "#include <fmt/ranges.h>" in text, file)


def ports_of(feature):
    """The ports that a feature installs, with those of the features that it needs."""
    ports = set()
    for entry in MANIFEST["features"][feature]["dependencies"]:
        ports |= {entry} if isinstance(entry, str) else set().union(*map(ports_of, entry["features"]))
    return ports


def ports_sought(*files):
    """The ports of the libraries that these CMake files look for."""
    text = "".join((SOURCE / file).read_text() for file in files)
    packages = re.findall(r"find_package\((\w+)", text) + re.findall(r"stance_find_library\(\w+ \S+ (\w+)\)", text)
    packages += re.findall(r"find_path\((STB)_", text) + " ".join(re.findall(r"NEEDS ([\w ]+)\)", text)).split()
    return {PORTS.get(package, package.lower()) for package in packages}


class Vcpkg(InFolder):
    def test_each_feature_lists_the_libraries_that_cmake_looks_for(self):
        debug = ports_sought("src/CMakeLists.txt") - {"threads"}
        files = debug - {"cpp-httplib", "fmt", "nlohmann-json", "utf8proc"}
        programs = debug | ports_sought("apps/cli/CMakeLists.txt", "apps/inspector/CMakeLists.txt",
                                        "cmake/c_libraries.cmake", "examples/duel/CMakeLists.txt")
        examples = programs | ports_sought("examples/common/CMakeLists.txt", "examples/town/CMakeLists.txt",
                                           "examples/towers/CMakeLists.txt")
        tests = programs | ports_sought("cmake/googletest.cmake")
        self.assertLessEqual({"minizip", "pugixml", "sdl2", "stb"}, examples)
        self.assertEqual({feature: ports_of(feature) for feature in MANIFEST["features"]},
                         {"files": files, "debug": debug, "programs": programs, "examples": examples,
                          "tests": tests})

    def test_only_the_features_that_need_the_program_are_limited_to_desktops(self):
        self.assertNotIn("supports", MANIFEST)
        for name, feature in MANIFEST["features"].items():
            expected = "(windows & !uwp & !xbox) | linux | osx" if "tbb" in ports_of(name) else None
            self.assertEqual(feature.get("supports"), expected, name)

    def static_library(self, name, code):
        self.write(f"{name}.cpp", code)
        self.output("c++", "-c", f"{name}.cpp")
        self.output("ar", "rc", f"prefix/lib/lib{name}.a", f"{name}.o")

    def check_static_xlsxwriter(self, package, target):
        """Links against a folder like vcpkg's, in which each library calls the next and only minizip has a package."""
        self.write("prefix/include/xlsxwriter.h", "int workbook();\n")
        self.write("prefix/include/zlib.h", '#define ZLIB_VERSION "1.3.1"\n')
        (self.folder / "prefix/lib").mkdir()
        self.static_library("xlsxwriter", "int archive(); int workbook() { return archive(); }")
        self.static_library("minizip", "int compress(); int archive() { return compress(); }")
        self.static_library("z", "int compress() { return 42; }")
        self.write(f"prefix/share/{package}/{package}Config.cmake", f"""
            add_library({target} STATIC IMPORTED)
            set_target_properties({target} PROPERTIES IMPORTED_LOCATION "{self.folder}/prefix/lib/libminizip.a")""")
        self.write("main.cpp", "#include <xlsxwriter.h>\nint main() { return workbook() == 42 ? 0 : 1; }\n")
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.21)
            project(writer LANGUAGES CXX)
            include("{SOURCE}/cmake/dependencies.cmake")
            include("{SOURCE}/cmake/c_libraries.cmake")
            stance_find_xlsxwriter()
            add_executable(writer main.cpp)
            target_link_libraries(writer PRIVATE stance_dependency::xlsxwriter)""")
        self.output("cmake", "-S", ".", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.output("cmake", "--build", "build")
        self.output(self.folder / "build/writer")

    def test_a_static_xlsxwriter_is_linked_with_minizip_and_zlib(self):
        self.check_static_xlsxwriter("minizip", "MINIZIP::minizipstatic")

    def test_minizip_is_found_by_its_older_name(self):
        self.check_static_xlsxwriter("unofficial-minizip", "unofficial::minizip::minizip")
