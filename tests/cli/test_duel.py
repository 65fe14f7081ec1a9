"""Tests the duel's command line. The duel runs in an empty folder with no display."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from support import HANG, ROOT, STANCE, Case, needs_window_program

DUEL = Path(STANCE).with_name("stance-duel")


@needs_window_program(DUEL)
class Duel(Case):
    def duel(self, *flags):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        command = [DUEL, "--headless", *map(str, flags)]
        return subprocess.run(
            command, cwd=self.folder(), env=environment, capture_output=True, encoding="utf-8", timeout=HANG
        )

    def report(self, *flags):
        run = self.duel(*flags)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout

    def sheets(self, name, old, new):
        """A copy of the sheets, with one of them edited."""
        folder = shutil.copytree(ROOT / "examples" / "duel" / "sheets", self.folder() / "sheets")
        text = (folder / name).read_text()
        self.assertIn(old, text)
        (folder / name).write_text(text.replace(old, new))
        return folder

    def refusal(self, status, *flags):
        run = self.duel(*flags)
        self.assertEqual((run.returncode, run.stdout), (status, ""), flags)
        return run.stderr

    def test_report_names_the_winner_and_accounts_for_all_the_time(self):
        head, *fighters = self.report("--autoplay").split("\n\n")
        duration = float(re.fullmatch(r"winner: (?:player|boss)\nduration: (\S+) s \(\d+ frames\)", head)[1])
        self.assertEqual(len(fighters), 2)
        for fighter in fighters:
            self.assertAlmostEqual(sum(map(float, re.findall(r"(\S+) s$", fighter, re.M))), duration, delta=0.07)

    def test_seed_decides_the_fight(self):
        first = self.report("--autoplay", "--seed", 10)
        self.assertEqual(self.report("--autoplay", "--seed", "010"), first)
        self.assertNotEqual(self.report("--autoplay", "--seed", 11), first)

    def test_player_who_does_nothing_loses(self):
        self.assertIn("winner: boss", self.report())

    def test_frames_ends_the_fight_early(self):
        self.assertIn("winner: none\nduration: 1.50 s (90 frames)", self.report("--ticks", 90))
        self.assertIn("(90 frames)", self.report("--ticks", "1.5s"))
        self.assertIn("(2 frames)", self.report("--ticks", "25ms"))
        self.assertIn("(0 frames)", self.report("--ticks", 0))

    def test_frames_is_a_hidden_name_of_ticks(self):
        self.assertEqual(self.report("--frames", 90), self.report("--ticks", 90))
        wrong = self.duel("--frames", "1.5")
        self.assertEqual((wrong.returncode, "--frames" in wrong.stderr), (2, True))
        shown = self.duel("--help").stdout
        self.assertEqual(["--ticks N" in shown, "--frames" in shown, "--sheets FOLDER" in shown], [True, False, True])

    def test_screenshot_is_saved_with_no_display(self):
        picture = self.folder() / "last.png"
        self.report("--ticks", 90, "--screenshot", picture)
        self.assertEqual(picture.read_bytes()[:8], b"\x89PNG\r\n\x1a\n")

    def test_screenshot_that_cannot_be_saved_is_an_error(self):
        run = self.duel("--ticks", 1, "--screenshot", self.folder() / "nowhere" / "last.png")
        self.assertEqual(run.returncode, 1)
        self.assertIn("last.png", run.stderr)

    def test_edited_sheet_changes_the_fight(self):
        self.assertNotIn("Barbs", self.report("--sheets", self.sheets("boss.md", "not angry", "boss_hp > 0")))
        self.assertIn("Barbs", self.report("--sheets", self.sheets("boss.md", "boss_hp <= ANGRY_HP", "true")))

    def test_broken_sheet_gives_its_errors(self):
        errors = self.refusal(1, "--sheets", self.sheets("boss.md", "Whirl: 10", "Wirl: 10"))
        self.assertEqual(len(re.findall(r"boss\.md:\w+: error: .*'Wirl'", errors)), 2, errors)

    def test_missing_sheets_are_named(self):
        self.assertIn("nowhere", self.refusal(1, "--sheets", "nowhere"))
        for name in ("boss", "barb", "autoplay"):
            folder = self.sheets(f"{name}.md", "#", "#")
            (folder / f"{name}.md").unlink()
            self.assertIn(f"{folder}: error: unknown chart '{name}'", self.refusal(1, "--sheets", folder))

    def test_hard_chooses_the_other_boss(self):
        self.assertNotEqual(self.report("--autoplay", "--hard"), self.report("--autoplay"))
        folder = self.sheets("hard_boss.md", "| 7 ", "| 10 ")
        self.assertIn("Barbs", self.report("--sheets", folder, "--hard"))
        self.assertNotIn("Barbs", self.report("--sheets", folder))

    def test_only_hard_needs_the_sheet_of_the_harder_boss(self):
        folder = self.sheets("hard_boss.md", "#", "#")
        (folder / "hard_boss.md").unlink()
        self.assertEqual(self.report("--sheets", folder), self.report())
        self.assertIn("--hard needs a sheet named hard_boss", self.refusal(1, "--sheets", folder, "--hard"))

    def test_trace_of_a_whole_fight_with_barbs_and_hit_stop_can_be_viewed(self):
        trace = self.folder() / "fight.json"
        self.assertIn("Barbs", self.report("--autoplay", "--trace", trace))
        self.output("view", trace)

    def test_unknown_animation_or_cue_is_reported_once_and_the_fight_goes_on(self):
        for edit in (("boss.md", 'play("idle")', 'play("idel")'), ("attack.md", 'cue("wind_up")', 'cue("idel")')):
            run = self.duel("--sheets", self.sheets(*edit))
            self.assertEqual((run.returncode, run.stdout), (1, self.report()))
            self.assertEqual(run.stderr.count("'idel'"), 1)

    def test_fight_that_cannot_end_is_cut_short(self):
        run = self.duel("--sheets", self.sheets("boss.md", "| tick                      | decided ", "| tick | true "))
        self.assertEqual(run.returncode, 1)
        self.assertIn("winner: none", run.stdout)
        self.assertIn("nobody has won", run.stderr)

    def test_wrong_usage(self):
        for flag, value in (("--seed", -1), ("--seed", 2**64), ("--ticks", "1.5"), ("--ticks", -1), ("--sheets", "")):
            self.assertIn(flag, self.refusal(2, flag, value))
        self.assertIn("--fast", self.refusal(2, "--fast"))
