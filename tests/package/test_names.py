"""Holds tests/release to using every public name: clang lists those that the headers declare, and those it uses."""

import unittest
from pathlib import Path

from clang.cindex import AccessSpecifier, CursorKind, Index

SOURCE = Path(__file__).resolve().parents[2]
INCLUDE = SOURCE / "include"
PROGRAM = SOURCE / "tests/release"
SCOPES = {CursorKind.NAMESPACE, CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.ENUM_DECL,
          CursorKind.CLASS_TEMPLATE, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION}
NAMED = SCOPES | {CursorKind.CXX_METHOD, CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.FIELD_DECL,
                  CursorKind.VAR_DECL, CursorKind.ENUM_CONSTANT_DECL, CursorKind.TYPE_ALIAS_DECL}


def full_name(cursor):
    """Such as stance::World::step, without template arguments."""
    parent = cursor.semantic_parent
    name = cursor.spelling.split("<")[0]
    return name if parent is None or parent.kind == CursorKind.TRANSLATION_UNIT else f"{full_name(parent)}::{name}"


def declared(scope):
    for cursor in scope.get_children():
        name = cursor.spelling.split("<")[0]
        hidden = cursor.access_specifier == AccessSpecifier.PRIVATE or name == "detail" or name.endswith("_")
        if cursor.kind not in NAMED or hidden or name == scope.spelling or name.startswith("operator"):
            continue
        if cursor.kind != CursorKind.NAMESPACE:
            yield full_name(cursor)
        if cursor.kind in SCOPES:
            yield from declared(cursor)


def used(scope):
    for cursor in scope.walk_preorder():
        if cursor.referenced is not None:
            yield full_name(cursor.referenced)
        if cursor.kind == CursorKind.CXX_METHOD and cursor.is_virtual_method():
            for base in cursor.semantic_parent.get_children():
                if base.kind == CursorKind.CXX_BASE_SPECIFIER:
                    yield f"{full_name(base.referenced)}::{cursor.spelling}"


class Names(unittest.TestCase):
    def test_the_release_program_uses_each_public_name(self):
        files = [*(file for file in INCLUDE.rglob("*.hpp") if "detail" not in file.parts), *PROGRAM.glob("*.cpp")]
        text = "".join(f'#include "{file}"\n' for file in files)
        unit = Index.create().parse("all.cpp", ["-std=c++20", f"-I{INCLUDE}"], [("all.cpp", text)])
        self.assertEqual([str(fault) for fault in unit.diagnostics], [])
        public, uses = set(), set()
        for cursor in unit.cursor.get_children():
            if cursor.location.file and Path(cursor.location.file.name).is_relative_to(PROGRAM):
                uses.update(used(cursor))
            elif cursor.kind == CursorKind.NAMESPACE and cursor.spelling == "stance":
                public.update(declared(cursor))
        self.assertLessEqual({"stance::World::step", "stance::kit::Box::layers"}, public)
        self.assertEqual(sorted(public - uses), [])
