"""Uses Stance from outside the checkout, in each way that docs/install.md gives. Run by `./dev test package`."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
RELEASE = SOURCE / "build/release"
WESTWORLD = SOURCE / "examples/westworld"
FLAGS = ["-O0", "-fno-exceptions", "-fno-rtti"]


class Outside(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="stance-")))
        self.build = self.folder / "build"
        shutil.copytree(SOURCE / "tests/package/game", self.folder / "game")

    def attempt(self, *command):
        environment = {**os.environ, "CCACHE_BASEDIR": str(self.folder)}
        return subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)

    def output(self, *command):
        done = self.attempt(*command)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def configure(self, way, origin, *options):
        return ("cmake", "-S", "game", "-B", self.build, "-G", "Ninja", f"-DWAY={way}", f"-DFROM={origin}",
                f"-DCMAKE_CXX_FLAGS={' '.join(FLAGS)}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", *options)

    def no_packages(self):
        """Options under which CMake finds no package, header or library of the system."""
        kinds = ("PACKAGE", "INCLUDE", "LIBRARY")
        return [f"-DCMAKE_FIND_ROOT_PATH={self.folder}", *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{k}=ONLY" for k in kinds)]

    def check_game(self):
        self.output("cmake", "--build", self.build)
        self.assertEqual(self.output(self.build / "game"), "Ann saved 6, Bob 3\n")
        commands = json.loads((self.build / "compile_commands.json").read_text())
        (words,) = [entry["command"].split() for entry in commands if entry["file"].endswith("game/game.cpp")]
        flags = [word for word in words if re.match("-[DOWfm]", word)]
        self.assertEqual(flags, [*FLAGS, "-Wall", "-Wextra", "-Werror"], "Stance changed the game's flags")

    def check_viewer(self):
        self.assertEqual(self.output(self.build / "viewer", WESTWORLD).lower().split(), ["bob", "elsa"])

    def check_program(self, program, examples):
        """Every example has the trace that the release build gives it."""
        names = sorted({sheet.parent.name for sheet in (SOURCE / "examples").glob("*/*.csv")})
        self.assertIn("westworld", names)
        options = ("--ticks", "200", "--seed", "5", "--format", "jsonl")
        for name in names:
            expected = self.output(RELEASE / "bin/stance", "run", SOURCE / "examples" / name, *options)
            self.assertEqual(self.output(program, "run", examples / name, *options), expected, name)


class Installed(Outside):
    def setUp(self):
        super().setUp()
        self.output("cmake", "--install", RELEASE, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved here")

    def test_core_needs_no_other_package(self):
        self.output(*self.configure("find_package", self.prefix, *self.no_packages()))
        self.check_game()

    def test_files_is_a_component(self):
        self.output(*self.configure("find_package", self.prefix, "-DCOMPONENTS=files"))
        self.check_game()
        self.check_viewer()

    def test_files_names_the_package_that_it_lacks(self):
        done = self.attempt(*self.configure("find_package", self.prefix, "-DCOMPONENTS=files", *self.no_packages()))
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("stance::files needs the package", done.stderr)

    def test_optional_component_may_be_missing(self):
        optional = "-DCOMPONENTS=OPTIONAL_COMPONENTS;files"
        self.output(*self.configure("find_package", self.prefix, optional, *self.no_packages()))
        self.assertNotIn("viewer", (self.build / "build.ninja").read_text())

    def test_unknown_component_is_refused(self):
        done = self.attempt(*self.configure("find_package", self.prefix, "-DCOMPONENTS=flies"))
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("There is no component 'flies'", done.stderr)


class SubProject(Outside):
    def setUp(self):
        super().setUp()
        self.copy = self.folder / "stance"
        shutil.copytree(SOURCE, self.copy, ignore=shutil.ignore_patterns("build", ".git", ".cache", "node_modules"))

    def test_add_subdirectory_builds_only_libraries_and_needs_only_a_compiler(self):
        self.output(*self.configure("add_subdirectory", self.copy, *self.no_packages()))
        self.check_game()
        compiled = [Path(entry["file"]) for entry in json.loads((self.build / "compile_commands.json").read_text())]
        libraries = {self.copy / "src", self.build / "stance/src"}  # The second holds the unity files.
        self.assertEqual([file.name for file in compiled if libraries.isdisjoint(file.parents)], ["game.cpp"])
        self.output("cmake", "--install", self.build, "--prefix", self.folder / "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_fetch_content_with_clang(self):
        git = ("git", "-C", self.copy, "-c", "user.name=Test", "-c", "user.email=test@example.com")
        self.output(*git, "init", "--initial-branch=main")
        self.output(*git, "add", ".")
        self.output(*git, "commit", "--no-gpg-sign", "--message=The working tree")
        clang = "-DCMAKE_CXX_COMPILER=clang++"
        self.output(*self.configure("FetchContent", self.copy.as_uri(), clang, "-DSTANCE_FILES=ON"))
        self.check_game()
        self.check_viewer()


class Archives(Outside):
    def pack(self, generator, pattern):
        self.output("cpack", "--config", RELEASE / "CPackConfig.cmake", "-G", generator, "-B", self.folder)
        (archive,) = self.folder.glob(pattern)
        return archive

    def test_archive_runs_its_examples_wherever_it_is_unpacked(self):
        archive = self.pack("TGZ", "*.tar.gz")
        self.output("tar", "xf", archive)
        prefix = self.folder / archive.name.removesuffix(".tar.gz")
        self.check_program(prefix / "bin/stance", prefix / "share/stance/examples")

    def test_deb_runs_its_examples_and_depends_on_every_library_that_it_loads(self):
        deb = self.pack("DEB", "*.deb")
        self.output("dpkg-deb", "--extract", deb, "root")
        prefix = self.folder / "root/usr"
        self.check_program(prefix / "bin/stance", prefix / "share/stance/examples")
        depends = {entry.split()[0] for entry in self.output("dpkg-deb", "--field", deb, "Depends").split(",")}
        libraries = re.findall(r"NEEDED\s+(\S+)", self.output("objdump", "-p", prefix / "bin/stance"))
        self.assertTrue(libraries)
        for library in libraries:
            owners = {line.split(":")[0] for line in self.output("dpkg-query", "--search", f"*/{library}").splitlines()}
            self.assertTrue(owners & depends, f"{library} is in {owners}, but the package depends on {depends}")

    def test_vcpkg_manifest_has_the_version_of_the_program(self):
        version = json.loads((SOURCE / "vcpkg.json").read_text())["version"]
        self.assertIn(version, self.output(RELEASE / "bin/stance", "--version").split())
