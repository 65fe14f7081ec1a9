"""Follows the manual's page on an ECS, with EnTT from conda-forge. Run by `./dev test package`."""

import os
import sys
import unittest
from pathlib import Path
from unittest import mock

sys.path.append(str(Path(__file__).resolve().parents[1] / "docs"))
import test_pages  # noqa: E402
from pages import SOURCE  # noqa: E402


@unittest.skipUnless(os.environ.get("STANCE_CONDA"), "EnTT is not installed")
class Ecs(unittest.TestCase):
    def test_the_example_on_entt_prints_what_the_page_shows(self):
        self.enterContext(mock.patch.dict(os.environ, {
            "STANCE_CMAKE": "cmake",
            "STANCE_BUILD": str(SOURCE / "build/release"),
            "CXXFLAGS": f"-idirafter {os.environ['STANCE_CONDA']}/include"}))
        test_pages.Pages.setUpClass()
        self.addCleanup(test_pages.Pages.doClassCleanups)
        test_pages.Pages().follow(SOURCE / "docs/ecs.md")
