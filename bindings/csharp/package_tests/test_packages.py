"""Uses the NuGet and Unity packages of build/packages as a game would, outside the checkout. dev.sh runs this."""

import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest
import zipfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
VERSION = os.environ["STANCE_VERSION"]
PACKAGES = SOURCE / "build/packages"
NUGET = PACKAGES / f"Stance.{VERSION}.nupkg"
UNITY = PACKAGES / f"org.stance.engine-{VERSION}.tgz"
RELEASE = SOURCE / "tests/release"
RELEASE_PROGRAM = (RELEASE / "csharp/Program.cs").read_text(encoding="utf-8")
PAGE = (SOURCE / "docs/csharp.md").read_text(encoding="utf-8")
EXAMPLE, OUTPUT = re.search(r"```csharp\n(.*?)```.*?```text\n(.*?)```", PAGE, re.DOTALL).groups()
PROGRAM, PROGRAM_OUTPUT = re.search(
    r"## A whole program\n.*?```csharp\n(.*?)```.*?```text\n(.*?)```", PAGE, re.DOTALL).groups()
SHEETS = re.findall(r"```csv (\S+)\n(.*?)```", PAGE, re.DOTALL)
# The blocks that need neither Unity nor Godot are compiled, each as a method.
FRAGMENTS = "using Stance;\nclass Fragments { public World world = null!; public Sheets sheets = null!;\n%s}" % "".join(
    f"void Block{number}() {{\n{block}}}\n"
    for number, block in enumerate(re.findall(r"```csharp\n(.*?)```", PAGE, re.DOTALL)) if "using Stance;" not in block)
PROJECT = """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>{framework}</TargetFramework>
    <LangVersion>12</LangVersion>
    <Nullable>enable</Nullable>
    <ImplicitUsings>enable</ImplicitUsings>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <UseAppHost>false</UseAppHost>
    <RollForward>Major</RollForward>
  </PropertyGroup>
  <ItemGroup>{reference}</ItemGroup>
</Project>
"""


class Packages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # NuGet would otherwise use an earlier package of the same version, from the user's cache.
        self.environment = {**os.environ, "NUGET_PACKAGES": str(self.folder / "cache")}

    def output(self, *command):
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def build_example(self, framework, reference, *options, code=EXAMPLE):
        game = self.folder / "game"
        game.mkdir()
        (game / "game.csproj").write_text(PROJECT.format(framework=framework, reference=reference))
        (game / "Program.cs").write_text(code, encoding="utf-8")
        (game / "Fragments.cs").write_text(FRAGMENTS, encoding="utf-8")
        shutil.copy(SOURCE / "bindings/csharp/nuget.config", game)
        self.output("dotnet", "build", "game", "--output", "out", *options)

    def unpack_unity(self):
        self.output("tar", "-xzf", UNITY)
        return self.folder / "package"

    def test_first_example_is_short(self):
        self.assertLess(len(EXAMPLE.splitlines()), 20)

    def test_first_example_runs_from_the_nuget_package(self):
        self.build_example("net8.0", f'<PackageReference Include="Stance" Version="{VERSION}" />', "--source", PACKAGES)
        self.assertEqual(self.output("dotnet", "out/game.dll"), OUTPUT)

    def test_the_whole_program_runs(self):
        (self.folder / "sheets").mkdir()
        for name, text in SHEETS:
            (self.folder / name).write_text(text, encoding="utf-8")
        reference = f'<PackageReference Include="Stance" Version="{VERSION}" />'
        self.build_example("net8.0", reference, "--source", PACKAGES, code=PROGRAM)
        self.assertEqual(self.output("dotnet", "out/game.dll"), PROGRAM_OUTPUT)

    def test_the_release_program_runs(self):
        reference = f'<PackageReference Include="Stance" Version="{VERSION}" />'
        self.build_example("net8.0", reference, "--source", PACKAGES, code=RELEASE_PROGRAM)
        self.output("dotnet", "out/game.dll", RELEASE / "sheets")

    def test_the_release_program_uses_each_public_name(self):
        with zipfile.ZipFile(NUGET) as nuget:
            comments = nuget.read("lib/netstandard2.1/Stance.Net.xml").decode()
        documented = re.findall(r'<member name="(\w):Stance\.(?!Interop\.)(?:[\w`]+\.)*(\w+)[`("]', comments)
        # The file also has internal members. A member of an enum, whose kind is F, is public without saying so.
        code = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "bindings/csharp/Stance").glob("*.cs"))
        public = {name for kind, name in documented if kind == "F" or re.search(rf"public [^=\n]*\b{name}\b", code)}
        self.assertLessEqual({"World", "Step", "Column", "Write", "MaxAgents", "Finished"}, public)
        used = re.findall(r"\w+", re.sub(r"//.*", "", RELEASE_PROGRAM))
        self.assertEqual(sorted(public - set(used)), [])

    def test_first_example_runs_under_mono_from_the_unity_package(self):
        package = self.unpack_unity()
        self.build_example("netstandard2.1", f'<Reference Include="{package}/Runtime/Stance.Net.dll" />')
        shutil.copy(package / "Plugins/Linux/x86_64/libstance.so", self.folder / "out")
        self.assertEqual(self.output("mono", "out/game.dll"), OUTPUT)

    def test_both_packages_have_the_same_libraries(self):
        places = {
            "lib/netstandard2.1/Stance.Net.dll": "Runtime/Stance.Net.dll",
            "lib/netstandard2.1/Stance.Net.xml": "Runtime/Stance.Net.xml",
            "runtimes/linux-x64/native/libstance.so": "Plugins/Linux/x86_64/libstance.so",
            "runtimes/win-x64/native/stance.dll": "Plugins/Windows/x86_64/stance.dll",
        }
        with zipfile.ZipFile(NUGET) as nuget, tarfile.open(UNITY) as unity:
            for in_nuget, in_unity in places.items():
                self.assertTrue(nuget.read(in_nuget) == unity.extractfile(f"package/{in_unity}").read(), in_nuget)

    def test_every_unity_asset_has_its_own_lasting_guid(self):
        package = self.unpack_unity()
        self.assertEqual(json.loads((package / "package.json").read_text())["version"], VERSION)
        guids = {
            asset.name if asset.is_file() else asset: re.search(
                r"^guid: ([0-9a-f]{32})$", Path(f"{asset}.meta").read_text(), re.MULTILINE)[1]
            for asset in package.rglob("*") if asset.suffix != ".meta"
        }
        self.assertEqual(len(set(guids.values())), len(list(package.rglob("*.meta"))))
        self.assertEqual(guids["Stance.Net.dll"], "5bf618c74ba94a8cf499274c33961589")

    def test_every_function_of_the_c_api_is_used(self):
        header = (SOURCE / "include/stance/stance.h").read_text()
        code = "".join(path.read_text() for path in (SOURCE / "bindings/csharp/Stance").rglob("*.cs"))
        self.assertEqual(set(re.findall(r"Native\.(stance_\w+)", code)),
                         set(re.findall(r"^STANCE_API .*?(stance_\w+)\(", header, re.MULTILINE)))
