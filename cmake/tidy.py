#!/usr/bin/env python3
"""Runs clang-tidy on C++ sources: tidy.py BUILD JOBS FILE...

Most of clang-tidy's time goes into headers, so the files that one target has in one folder are checked as one. Their
text is joined, not included, because some warnings are given only for the main file. If that finds
anything, they are checked one by one, and only those findings count.
"""

import json
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
APART = SOURCE / "bench"  # Its files share private names.
WINDOWS = SOURCE / "apps/cli/os/windows.cpp"  # It is checked against MinGW's headers.
# A macro makes readability-duplicate-include forget the includes above it.
SEAM = b"\n#define STANCE_SEAM\n#undef STANCE_SEAM\n"


def clang_tidy(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    # Without carets, the compiler does not print a count of the warnings hidden in system headers.
    command = ["clang-tidy", "--quiet", "--extra-arg=-fno-caret-diagnostics", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")


def windows_flags() -> list[str]:
    # clang does not find the C++ headers of Debian's MinGW by itself.
    target = "x86_64-w64-mingw32"
    headers = subprocess.check_output([f"{target}-g++-posix", "-print-file-name=include/c++"], text=True).strip()
    return [f"--target={target}", f"-isystem{headers}", f"-isystem{headers}/{target}", "-DNOMINMAX"]


class Tidy:
    def __init__(self, build: Path, files: list[Path]) -> None:
        self.build = build
        self.files = files
        self.flags: dict[Path, list[str]] = {}
        self.targets: dict[Path, str] = {}
        for entry in json.loads((build / "compile_commands.json").read_text()):
            words = shlex.split(entry["command"])
            end = words.index("-o")
            self.flags[Path(entry["file"])] = words[1:end]
            self.targets[Path(entry["file"])] = Path(words[end + 1].split(".dir/")[0]).name
        self.joined = build / "joined"
        shutil.rmtree(self.joined, ignore_errors=True)
        # A joined file lies in a copy of its folder, where the same settings apply.
        for folder in {file.parent for file in files}:
            inside = folder.relative_to(SOURCE)
            (self.joined / inside).mkdir(parents=True, exist_ok=True)
            for level in (inside, *inside.parents):
                if (SOURCE / level / ".clang-tidy").exists():
                    shutil.copy(SOURCE / level / ".clang-tidy", self.joined / level)

    def groups(self) -> list[list[Path]]:
        """The largest come first, so that the last to finish is short."""
        groups = defaultdict(list)
        # Against a unity build's order, so that the two seldom hide the same missing include.
        for file in sorted(self.files, reverse=True):
            alone = file not in self.targets or file.is_relative_to(APART) or file.suffix == ".c"
            groups[file if alone else file.parent / self.targets[file]].append(file)
        return sorted(groups.values(), key=lambda group: -sum(file.stat().st_size for file in group))

    def check(self, group: list[Path]) -> bool:
        joined = self.check_joined(group) if len(group) > 1 else None
        if joined and joined.returncode == 0:
            return True
        runs = [self.check_alone(file) for file in group]
        print("".join(run.stdout for run in runs), end="", flush=True)
        passed = all(run.returncode == 0 for run in runs)
        if joined and passed:
            print(f"note: {group[0].parent} is slow to check, as its files clash when joined:\n{joined.stdout}")
        return passed

    def check_alone(self, file: Path) -> subprocess.CompletedProcess[str]:
        if file == WINDOWS:
            return clang_tidy(file, "--", *self.flags[file.with_name("posix.cpp")], *windows_flags())
        if file in self.flags:
            return clang_tidy(file, "--", *self.flags[file])
        return clang_tidy("-p", self.build, file)  # It borrows the flags of a file nearby.

    def check_joined(self, group: list[Path]) -> subprocess.CompletedProcess[str]:
        folder = group[0].parent
        unit = self.joined / folder.relative_to(SOURCE) / f"{self.targets[group[0]]}.cpp"
        unit.write_bytes(SEAM.join(file.read_bytes() for file in group))
        defines = sorted({flag for file in group for flag in self.flags[file] if flag.startswith("-D")})
        # One file's locals would shadow another's constants. The sanitize preset has GCC refuse real shadowing.
        return clang_tidy(unit, "--", *self.flags[group[0]], *defines, "-iquote", folder, "-Wno-shadow")


def main() -> None:
    build, jobs, *files = sys.argv[1:]
    tidy = Tidy(Path(build).resolve(), [Path(file).resolve() for file in files])
    with ThreadPoolExecutor(int(jobs)) as pool:
        passed = list(pool.map(tidy.check, tidy.groups()))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
