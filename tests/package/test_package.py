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
# The targets for what stance::files needs, as the libraries' packages name them and as a game's own builds may.
FILES_TARGETS = ("Iconv::Iconv", "libzip::zip", "md4c::md4c", "pugixml::pugixml")
PLAIN_FILES_TARGETS = ("Iconv", "libzip", "md4c", "pugixml")
PROGRAM_TARGETS = ("CLI11::CLI11", "fmt::fmt", "graphviz::cgraph", "graphviz::gvc", "nlohmann_json::nlohmann_json",
                   "TBB::tbb", "utf8proc", "xlsxwriter")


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

    def own_targets(self, *names):
        """Options under which the game has a target of each name. Each adds a library own_<number> to a link."""
        lines = ["include(GNUInstallDirs)"]  # A game that installs Stance has chosen its folders.
        for number, name in enumerate(names):
            own = f"own_{number}" if "::" in name else name
            lines += [f"add_library({own} INTERFACE)", f"target_link_libraries({own} INTERFACE -lown_{number})"]
            lines += [f"add_library({name} ALIAS {own})"] if own != name else []
        (self.folder / "own.cmake").write_text("\n".join(lines))
        return [f"-DOWN_TARGETS={self.folder / 'own.cmake'}"]

    def link_command(self, program):
        return self.output("ninja", "-C", self.build, "-t", "commands", "-s", program)

    def own_targets_linked(self, program):
        return {int(number) for number in re.findall(r"-lown_(\d+)", self.link_command(program))}

    def check_program(self, program, examples):
        """Every example has the trace that the release build gives it."""
        names = sorted({sheet.parent.name for sheet in (SOURCE / "examples").glob("*/*.csv")})
        names = [f"{name}/sheets" if (SOURCE / "examples" / name / "sheets").is_dir() else name for name in names]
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

    def test_stance_compile_follows_the_sheets_whatever_the_flags_are(self):
        sheet = self.folder / "sheets/mob.csv"
        sheet.parent.mkdir()
        text = ("agent,chart,count\nmobs,mob,200\n\nvariable,start\nx,index / 7\n\n"
                "state,on,do\nA,tick,x = x * 0.37 + x / 3\n")
        sheet.write_text(text)
        flags = "-DCMAKE_CXX_FLAGS=-O2 -ffast-math -march=native"
        self.output(*self.configure("find_package", self.prefix, f"-DSHEETS={sheet.parent}", flags))
        self.output("cmake", "--build", self.build, "--target", "crowd", "plain_crowd")

        def way():
            how, result = self.output(self.build / "crowd", sheet).split()
            self.assertEqual(self.output(self.build / "plain_crowd", sheet).split(), ["interpreted", result])
            return how

        self.assertEqual(way(), "compiled")
        sheet.write_text(text.replace("0.37", "0.41"))
        self.assertEqual(way(), "interpreted")
        self.output("cmake", "--build", self.build, "--target", "crowd")
        self.assertEqual(way(), "compiled")

    def test_files_is_a_component(self):
        self.output(*self.configure("find_package", self.prefix, "-DCOMPONENTS=files"))
        self.check_game()
        self.check_viewer()

    def test_files_names_the_package_that_it_lacks(self):
        done = self.attempt(*self.configure("find_package", self.prefix, "-DCOMPONENTS=files", *self.no_packages()))
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("stance::files needs the package", done.stderr)

    def test_files_runs_on_the_pugixml_of_the_game(self):
        script = self.folder / "own.cmake"
        script.write_text("add_library(xml INTERFACE)\ntarget_link_libraries(xml INTERFACE -lpugixml)\n"
                          "add_library(pugixml::pugixml ALIAS xml)\n")
        self.output(*self.configure("find_package", self.prefix, "-DCOMPONENTS=files", f"-DOWN_TARGETS={script}"))
        self.output("cmake", "--build", self.build, "--target", "viewer")
        self.check_viewer()

    def test_files_looks_for_no_package_whose_target_exists(self):
        for names in FILES_TARGETS, PLAIN_FILES_TARGETS:
            options = ("-DCOMPONENTS=files", *self.no_packages(), *self.own_targets(*names))
            self.output(*self.configure("find_package", self.prefix, *options))
            self.assertEqual(self.own_targets_linked("viewer"), set(range(len(names))), names)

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

    def test_files_uses_the_pugixml_of_the_game_and_finds_the_rest(self):
        options = ("-DSTANCE_FILES=ON", *self.own_targets("pugixml::pugixml"))
        self.output(*self.configure("add_subdirectory", self.copy, *options))
        self.assertEqual(self.own_targets_linked("viewer"), {0})

    def test_no_package_is_looked_for_whose_target_exists(self):
        parts = ("-DSTANCE_FILES=ON", "-DSTANCE_PROGRAMS=ON", "-DSTANCE_INSTALL=ON")
        for files in FILES_TARGETS, PLAIN_FILES_TARGETS:
            names = (*files, *PROGRAM_TARGETS)
            options = (*parts, *self.no_packages(), *self.own_targets(*names))
            self.output(*self.configure("add_subdirectory", self.copy, *options))
            self.assertEqual(self.own_targets_linked("viewer"), set(range(len(files))), files)
            self.assertEqual(self.own_targets_linked("stance/apps/cli/stance"), set(range(len(names))), files)

    def test_a_target_that_is_not_a_library_is_not_linked(self):
        script = self.folder / "own.cmake"
        script.write_text("add_custom_target(fmt)\n")
        parts = ("-DSTANCE_FILES=ON", "-DSTANCE_PROGRAMS=ON")
        self.output(*self.configure("add_subdirectory", self.copy, *parts, f"-DOWN_TARGETS={script}"))
        self.assertIn("libfmt", self.link_command("stance/apps/cli/stance"))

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
