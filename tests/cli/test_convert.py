"""`stance convert` keeps the trace and the notes, in every format."""

import csv
import re
import tempfile
import unittest
import zipfile
from pathlib import Path

from support import ROOT, stance

MESSY = """Guard tuning
 ; ;
Variable;Start;Comment
odds;25%;=HYPERLINK(1)
pace;2,5;"two
lines <b>"
bias;-pace;_x0041_

From;Event;Guard;Action;Next;;
Idle;tick;TRUE || odds > 1;"say “a|b {odds} {bias}”
pace += 1";Busy;;ask 美术
# Busy is a stub
Busy;after 2 ticks;;say "{pace}";Idle;;
"""


class Convert(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def trace(self, world, clean=True):
        done = stance("run", world, "--format", "jsonl", "--ticks", 90, "--rate", 1.25)
        self.assertEqual(done.returncode, 0, done.stderr)
        if clean:
            self.assertEqual(done.stderr, "")
        return done.stdout

    def convert(self, source, name, *options):
        done = stance("convert", source, self.folder / name, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.folder / name

    def refusal(self, source, name):
        before = sorted(self.folder.rglob("*"))
        done = stance("convert", source, self.folder / name)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return done.stderr

    def test_examples_keep_their_trace_through_every_format(self):
        for example in ("westworld", "hero"):
            world = ROOT / "examples" / example
            expected = self.trace(world)
            for name, *options in ([f"{example}.xlsx"], [f"{example}-md", "--format", "md"], [example]):
                world = self.convert(world, name, *options)
                self.assertEqual(self.trace(world), expected, name)

    def test_shipped_workbook_is_west_world(self):
        shipped = self.convert(ROOT / "examples/westworld.xlsx", "shipped")
        fresh = self.convert(self.convert(ROOT / "examples/westworld", "fresh.xlsx"), "fresh")
        self.assertEqual(self.trace(shipped), self.trace(ROOT / "examples/westworld"))
        for sheet in fresh.iterdir():
            self.assertEqual((shipped / sheet.name).read_text(), sheet.read_text())

    def test_a_messy_sheet_keeps_its_trace_and_notes_under_any_name(self):
        source = self.write("guard.csv", MESSY)
        for name in ("clean.csv", "clean.md", "clean.xlsx"):
            result = self.convert(source, name)
            self.assertEqual(self.trace(result), self.trace(source, clean=False), name)
            text = self.convert(result, f"back from {result.suffix[1:]}.csv").read_text(encoding="utf-8")
            for note in ("Guard tuning", "HYPERLINK", "two", "lines", "_x0041_", "ask 美术", "Busy is a stub"):
                self.assertIn(note, text, name)

    def test_no_text_becomes_a_formula(self):
        source = self.write("guard.csv", MESSY)
        with self.convert(source, "clean.csv").open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        self.assertIn(" =HYPERLINK(1)", cells)
        self.assertEqual([cell for cell in cells if cell[:1] in ("=", "+", "-", "@")], [])
        sheet = zipfile.ZipFile(self.convert(source, "clean.xlsx")).read("xl/worksheets/sheet1.xml").decode()
        self.assertNotIn("<f>", sheet)
        self.assertRegex(sheet, '<pane ySplit="1"[^>]*state="frozen"')
        self.assertGreater(len(set(re.findall(r'<col [^>]*width="([\d.]+)"', sheet))), 2)

    def test_what_a_format_cannot_hold_is_refused_and_nothing_is_written(self):
        speech = self.write("a.csv", 'state,on,do\nA,enter,"say ""two\nlines"""\n')
        self.assertRegex(self.refusal(speech, "a.md"), "a.csv:2: error: Markdown cannot hold a line break")
        name = self.write("b.csv", 'state,to\n"Go\nhome"\n')
        self.assertIn("inside a state's name", self.refusal(name, "b.md"))
        self.assertIn("skipped as hidden", self.refusal(self.write(".c.csv", "state,to\nA\n"), "out"))
        self.assertIn("at most 31 characters", self.refusal(self.write("x" * 40 + ".csv", "state,to\nA\n"), "a.xlsx"))
        self.assertIn("no table", self.refusal(self.write("empty.csv", "# nothing\n"), "out.csv"))

    def test_it_never_writes_into_its_source_or_among_other_sheets(self):
        source = self.write("a.csv", "state,to\nA\n")
        self.assertIn("somewhere else", self.refusal(source, "a.csv"))
        self.assertIn("somewhere else", self.refusal(self.folder, "all.xlsx"))
        self.convert(source, "out")
        self.convert(source, "out")
        self.write("out/stale.csv", "state,to\nB\n")
        self.assertIn("stale.csv' would become part of the world", self.refusal(source, "out"))

    def test_an_unknown_format_is_wrong_usage(self):
        self.assertEqual(stance("convert", "a.csv", "b.ods").returncode, 2)
        self.assertEqual(stance("convert", "a.csv", "b.csv", "--format", "md").returncode, 2)
