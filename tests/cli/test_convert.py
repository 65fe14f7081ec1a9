"""`stance convert` keeps the trace and the notes, in every format."""

import csv
import os
import re
import resource
import signal
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from reuse_world import SHEETS
from support import HANG, ROOT, STANCE, Case, accept_signals, stance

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


class Reuse(Case):
    def convert(self, world, name, *options):
        out = self.folder() / name
        self.output("convert", world, out, *options)
        return out

    def check_every_format(self, world):
        """Returns the last of the copies, which is CSV again."""
        expected = self.records(world, "--ticks", 200)
        for name, *options in (["a.xlsx"], ["b", "--format", "md"], ["c.xlsx"], ["d"], ["e", "--format", "md"], ["f"]):
            world = self.convert(world, name, *options)
            self.assertEqual(self.records(world, "--ticks", 200), expected, name)
        return world

    def test_every_cell_is_kept_through_every_format(self):
        def rows(sheet):
            with sheet.open(encoding="utf-8-sig", newline="") as file:
                return sorted(row for row in csv.reader(file) if any(row))

        world = self.world(**SHEETS)
        copy = self.check_every_format(world)
        for sheet in world.iterdir():
            self.assertEqual(rows(copy / sheet.name), rows(sheet))

    def test_lists_may_have_line_breaks_and_apostrophes(self):
        enemy = SHEETS["enemy"].replace("attack", "ogre's swing")
        world = self.world(enemy=enemy, **{"ogre's swing": SHEETS["attack"]})
        (world / "boss.csv").write_text(
            """state,kind,on,to\n*,use enemy\nThink,,tick,"best\nOgre's Slam: 2,\nJab: 1"\n"""
            """"Ogre's Slam,\nJab","use ogre's swing\nwith WINDUP = 1s,\nDAMAGE = 2",done,Think\n"""
        )
        self.check_every_format(world)

    def test_a_chart_from_scxml_can_be_used_once_it_is_converted(self):
        world = self.world(boss="state | kind | on | to\nFight | use swing | done | Rest\nRest")
        (world / "swing.scxml").write_text(
            '<scxml xmlns="http://www.w3.org/2005/07/scxml"><state id="best"><transition target="defer"/></state>'
            '<final id="defer"/></scxml>'
        )
        self.assertIn("'stance convert' turns it into a sheet", stance("run", world).stderr)
        self.assertIn("Rest", self.output("run", self.convert(world, "sheets"), "--ticks", 2))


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

    def test_a_name_that_excel_refuses_is_named(self):
        for name, reason in ("History", "reserves"), ("'a", "apostrophe"), ("a[1]", "any of"), ("a\uffff", "U+FFFF"), (
                "😀" * 16, "at most 31"), ("_x0041_", "escape"):
            errors = self.refusal(self.write(f"{name}.csv", "state,to\nA\n"), "a.xlsx")
            self.assertRegex(errors, f"csv: error: a worksheet cannot be called .*{re.escape(reason)}")
        for name in "history 2", "it's", "é" * 31:
            self.convert(self.write(f"{name}.csv", "state,to\nA\n"), "a.xlsx")
        (self.folder / "twins").mkdir()
        for name in "Жук", "жук":
            self.write(f"twins/{name}.csv", "state,to\nA\n")
        self.assertIn("same name", self.refusal(self.folder / "twins", "b.xlsx"))

    def test_characters_that_xml_cannot_hold_are_escaped(self):
        note = "a\uffffb\ufffec\x01d_x0041\uffff_x0042_"
        workbook = self.convert(self.write("a.csv", f"state,to,note\nA,,{note}\n"), "a.xlsx")
        with zipfile.ZipFile(workbook) as parts:
            for part in parts.namelist():
                ElementTree.fromstring(parts.read(part))
        self.assertIn(note, self.convert(workbook, "back.csv").read_text(encoding="utf-8"))

    def test_an_overlong_cell_is_named(self):
        for text in "x" * 32768, "\uffff" * 4681 + "x":
            source = self.write("a.csv", f"note,state,to\n,A,\n{text},B,\n")
            self.assertIn("a.csv:A3: error: this cell needs 32,768 characters", self.refusal(source, "a.xlsx"))
        self.convert(self.write("a.csv", f"note,state,to\n{'x' * 32767},B,\n"), "a.xlsx")

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def start_conversion(self, out, prepare):
        """Converts the folder `in`, with temporary files in the folder `temporary`."""
        environment = {**os.environ, "TMPDIR": str(self.folder / "temporary")}
        return subprocess.Popen([STANCE, "convert", self.folder / "in", self.folder / out], env=environment,
                                preexec_fn=prepare, stderr=subprocess.PIPE, encoding="utf-8")

    def make_old_and_new_sheets(self):
        for folder in "in", "out", "temporary":
            (self.folder / folder).mkdir()
        for name in "abc":
            self.write(f"in/{name}.csv", "state,to\n" + "".join(f"State {number}\n" for number in range(9000)))
            self.write(f"out/{name}.csv", "state,to\nOld\n")

    def test_a_full_disk_is_called_that_and_changes_nothing(self):
        self.make_old_and_new_sheets()
        before = self.files()
        for out in "out", "new/deeper", "a.xlsx":
            for size in 100, 90_000:
                with self.start_conversion(out, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))) as run:
                    self.assertRegex(run.communicate(timeout=HANG)[1], "cannot write .*(File too large|be full)")
                self.assertEqual((run.returncode, self.files()), (1, before))

    def test_a_full_disk_is_found_in_a_part_of_the_workbook_that_stance_does_not_read(self):
        for folder in "in", "temporary":
            (self.folder / folder).mkdir()
        self.write("in/a.csv", "state,to\nA\n")
        whole = self.convert(self.folder / "in", "whole.xlsx")
        with zipfile.ZipFile(whole) as parts:
            size = parts.getinfo("xl/theme/theme1.xml").file_size - 50
        self.assertLess(whole.stat().st_size, size)
        with self.start_conversion("a.xlsx", lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))) as run:
            self.assertIn("seems to be full", run.communicate(timeout=HANG)[1])
        self.assertFalse((self.folder / "a.xlsx").exists())

    def test_no_file_is_replaced_if_one_cannot_be(self):
        self.make_old_and_new_sheets()
        (self.folder / "out/b.csv").unlink()
        (self.folder / "out/b.csv").mkdir()
        before = self.files()
        self.assertIn("b.csv", self.refusal(self.folder / "in", "out"))
        self.assertEqual(self.files(), before)

    def test_an_interruption_changes_nothing_and_leaves_no_temporary_file(self):
        self.make_old_and_new_sheets()
        # The sheet is larger than a pipe's buffer, so the program waits here until the test has read all of it.
        pipe = self.folder / "out/b.csv"
        pipe.unlink()
        os.mkfifo(pipe)
        before = self.files()
        for by in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with self.start_conversion("out", accept_signals) as run, open(pipe, "rb") as reader:
                run.send_signal(by)
                reader.read()
                self.assertIn("no file was changed", run.communicate(timeout=HANG)[1])
            self.assertEqual((run.returncode, self.files()), (-by, before))
