"""The manual's pages, and the blocks in them."""

import re
from collections import namedtuple
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md")), *sorted(SOURCE.glob("examples/*/README.md"))]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)

Block = namedtuple("Block", "language name text")


def blocks_of(page):
    return [Block(*found) for found in BLOCK.findall(page.read_text(encoding="utf-8"))]


def prose_of(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def commands_of(block):
    return [line.split("  #")[0].strip() for line in block.text.splitlines()] if block.language == "sh" else []


def needs_checkout(command):
    return command.startswith(("./dev ", ".ci/", "bench/", "cmake "))
