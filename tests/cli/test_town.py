"""Tests the town's command line. The town runs with no display, mostly with a smaller crowd."""

import os
import subprocess
from pathlib import Path

from support import HANG, ROOT, STANCE, Case, needs_window_program

TOWN = Path(STANCE).with_name("stance-town")


@needs_window_program(TOWN)
class Town(Case):
    def town(self, *flags):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        command = [TOWN, "--headless", *map(str, flags)]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=HANG)

    def counts(self, *flags):
        run = self.town(*flags)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return {name: int(count) for name, count in (line.split(": ") for line in run.stdout.splitlines())}

    def village(self, old="| 100000 |", new="| 20000 |"):
        """The option that names edited sheets for 20,000 people, who are close enough to gossip."""
        texts = {sheet.name: sheet.read_text() for sheet in (ROOT / "examples" / "town" / "sheets").glob("*.md")}
        self.assertIn(old, "".join(texts.values()))
        folder = self.folder()
        for name, text in texts.items():
            (folder / name).write_text(text.replace(old, new).replace("| 100000 |", "| 20000 |"))
        return "--sheets", folder

    def test_everyone_starts_asleep_and_a_few_overhear(self):
        counts = self.counts("--ticks", 1)
        self.assertEqual(counts["townsfolk"], 100000)
        self.assertIn(counts["heard"], range(10, 200))
        self.assertEqual(counts["letters"], counts["heard"] + 1)  # The crier gets one too.
        self.assertGreater(counts["sleeping"], 99000)

    def test_rumour_spreads_by_mail(self):
        self.assertGreater(self.counts(*self.village(), "--ticks", 600)["heard"], 200)
        silent = self.village("| TALKATIVE | 0.15 |", "| TALKATIVE | 0 |")
        self.assertEqual(self.counts(*silent, "--ticks", 600)["heard"], self.counts(*silent, "--ticks", 1)["heard"])

    def test_crier_keeps_the_time(self):
        counts = self.counts(*self.village("| AN_HOUR | 2s |", "| AN_HOUR | 4 ticks |"), "--ticks", 90)
        self.assertEqual((counts["day"], counts["hour"]), (2, 2))

    def test_seed_decides_the_day(self):
        first, again, other = (self.counts(*self.village(), "--ticks", 150, "--seed", seed) for seed in (1, 1, 2))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_frames_is_a_hidden_name_of_ticks(self):
        self.assertEqual([self.counts(*self.village(), flag, 2)["frames"] for flag in ("--frames", "--ticks")], [2, 2])
        wrong = self.town("--frames", "1.5")
        self.assertEqual((wrong.returncode, "--frames" in wrong.stderr), (2, True))
        shown = self.town("--help").stdout
        self.assertEqual(["--ticks N" in shown, "--frames" in shown, "--sheets FOLDER" in shown], [True, False, True])

    def test_screenshot_is_saved_with_no_display(self):
        picture = self.folder() / "last.png"
        self.counts(*self.village(), "--ticks", 1, "--screenshot", picture)
        self.assertEqual(picture.read_bytes()[:8], b"\x89PNG\r\n\x1a\n")

    def test_sheet_that_lacks_what_the_game_uses_is_refused_by_name(self):
        for name in "newest", "walked", "number", "hour", "Drink", "Tell":
            run = self.town(*self.village(name, "renamed"), "--ticks", 1)
            self.assertEqual((run.returncode, run.stdout), (1, ""), name)
            self.assertIn(f"'{name}'", run.stderr)
        run = self.town(*self.village("| crier | crier |", "| herald | crier |"), "--ticks", 1)
        self.assertEqual((run.returncode, run.stderr), (1, "error: the sheets have no agent 'crier'\n"))

    def folk(self, old, new):
        """The option of release 0.1 that names an edited folk.md."""
        file = self.folder() / "folk.md"
        file.write_text((ROOT / "examples" / "town" / "sheets" / "folk.md").read_text().replace(old, new))
        return "--sheet", file

    def test_hidden_sheet_is_read_in_place_of_folk(self):
        self.assertEqual(self.counts(*self.folk("| PEOPLE |", "| 500 |"), "--ticks", 1)["townsfolk"], 500)
        self.assertNotIn("--sheet ", self.town("--help").stdout)

    def test_sheet_that_cannot_run_the_town_is_refused_by_its_own_path(self):
        flag, file = self.folk("| x | float |", "| hour | float |")
        run = self.town(flag, file)
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertIn(f"{file}:A", run.stderr)
        self.assertIn("no chart has a variable 'x'", run.stderr)
        self.assertIn("must not declare what world.md declares", run.stderr)
        self.assertNotIn("stance-town-", run.stderr)
        run = self.town(flag, "nowhere.md")
        self.assertEqual((run.returncode, run.stderr), (1, "nowhere.md: error: no such file or folder\n"))

    def test_wrong_usage(self):
        for flag, value in ("--seed", -1), ("--ticks", "1.5"), ("--sheets", ""):
            run = self.town(flag, value)
            self.assertEqual(run.returncode, 2)
            self.assertIn(flag, run.stderr)
