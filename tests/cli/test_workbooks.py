"""Compressed workbooks, through the program. tests/import/files/workbook_test.cpp has each kind of cell."""

import struct
import tempfile
import unittest
import zipfile
from pathlib import Path

from support import stance

MIB = 1 << 20


def worksheet(*rows):
    cells = ("".join(f"<c t='str'><v>{cell}</v></c>" for cell in row.split(",")) for row in rows)
    return f"<worksheet><sheetData>{''.join(f'<row>{row}</row>' for row in cells)}</sheetData></worksheet>"


class Workbooks(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def workbook(self, file, xml, names=("lamp",)):
        """All its sheets are one part, the last in the archive."""
        link = "<Relationships><Relationship Id='a' Type='/{}' Target='{}'/></Relationships>".format
        sheets = "".join(f"<sheet name='{name}' r:id='a'/>" for name in names)
        with zipfile.ZipFile(self.folder / file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("_rels/.rels", link("officeDocument", "book.xml"))
            archive.writestr("_rels/book.xml.rels", link("worksheet", "sheet.xml"))
            archive.writestr("book.xml", f"<workbook><sheets>{sheets}</sheets></workbook>")
            archive.writestr("sheet.xml", xml)
        return self.folder / file

    def check_too_large(self, path):
        done = stance("run", path)
        self.assertEqual(done.returncode, 1)
        self.assertIn("too large once unpacked", done.stderr)

    def test_a_workbook_is_a_world_and_a_script_of_inputs(self):
        world = self.workbook("game.xlsx", worksheet("state,on,do", 'Off,Flip,say "click"'))
        script = self.workbook("script.xlsx", worksheet("at,event", "1,Flip", "2,Flip"))
        done = stance("run", world, "--inputs", script, "--ticks", 5)
        self.assertEqual((done.returncode, done.stdout.count("click")), (0, 2), done.stderr)

    def test_a_mistake_names_its_sheet_and_cell(self):
        done = stance("run", self.workbook("game.xlsx", worksheet("state,on,to", "Off,Flip,Of")))
        self.assertIn("game.xlsx[lamp]:C2: error", done.stderr)

    def test_unpacked_size_is_capped_whatever_the_archive_states(self):
        path = self.workbook("game.xlsx", worksheet() + " " * (65 * MIB))
        self.check_too_large(path)
        data = bytearray(path.read_bytes())
        struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, 100)
        path.write_bytes(data)
        self.check_too_large(path)

    def test_a_part_counts_each_time_that_it_is_unpacked(self):
        self.check_too_large(self.workbook("game.xlsx", worksheet() + " " * (8 * MIB), range(33)))
