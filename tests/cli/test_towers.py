"""Tests the tower defence: its sheets through `stance run`, and its own program with no display."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from support import HANG, ROOT, STANCE, Case, needs_window_program

SHEETS = ROOT / "examples" / "towers" / "sheets"
TOWERS = Path(STANCE).with_name("stance-towers")


class Sheets(Case):
    def play(self, ticks, *inputs):
        """Returns the shared variables at the end, the last status of each agent, and what was said."""
        script = self.folder() / "inputs.csv"
        script.write_text("\n".join(["at,agent,event", *inputs]))
        trace = self.output("run", SHEETS, "--inputs", script, "--ticks", ticks, "--seed", 1, "--format", "jsonl")
        records = [json.loads(line) for line in trace.splitlines()]
        shared = next(record["vars"] for record in records if record["type"] == "shared")
        agents = {record["agent"]: record for record in records if record["type"] == "status"}
        return shared, agents, [record["text"] for record in records if record["type"] == "say"]

    def test_bot_wins_and_no_enemy_or_shot_is_left(self):
        shared, agents, _ = self.play("300s", "0,bot,Autoplay")
        self.assertEqual((agents["referee"]["states"], shared["wave"]), (["Won"], 6))
        rows = {name.split("#")[0] for name in agents}
        self.assertLessEqual({"archer", "cannon", "frost"}, rows)
        self.assertFalse(rows & {"goblin", "wolf", "ogre", "shot", "coin"})

    def test_idle_player_loses_and_can_then_buy_nothing(self):
        shared, agents, _ = self.play("100s", "99s,west#1,Buy.archer")
        self.assertEqual((agents["referee"]["states"], shared["lives"]), (["Lost"], 0))
        self.assertNotIn("archer#1", agents)

    def test_two_plots_cannot_spend_the_same_gold(self):
        shared, agents, said = self.play(2, "1,west,Buy.cannon")
        self.assertEqual((shared["gold"], said), (30, ["You cannot afford that tower."]))
        self.assertEqual([name for name in agents if name.startswith("cannon")], ["cannon#1"])

    def test_plot_holds_one_tower(self):
        shared, agents, _ = self.play(2, "1,west#1,Buy.archer", "1,west#1,Buy.archer", "1,west#1,Sell")
        self.assertEqual((shared["gold"], "archer#1" in agents, "archer#2" in agents), (80, True, False))

    def test_sale_refunds_half_and_removes_only_that_tower(self):
        shared, agents, _ = self.play("1s", "1,west,Buy.archer", "1s,west#1,Sell")
        self.assertEqual((shared["gold"], "archer#1" in agents, "archer#2" in agents), (60, False, True))
        self.assertEqual(agents["west#1"]["states"], ["Free"])


@needs_window_program(TOWERS)
class Program(Case):
    def towers(self, *flags):
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        command = [TOWERS, "--headless", *map(str, flags)]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=HANG)

    def report(self, *flags):
        run = self.towers(*flags)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return dict(line.split(": ") for line in run.stdout.splitlines())

    def test_autoplay_wins_and_an_idle_player_loses(self):
        self.assertEqual(self.report("--autoplay", "--seed", 2)["result"], "won")
        self.assertEqual(self.report("--seed", 2)["result"], "lost")

    def test_frames_is_a_hidden_name_of_ticks(self):
        self.assertEqual([self.report(flag, 90)["ticks"] for flag in ("--frames", "--ticks")], ["90", "90"])
        wrong = self.towers("--frames", "1.5")
        self.assertEqual((wrong.returncode, "--frames" in wrong.stderr), (2, True))
        shown = self.towers("--help").stdout
        self.assertEqual(["--ticks N" in shown, "--frames" in shown, "--sheets FOLDER" in shown], [True, False, True])

    def test_screenshot_is_saved_with_no_display(self):
        picture = self.folder() / "last.png"
        self.assertEqual(self.report("--autoplay", "--ticks", "25s", "--screenshot", picture)["result"], "undecided")
        self.assertEqual(picture.read_bytes()[:8], b"\x89PNG\r\n\x1a\n")

    def test_sheets_that_lack_what_the_window_shows_are_refused_by_name(self):
        for name in "gold", "countdown", "FROST_PRICE", "Free":
            folder = shutil.copytree(SHEETS, self.folder() / name)
            for sheet in folder.glob("*.md"):
                sheet.write_text(sheet.read_text().replace(name, "renamed"))
            run = self.towers("--sheets", folder, "--ticks", 1)
            self.assertEqual((run.returncode, run.stdout), (1, ""), name)
            self.assertIn(f"'{name}'", run.stderr)

    def test_wrong_usage(self):
        for flag, value in ("--seed", -1), ("--ticks", "1.5"), ("--sheets", ""):
            run = self.towers(flag, value)
            self.assertEqual(run.returncode, 2)
            self.assertIn(flag, run.stderr)
