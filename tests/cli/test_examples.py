"""Tests the worlds under examples/."""

import csv

from support import ROOT, Case, pick

WESTWORLD = ROOT / "examples" / "westworld"
HERO = ROOT / "examples" / "hero"


class WestWorld(Case):
    def test_every_tick_has_the_numbers_of_the_original_program(self):
        lines = (ROOT / "tests" / "data" / "westworld-expected.csv").read_text().splitlines()
        _, *expected = csv.reader(line for line in lines if not line.startswith("#"))
        for seed in range(5):
            records = self.records(WESTWORLD, "--rate", 1.25, "--seed", seed, "--status-every", 1)
            statuses = [record for record in records if record["type"] == "status" and record["tick"] > 0]
            rows = []
            for bob, elsa in zip(statuses[::2], statuses[1::2]):
                numbers = [bob["vars"][name] for name in ("place", "gold", "wealth", "thirst", "fatigue")]
                row = bob["tick"], *bob["states"], *numbers, *elsa["states"], int(elsa["vars"]["cooking"])
                rows.append([str(cell) for cell in row])
            self.assertEqual(rows, expected)

    def test_the_default_day_has_every_state_and_chore(self):
        records = self.records(WESTWORLD, "--rate", 1.25, "--status-every", 1)
        self.assertEqual(set(pick(records, "enter", "state")),
                         {"Sleep", "Dig", "Bank", "Drink", "Eat", "Housework", "Cook", "Bathroom"})
        self.assertEqual(len({values["chore"] for values in pick(records, "status", "vars") if "chore" in values}), 3)

    def test_the_script_fits_80_columns_in_full(self):
        script = self.output("run", WESTWORLD, "--rate", 1.25)
        self.assertLessEqual(max(map(len, script.splitlines())), 80)
        self.assertNotIn("left out", script)


class Hero(Case):
    def test_the_default_run_tells_the_whole_story(self):
        records = self.records(HERO)
        story = "idle run run idle slash sweep dragon_strike idle run idle hurt hurt idle slash die"
        self.assertEqual([clip for [clip] in pick(records, "call", "args")], story.split())
        self.assertEqual(pick(records, "status", "vars"), [{"hp": 0}])

    def test_the_longest_combination_wins(self):
        for keys, state in ("3", "3"), ("3+4", "4"), ("5+3+4", "5"), ("4+5", "1"):
            self.assertEqual(pick(self.records(HERO, "--interactive", input=keys), "status", "states"), [[state]])
