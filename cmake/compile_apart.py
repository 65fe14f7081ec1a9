#!/usr/bin/env python3
"""Checks that each source file in some folders compiles alone. A unity build hides a missing include or `using`."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def compiles(entry: dict[str, str]) -> bool:
    return subprocess.run(entry["command"] + " -fsyntax-only", shell=True, cwd=entry["directory"]).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder that is not a unity build")
    parser.add_argument("jobs", type=int)
    parser.add_argument("folders", type=Path, nargs="+")
    options = parser.parse_args()
    entries = {entry["file"]: entry for entry in json.loads((options.build / "compile_commands.json").read_text())
               if any(Path(entry["file"]).is_relative_to(folder.resolve()) for folder in options.folders)}
    if not entries:
        parser.error("the build has no source file in these folders")
    with ThreadPoolExecutor(options.jobs) as pool:
        return 0 if all(list(pool.map(compiles, entries.values()))) else 1


if __name__ == "__main__":
    sys.exit(main())
