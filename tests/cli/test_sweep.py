"""Tests `stance sweep`, and the flags with which `stance run` replays one of its runs."""

import csv
import itertools
import json
import math
import re
import shlex
import signal
import statistics
import zipfile
from xml.etree import ElementTree

from support import ENDLESS, Case, Terminal, accept_signals, pick, stance

BOSS = """
    constant | value
    HP       | 10
    SPEED    | 1.0

    variable | start
    life     | HP
    x        | 0.0

    state | on   | if        | do                               | to
    Fight | tick |           | life -= random(0, 3); x += SPEED |
          | Heal |           | life += 5                        |
          |      | life <= 0 |                                  | Dead
    Dead  |      |           |                                  |
"""

FIGHT = "--until", "boss.in(Dead)", "--ticks", 14, "--measure", "far=boss.x", "--measure", "left=boss.life"
GRID = "--set", "HP=10,20", "--set", "SPEED=1..2:0.5"


def read_runs(file):
    with open(file, encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


def read_page(file):
    return json.loads(re.search(r'id="sweep">(.*?)</script>', file.read_text(encoding="utf-8"))[1])


def figures(summary, measure):
    """The numbers in each row of a measure's table."""
    table = summary.partition(f"\n{measure}\n")[2].partition("\n\n")[0]
    return [[float(word) for word in re.findall(r"-?[\d.]+", row)] for row in table.splitlines()[1:]]


class SweepCase(Case):
    def setUp(self):
        self.boss = self.world(boss=BOSS)
        self.file = self.folder() / "runs.csv"
        self.page = self.folder() / "runs.html"

    def runs(self, *flags, world=None):
        self.summary = self.output("sweep", world or self.boss, "-o", self.file, *flags)
        return read_runs(self.file)


class Runs(SweepCase):
    def test_each_combination_gets_each_seed(self):
        runs = self.runs("--seeds", 2, "--seed", 5, *GRID, *FIGHT)
        self.assertEqual(list(runs[0]), ["seed", "HP", "SPEED", "tick", "far", "left", "ended_by"])
        self.assertEqual([(run["HP"], run["SPEED"], run["seed"]) for run in runs],
                         list(itertools.product(["10", "20"], ["1", "1.5", "2"], ["5", "6"])))

    def test_a_range_reaches_its_end_without_rounding_errors(self):
        for values, expected in {
            "0..0.3:0.1": ["0", "0.1", "0.2", "0.3"],
            "-1..1": ["-1", "0", "1"],
            "1s..2s:500ms": ["1s", "1.5s", "2s"],
            "max(1,2),3": ["max(1,2)", "3"],
        }.items():
            self.assertEqual([run["SPEED"] for run in self.runs("--seeds", 1, "--set", f"SPEED={values}")], expected)

    def test_a_float_constant_stays_a_float(self):
        world = self.world(clock="constant | value \n WAIT | 0.5 \n\n state | on | to \n A | after WAIT | B \n B | |")
        runs = self.runs("--seeds", 1, "--set", "WAIT=1,2", "--until", "clock.in(B)", world=world)
        self.assertEqual([run["tick"] for run in runs], ["60", "120"])

    def test_a_run_ends_by_its_condition_or_by_its_ticks(self):
        runs = self.runs("--seeds", 30, "--set", "HP=20", *FIGHT)
        ends = {(run["ended_by"], int(run["left"]) <= 0) for run in runs}
        self.assertEqual(ends, {("until", True), ("ticks", False)})
        self.assertEqual({run["tick"] for run in runs if run["ended_by"] == "ticks"}, {"14"})
        self.assertIn(f"{sum(run['ended_by'] == 'until' for run in runs)} of 30", self.summary)

    def test_a_condition_may_hold_on_tick_0(self):
        self.assertEqual(self.runs("--seeds", 1, "--until", "true"), [{"seed": "0", "tick": "0", "ended_by": "until"}])

    def test_a_time_is_counted_at_the_rate(self):
        self.assertEqual(self.runs("--seeds", 1, "--ticks", "3s", "--rate", 10)[0]["tick"], "30")

    def test_threads_change_nothing(self):
        results = [(self.runs("--seeds", 40, *GRID, *FIGHT, "--threads", count), self.summary) for count in (1, 2, 5)]
        self.assertEqual(results, [results[0]] * 3)

    def test_the_shards_together_are_the_whole(self):
        for seeds, shards in (5, 4), (1, 8):
            flags = "--seeds", seeds, *GRID, *FIGHT
            parts = [run for part in range(shards) for run in self.runs(*flags, "--shard", f"{part + 1}/{shards}")]
            self.assertCountEqual(parts, self.runs(*flags))

    def test_a_run_with_an_error_is_kept_and_fails_the_sweep(self):
        run = stance("sweep", self.world(loop=ENDLESS), "--seeds", 2, "-o", self.file)
        self.assertEqual(run.returncode, 1)
        self.assertEqual(run.stderr.count("never settles"), 1)
        self.assertEqual([run["ended_by"] for run in read_runs(self.file)], ["error", "error"])

    def test_ctrl_c_during_the_progress_bar_keeps_the_finished_runs(self):
        self.addCleanup(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP))
        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        accept_signals()
        flags = "--ticks", 20_000, "--measure", "far=boss.x", "--threads", 1
        with Terminal("sweep", self.boss, "--seeds", 1_000_000, "-o", self.file, *flags) as terminal:
            shown = ""
            while not re.search(r"run [1-9]", shown):
                shown += terminal.read(until="run ") or self.fail(shown)
            terminal.process.send_signal(signal.SIGINT)
            self.assertIn("interrupted", terminal.read())
            self.assertEqual(terminal.process.wait(), -signal.SIGINT)
        kept = read_runs(self.file)
        self.assertEqual({run["tick"] for run in kept}, {"20000"})
        self.assertEqual(kept[:1], self.runs("--seeds", 1, *flags))


class Summary(SweepCase):
    def test_the_mean_spread_and_interval_are_those_of_the_runs(self):
        for seeds, student in (2, 12.7062), (6, 2.5706), (30, 2.0452):
            runs = self.runs("--seeds", seeds, "--set", "HP=10,20", *FIGHT)
            self.assertEqual([row[0] for row in figures(self.summary, "far")], [10, 20])
            for hp, *shown in figures(self.summary, "far"):
                values = [float(run["far"]) for run in runs if int(run["HP"]) == hp]
                mean, deviation = statistics.mean(values), statistics.stdev(values)
                reach = student * deviation / math.sqrt(seeds)
                expected = mean, deviation, mean - reach, mean + reach, min(values), max(values)
                for figure, exact in zip(shown, expected, strict=True):
                    self.assertAlmostEqual(figure, exact, delta=0.006)

    def test_a_share_has_wilsons_interval(self):
        self.runs("--seeds", 30, "--set", "HP=1,20,99", *FIGHT)
        rows = figures(self.summary, "met --until")
        self.assertEqual((rows[0][1], rows[2][1]), (1, 0))
        z = statistics.NormalDist().inv_cdf(0.975)
        for _, _, _, low, high, met, runs in rows:
            centre, reach = met + z * z / 2, z * math.sqrt(met * (runs - met) / runs + z * z / 4)
            self.assertAlmostEqual(low, (centre - reach) / (runs + z * z), delta=0.0006)
            self.assertAlmostEqual(high, (centre + reach) / (runs + z * z), delta=0.0006)

    def test_one_run_has_no_spread(self):
        self.assertRegex(self.output("sweep", self.boss, "--seeds", 1, "--measure", "HP"), r"10\.00 +- +- +10 +10\n")


class Files(SweepCase):
    def workbook(self, *flags):
        """Its rows, in which numbers are floats."""
        file = self.folder() / "runs.xlsx"
        self.output("sweep", self.boss, "-o", file, *flags)
        with zipfile.ZipFile(file) as archive:
            sheet = ElementTree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
            shared = ElementTree.fromstring(archive.read("xl/sharedStrings.xml"))
        strings = ["".join(item.itertext()) for item in shared]
        self.assertIsNone(sheet.find(".//{*}f"), "a cell is a formula")
        return [[strings[int(cell[0].text)] if cell.get("t") == "s" else float(cell[0].text) for cell in row]
                for row in sheet.findall(".//{*}row")]

    def test_a_workbook_has_the_same_runs_as_numbers(self):
        flags = "--seeds", 3, *GRID, *FIGHT
        runs = self.runs(*flags)
        rows = [[cell if name == "ended_by" else float(cell) for name, cell in run.items()] for run in runs]
        self.assertEqual(self.workbook(*flags), [list(runs[0]), *rows])

    def test_a_workbook_keeps_every_digit_of_a_seed(self):
        self.assertEqual(self.workbook("--seeds", 1, "--seed", 2**63 + 1)[1][0], str(2**63 + 1))

    def check_replays(self, *flags):
        runs = iter(self.runs("--seeds", 2, "--report", self.page, *FIGHT, *flags))
        for setting in read_page(self.page)["settings"]:
            for seed in setting["seeds"]:
                status = self.replay(setting["command"], seed)
                run = next(runs)
                self.assertEqual((status["tick"], status["vars"]),
                                 (int(run["tick"]), {"life": int(run["left"]), "x": float(run["far"])}))
        self.assertEqual(list(runs), [])

    def replay(self, command, seed):
        run = stance(*shlex.split(command)[1:], "--seed", seed, "--format", "jsonl")
        self.assertEqual(run.returncode, 0, run.stderr)
        return json.loads(run.stdout.splitlines()[-1])

    def test_the_reports_command_replays_each_run(self):
        self.check_replays(*GRID)

    def test_the_reports_command_keeps_the_inputs_and_the_rate(self):
        inputs = self.world(**{"bob's $script": "at | event \n 0.3s | Heal"}) / "bob's $script.csv"
        self.check_replays("--inputs", inputs, "--rate", 10, "--seed", 40)

    def test_the_reports_command_replays_a_test_with_its_own_settings(self):
        test = "at | event | expect \n 0.3s | Heal | true \n\n constant | value \n (rate) | 10 \n (seed) | 9 \n HP | 4"
        self.check_replays("--inputs", self.world(test=test) / "test.csv", "--set", "HP=8,12")

    def test_names_stay_text(self):
        self.boss = self.boss.rename(self.folder() / "<!--<script>火")
        runs = self.runs("--seeds", 1, "--report", self.page, "--measure", "min(boss.x, 1)<HP")
        self.assertEqual(runs[0]["min(boss.x, 1)<HP"], "1")
        self.assertEqual(read_page(self.page)["world"], str(self.boss))
        self.assertNotIn("<!--<script>", self.page.read_text(encoding="utf-8"))

    def test_a_sheet_is_not_overwritten(self):
        before = (self.boss / "boss.csv").read_bytes()
        self.assertEqual(stance("sweep", self.boss, "-o", self.boss / "boss.csv").returncode, 1)
        self.assertEqual((self.boss / "boss.csv").read_bytes(), before)

    def test_a_file_that_cannot_be_written_is_refused_before_the_runs(self):
        for flag, name in ("-o", "runs.csv"), ("--report", "runs.html"):
            run = stance("sweep", self.boss, flag, self.boss / "boss.csv" / name)
            self.assertEqual((run.returncode, run.stdout), (1, ""))


class Flags(SweepCase):
    def test_wrong_flags_exit_2_and_say_why(self):
        for flags, message in {
            "--set HP=5..1": "goes up",
            "--set HP=1..5:0": "a step above 0",
            "--set HP=1,,2": "one comma",
            "--set HP=1,true": "'HP' is an int",
            "--set SPED=1": "did you mean 'SPEED'?",
            "--set life=1": "it is a variable",
            "--set HP=1 --set hp=2": "twice",
            "--until 3": "expected a bool",
            "--measure a=life": "'boss.life'",
            "--measure a=boss": "a number or a bool",
            "--measure a=random(1,2)": "may not use",
            "--measure seed=1": "no other column",
            "--shard 0/2": "--shard",
            "--shard 3/2": "--shard",
            "--seeds 0": "--seeds",
            "-o runs.txt": ".csv or .xlsx",
        }.items():
            with self.subTest(flags):
                run = stance("sweep", self.boss, *flags.split())
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn(message, run.stderr)

    def test_run_ends_on_the_first_tick_on_which_the_condition_holds(self):
        records = self.records(self.boss, "--set", "HP=999", "--set", "SPEED=2", "--until", "boss.x >= 200")
        self.assertEqual(pick(records, "status", "tick"), [100])

    def test_run_says_when_the_condition_never_held(self):
        run = stance("run", self.boss, "--until", "boss.x < 0", "--ticks", 3)
        self.assertEqual(run.returncode, 0)
        self.assertIn("has not held", run.stderr)

    def test_run_exits_2_for_a_wrong_expression(self):
        for flags in ("--until", "boss.lief > 0"), ("--until", "chance(0.5)"), ("--set", "HP=("), ("--set", "MP=1"):
            run = stance("run", self.boss, *flags)
            self.assertEqual((run.returncode, run.stdout), (2, ""), flags)
