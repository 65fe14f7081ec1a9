"""Holds tests/release/c to using every function, type, field and constant of the C headers."""

import unittest
from pathlib import Path

from clang.cindex import CursorKind, Index

SOURCE = Path(__file__).resolve().parents[2]
INCLUDE = SOURCE / "include"
PROGRAM = SOURCE / "tests/release/c/program.c"
NAMED = {CursorKind.FUNCTION_DECL, CursorKind.TYPEDEF_DECL, CursorKind.FIELD_DECL, CursorKind.ENUM_CONSTANT_DECL,
         CursorKind.VAR_DECL}


def full_name(cursor):
    """Such as stance_world_step, or stance_value.number for a field."""
    owner = f"{cursor.semantic_parent.spelling}." if cursor.kind == CursorKind.FIELD_DECL else ""
    return owner + cursor.spelling


class Names(unittest.TestCase):
    def test_the_release_program_uses_each_public_name(self):
        headers = [word for header in INCLUDE.rglob("*.h") for word in ("-include", str(header))]
        flags = ["-std=c99", f"-I{INCLUDE}", "-DWITH_DEBUG", '-DRELEASE_FOLDER=""', *headers]
        unit = Index.create().parse(str(PROGRAM), flags)
        self.assertEqual([str(fault) for fault in unit.diagnostics], [])
        public, uses = set(), set()
        for cursor in unit.cursor.walk_preorder():
            file = Path(cursor.location.file.name if cursor.location.file else "")
            if file == PROGRAM and cursor.referenced is not None:
                uses.add(full_name(cursor.referenced))
            elif file.is_relative_to(INCLUDE) and cursor.kind in NAMED:
                public.add(full_name(cursor))
        self.assertLessEqual({"stance_world_step", "stance_agent", "STANCE_OK", "stance_debug_options.port"}, public)
        self.assertEqual(sorted(public - uses), [])
