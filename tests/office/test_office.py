"""Takes workbooks from openpyxl through LibreOffice. Run by `./dev test office`."""

import csv
import datetime
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import openpyxl

SOURCE = Path(__file__).resolve().parents[2]


def run(world):
    command = [SOURCE / "build/release/bin/stance", "run", world, "--ticks", "200", "--seed", "5", "--format", "jsonl"]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def as_typed(text):
    """What a spreadsheet makes of a cell as it is typed. Whole numbers are given as formulas."""
    if re.fullmatch(r"-?\d+", text):
        return f"={text}*0.1*10"
    if re.fullmatch(r"-?\d+\.\d*[1-9]", text):
        return float(text)
    return {"true": True, "false": False, "": None}.get(text, text)


class Office(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(self.folder / "game.xlsx")
        return self.folder / "game.xlsx"

    def convert(self, path, kind="xlsx"):
        profile = f"-env:UserInstallation={(self.folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", self.folder / "out", path]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return self.folder / "out" / f"{path.stem}.{kind}"

    def test_a_world_runs_the_same_once_libreoffice_has_worked_it_out(self):
        world = SOURCE / "examples/westworld"
        sheets = {file.stem: csv.reader(file.read_text("utf-8").splitlines(True)) for file in world.glob("*.csv")}
        path = self.save({name: [list(map(as_typed, row)) for row in rows] for name, rows in sheets.items()})
        self.assertIn("never worked out", run(path).stderr)
        done = run(self.convert(path))
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn('"say"', done.stdout)
        self.assertEqual(done.stdout, run(world).stdout)

    def test_its_dates_and_errors_are_refused_by_cell(self):
        rows = [["constant", "value", "note"], ["A", datetime.date(2026, 1, 4)], ["B", "=1/0"], ["C", 1, "=1/0"]]
        errors = run(self.convert(self.save({"boss": rows}))).stderr
        self.assertEqual(re.findall(r"\[boss\]:(\w+): error", errors), ["B2", "B3"], errors)

    def test_its_other_formats_are_known_by_content(self):
        for kind in ("xls", "ods"):
            renamed = self.convert(self.save({}), kind).rename(self.folder / "renamed.xlsx")
            self.assertRegex(run(renamed).stderr, rf"\.{kind}\b.*save it as \.xlsx")
