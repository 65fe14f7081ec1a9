"""Runs the tests of the worlds under examples/, and checks what the guide says of the duel and of West World."""

import csv
import shutil
import subprocess
from pathlib import Path

from support import HANG, ROOT, SANITIZED, STANCE, Case, needs_window_program, stance

EXAMPLES = ROOT / "examples"
WESTWORLD = EXAMPLES / "westworld"
SPARRING = EXAMPLES / "duel" / "sheets"
DUEL = Path(STANCE).with_name("stance-duel")

# For each world: a sheet, an edit to it, and a test that the edit must break.
EDITS = {
    "westworld": ("cook.csv", "send StewReady to spouse", "", "supper.csv"),
    "hero": ("hero.csv", "3,4,104", "3,4,105", "combo.csv"),
    "towers/sheets": ("plot.md", "| REFUND | 0.5 |", "| REFUND | 1.0 |", "buy_and_sell.md"),
    "town/sheets": ("folk.md", "value > heard", "value >= heard", "rumour.md"),
    "zones/sheets": ("resident.md", "; raise Rumour with value", "", "letters.md"),
    "duel/sheets": ("boss.md", "4 ticks", "1 tick", "hit.md"),
}


class Tests(Case):
    def test_every_example_is_listed_here(self):
        folders = {folder.name for folder in EXAMPLES.iterdir() if folder.is_dir()} - {"common", "c"}  # no sheets
        self.assertEqual({world.split("/")[0] for world in EDITS}, folders)

    def test_every_example_passes_its_tests(self):
        for world in EDITS:
            with self.subTest(world):
                self.output("test", EXAMPLES / world, "--seeds", 2 if SANITIZED else 20)

    def test_a_stored_way_of_a_proof_still_breaks_its_claim(self):
        stored = ROOT / "tests" / "data" / "version-2"
        run = stance("test", stored / "coin.csv", stored / "coin-test.csv")
        self.assertEqual(run.returncode, 1)
        self.assertIn("coin.heads = 2", run.stdout + run.stderr)

    def test_a_mistaken_edit_fails_a_test(self):
        for world, (sheet, old, new, test) in EDITS.items():
            with self.subTest(world):
                folder = shutil.copytree(EXAMPLES / world, self.folder() / "world")
                text = (folder / sheet).read_text(encoding="utf-8")
                self.assertIn(old, text)
                (folder / sheet).write_text(text.replace(old, new), encoding="utf-8")
                run = stance("test", folder)
                self.assertEqual(run.returncode, 1)
                self.assertIn(f"FAILED  {folder / 'tests' / test}", run.stdout)


class Sparring(Case):
    def fights(self, seeds):
        """For each seed, whether the fox won and on which tick the fight ended."""
        table = self.folder() / "fights.csv"
        self.output("sweep", SPARRING, "--seeds", seeds, "--until", "heron.boss_hp <= 0 or fox.hp <= 0", "--ticks",
                    "300s", "--measure", "won=if(fox.hp > 0, 1, 0)", "-o", table)
        with open(table, encoding="utf-8-sig", newline="") as file:
            return [(row["won"] == "1", int(row["tick"])) for row in csv.DictReader(file)]

    def test_the_bot_wins_about_half_of_its_fights(self):
        seeds = 40 if SANITIZED else 400
        wins = sum(won for won, _ in self.fights(seeds))
        self.assertAlmostEqual(wins, seeds / 2, delta=1.5 * seeds**0.5)  # Three standard deviations.

    @needs_window_program(DUEL)
    def test_most_fights_end_on_the_same_tick_and_with_the_same_winner_as_in_the_game(self):
        fights, same = self.fights(40), 0
        for seed, (won, tick) in enumerate(fights):
            command = [DUEL, "--sheets", SPARRING, "--autoplay", "--headless", "--seed", str(seed)]
            report = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=HANG, check=True).stdout
            same += ("winner: player" in report) == won and f"({tick} frames)" in report
        self.assertGreater(same, len(fights) / 2, "the sparring sheets no longer do what the game's C++ does")


class Proofs(Case):
    def prove(self, *flags):
        return stance("prove", WESTWORLD, "--rate", 1.25, *flags)

    def test_nobody_is_ever_stuck_in_debt_or_late_for_supper(self):
        run = self.prove("--set", "VAULT=20", "--no-dead-ends", "--always", "bob.wealth >= 0",
                         "--always", "not elsa.cooking or bob.place == shack")
        self.assertEqual((run.returncode, run.stdout.count("proved: ")), (0, 3), run.stdout)

    def test_a_large_vault_leaves_the_answer_unknown(self):
        run = self.prove("--no-dead-ends", "--max-states", 5000)
        self.assertEqual(run.returncode, 3)
        self.assertIn("bob.wealth kept growing", run.stdout)

    def test_other_numbers_break_the_claims_with_a_test_that_fails(self):
        for setting, claim in ("POCKETS=5", "bob.wealth >= 0"), ("COMFORT=3", "not elsa.cooking or bob.place == shack"):
            with self.subTest(setting):
                way = self.folder() / "way.csv"
                run = self.prove("--set", "VAULT=20", "--set", setting, "--always", claim, "-o", way)
                self.assertEqual(run.returncode, 1)
                replay = stance("test", WESTWORLD, way)
                self.assertEqual(replay.returncode, 1)
                self.assertIn("this is false on tick 6", replay.stderr)
