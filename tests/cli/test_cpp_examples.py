"""Tests the examples that are C++ programs. Each runs in an empty folder, so none can depend on its folder."""

import shutil
import subprocess
from pathlib import Path

from support import HANG, ROOT, STANCE, Case

WESTWORLD = Path(STANCE).with_name("stance-westworld")
HERO = Path(STANCE).with_name("stance-hero")


class Example(Case):
    def launch(self, *command):
        return subprocess.run(command, cwd=self.folder(), capture_output=True, encoding="utf-8", timeout=HANG)

    def lines(self, *command):
        run = self.launch(*command)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout.splitlines()


class WestWorld(Example):
    def test_every_tick_has_the_numbers_of_the_original_program(self):
        expected = (ROOT / "tests" / "data" / "westworld-expected.csv").read_text().splitlines()
        self.assertEqual(self.lines(WESTWORLD, "--numbers"), [line for line in expected if not line.startswith("#")])

    def test_bob_says_what_he_says_in_the_sheets(self):
        records = self.records(ROOT / "examples" / "westworld", "--rate", 1.25)
        said = [record for record in records if record["type"] == "say" and record["agent"] == "bob"]
        expected = [f"{record['tick']:2}   Bob: {record['text']}" for record in said]
        self.assertGreaterEqual(len(expected), 60)
        self.assertEqual([line for line in self.lines(WESTWORLD) if " Bob: " in line], expected)

    def test_elsa_serves_each_stew_two_ticks_after_she_starts_it(self):
        day = self.lines(WESTWORLD)
        self.assertEqual([int(line[:2]) for line in day if "Elsa: Boots off" in line], [15, 26, 36, 46, 56])
        self.assertEqual([int(line[:2]) for line in day if "Elsa: Stew!" in line], [17, 28, 38, 48, 58])
        self.assertTrue(any("Elsa: Nobody strike it rich" in line for line in day))

    def test_real_time_shows_the_same_day_as_it_goes(self):
        with subprocess.Popen([WESTWORLD, "--realtime"], stdout=subprocess.PIPE, encoding="utf-8") as process:
            opening = [process.stdout.readline().rstrip("\n") for _ in range(3)]
            process.kill()
            rest = process.stdout.read().splitlines()
        day = self.lines(WESTWORLD)
        self.assertEqual(opening, day[:3])
        self.assertLess(len(opening + rest), len(day))
        self.assertNotEqual(process.returncode, 0)


class Hero(Example):
    def copy(self, old, new):
        folder = shutil.copytree(ROOT / "examples" / "hero", self.folder() / "hero")
        sheet = folder / "hero.csv"
        sheet.write_text(sheet.read_text().replace(old, new))
        return folder

    def test_the_observer_prints_each_real_change(self):
        changes = [line.strip() for line in self.lines(HERO) if line.startswith(" ")]
        expected = [
            "state 1 -> 2: run, 100 health",
            "state 2 -> 1: idle, 100 health",
            "state 1 -> 3: slash, 100 health",
            "state 3 -> 4: sweep, 100 health",
            "state 4 -> 5: dragon_strike, 100 health",
            "ignored",
            "state 5 -> 1: idle, 100 health",
            "state 1 -> 6: hurt, 60 health",
            "state 6 -> 1: idle, 60 health",
            "state 1 -> 7: die, 0 health",
            "ignored",
        ]
        self.assertEqual(changes, expected)

    def test_an_edited_table_changes_the_fight(self):
        self.assertIn("    state 1 -> 6: hurt, 85 health", self.lines(HERO, self.copy("hp,int,100", "hp,int,200")))

    def test_a_call_that_the_game_lacks_is_refused_at_its_cell(self):
        run = self.launch(HERO, self.copy('play(""run"")', 'dance(""run"")'))
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertRegex(run.stderr, r"hero\.csv:E9: error: .*dance")

    def test_a_missing_folder_is_named(self):
        run = self.launch(HERO, "nowhere")
        self.assertEqual(run.returncode, 1)
        self.assertIn("nowhere: error:", run.stderr)


class Usage(Example):
    def test_an_unknown_flag_shows_what_help_shows(self):
        for program in WESTWORLD, HERO:
            run = self.launch(program, "--fast")
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn(f"usage: {program.name}", run.stderr)
            self.assertEqual(run.stderr.splitlines(), self.lines(program, "--help"))
