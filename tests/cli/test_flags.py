"""Tests flags, help and exit statuses."""

import os
import subprocess
import unittest

from support import ENDLESS, HANG, LAMP, STANCE, Case, Terminal, pick, stance

DICE = """
    state | on   | do
    Roll  | tick | say "{random(1, 1000000)}"
"""


class Usage(Case):
    def test_help_lists_subcommands_and_examples(self):
        self.assertRegex(self.output("--help"), r"(?s)\n  run .*\n  new .*Examples:")

    def test_run_help_names_every_flag(self):
        text = self.output("run", "--help")
        for flag in "ticks rate seed inputs format status-every realtime interactive".split():
            self.assertIn(f"--{flag} ", text)

    def test_version(self):
        self.assertRegex(self.output("--version"), r"^stance \d+\.\d+\.\d+\n$")

    def test_wrong_usage_exits_with_2_and_points_to_help(self):
        for arguments in [], ["fly"], ["--fly"], ["run"], ["new"], ["run", "a", "b"], ["run", "a", "--ticks"]:
            with self.subTest(arguments):
                run = stance(*arguments)
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn("--help", run.stderr)

    def test_a_stray_word_is_named(self):
        self.assertIn("unknown option '--tick'", stance("run", "a", "--tick", 3).stderr)
        self.assertIn("unexpected argument 'b'", stance("run", "a", "b").stderr)
        self.assertIn("unknown subcommand 'fly'", stance("fly").stderr)

    def test_bad_values_are_wrong_usage_and_name_their_flag(self):
        bad = {
            "--ticks": ["-1", "1.5", "ten", "", "0x10", str(2**63), "2h", "s", "-1s", "1.2.3s", "9" * 20 + "s"],
            "--rate": ["0", "-1", "nan", "inf", "1e999", "1e-999", "60hz", "1,5", ""],
            "--seed": ["-1", str(2**64), "1.0"],
            "--status-every": ["-1", "x", "0.5"],
            "--why": ["lamp@2h", "lamp@", "@1s"],
            "--hide": ["mail", "say,x"],
            "--format": ["xml", "1"],
            "--encoding": ["klingon", "", "gbk//IGNORE"],
        }
        world = self.world(lamp=LAMP)
        for flag, value in ((flag, value) for flag, values in bad.items() for value in values):
            with self.subTest(flag=flag, value=value):
                run = stance("run", world, flag, value)
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn(flag, run.stderr)


class Flags(Case):
    def test_an_encoding_settles_what_would_be_guessed(self):
        sheet = self.world(lamp=LAMP) / "lamp.csv"
        sheet.write_bytes('state;on;do\nOff;enter;say "Привет"\n'.encode("cp1251"))
        self.assertIn("--encoding", stance("run", sheet).stderr)
        run = stance("run", sheet, "--encoding", "windows-1251")
        self.assertEqual(run.stderr, "")
        self.assertIn("Привет", run.stdout)

    def test_ticks_are_decimal_and_default_to_60(self):
        world = self.world(lamp=LAMP)
        for flags, count in ([], 60), (["--ticks", "0"], 0), (["--ticks", "010"], 10):
            self.assertEqual(pick(self.records(world, *flags), "status", "vars"), [{"count": count}])

    def test_a_time_is_taken_wherever_ticks_are(self):
        world = self.world(lamp=LAMP)
        for time, rate, tick in ("2s", 60, 120), ("25MS", 60, 2), ("0.1s", 30, 3), ("3 ticks", 5, 3), ("0s", 60, 0):
            self.assertEqual(pick(self.records(world, "--ticks", time, "--rate", rate), "status", "tick"), [tick])
        records = self.records(world, "--ticks", "1s", "--status-every", "500ms", "--rate", 10)
        self.assertEqual(pick(records, "status", "tick"), [0, 5, 10])
        by_time, by_tick = (self.output("run", world, "--why", query) for query in ("lamp@2.5s", "lamp@150"))
        self.assertEqual(by_time, by_tick)

    def test_only_and_hide_leave_out_records_and_change_no_other(self):
        cast = "agent | chart | count \n desk | lamp | \n desk2 | lamp | \n street | lamp | 2"
        world = self.world(lamp=LAMP, cast=cast, script="at | event \n 1 | Flip")
        whole = self.records(world)
        for flags, agents in (["DESK"], {"desk"}), (["street"], {"street#1", "street#2"}), (
                ["street#2", "--only", "desk2"], {"street#2", "desk2"}):
            self.assertEqual(self.records(world, "--only", *flags), [one for one in whole if one["agent"] in agents])
        for kinds in "enter", "exit", "say,receive", "status":
            self.assertEqual(self.records(world, "--hide", kinds), [one for one in whole if one["type"] not in kinds])
        text = self.output("run", world, "--only", "desk", "--hide", "say")
        self.assertRegex(text, "desk +→ On")
        self.assertNotRegex(text, "street|desk2|click")
        run = stance("run", world, "--only", "stret")
        self.assertEqual(run.returncode, 1)
        self.assertIn("--only: there is no agent or group 'stret'; did you mean 'street'?", run.stderr)

    def test_rate_defaults_to_60_and_may_be_fractional(self):
        world = self.world(egg='state | on | do \n Boil | after 1s | say "done"')
        self.assertEqual(pick(self.records(world), "say", "tick"), [60])
        self.assertEqual(pick(self.records(world, "--rate", "2.5"), "say", "tick"), [3])

    def test_all_64_bits_of_the_seed_count(self):
        world = self.world(dice=DICE)
        runs = [self.output("run", world, "--seed", seed) for seed in (0, 2**32, 2**63, 2**64 - 2, 2**64 - 1)]
        self.assertEqual(len(set(runs)), len(runs))
        self.assertEqual(self.output("run", world), runs[0])

    def test_status_every_includes_tick_0_and_writes_the_last_once(self):
        world = self.world(lamp=LAMP)
        for ticks, expected in (0, [0]), (6, [0, 3, 6]), (7, [0, 3, 6, 7]):
            records = self.records(world, "--ticks", ticks, "--status-every", 3)
            self.assertEqual(pick(records, "status", "tick"), expected)

    def test_inputs_replace_those_of_the_world(self):
        world = self.world(lamp=LAMP, script="at | event \n 1 | Flip")
        script = self.world(other="at | event \n 5 | Flip") / "other.csv"
        self.assertEqual(pick(self.records(world, "--inputs", script), "receive", "tick"), [5])

    def test_format_none_writes_nothing(self):
        self.assertEqual(self.output("run", self.world(dice=DICE), "--format", "none", "--status-every", 1), "")

    def test_realtime_changes_no_record(self):
        world = self.world(dice=DICE)
        self.assertEqual(self.records(world, "--rate", 1000, "--realtime"), self.records(world, "--rate", 1000))

    def test_realtime_shows_a_tick_and_then_waits_for_the_next(self):
        with Terminal("run", self.world(lamp=LAMP), "--realtime", "--rate", "1e-300") as terminal:
            self.assertIn("Off", terminal.read(until="Off"))
            self.assertRaises(subprocess.TimeoutExpired, terminal.process.wait, 0.2)


class Failures(Case):
    def test_missing_files_are_named(self):
        world = self.world(lamp=LAMP)
        for arguments in [world / "gone.csv"], [world, "--inputs", world / "gone.csv"]:
            run = stance("run", *arguments)
            self.assertEqual((run.returncode, run.stdout), (1, ""))
            self.assertIn("gone.csv", run.stderr)

    def test_refused_world_shows_all_its_errors_and_runs_nothing(self):
        run = stance("run", self.world(miner="variable | start \n gold | 0 \n\n state | on | do | to \n"
                                             "Dig | tick | golf += 1 | \n | Hit | | Nowhere"))
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertRegex(run.stderr, r"miner\.csv:C5: error: .*'golf'.*'gold'")
        self.assertRegex(run.stderr, r"miner\.csv:D6: error: .*'Nowhere'")

    def test_stopped_agent_exits_with_1_while_the_others_go_on(self):
        world = self.world(lamp=LAMP, loop=ENDLESS)
        for form in "none", "jsonl", "text":
            run = stance("run", world, "--format", form)
            self.assertEqual(run.returncode, 1)
            self.assertRegex(run.stderr, r"error: .*Ping")
        self.assertIn("count=60", run.stdout)
        self.assertIn("stopped", run.stdout)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_lost_output_is_an_error(self):
        world = self.world(dice=DICE)
        for arguments in ["--version"], ["run", world], ["run", world, "--format", "jsonl", "--ticks", 10**15]:
            with open("/dev/full", "w") as full:
                run = stance(*arguments, stdout=full)
            self.assertEqual(run.returncode, 1)
            self.assertIn("cannot write", run.stderr)

    def test_closed_pipe_ends_the_run_quietly(self):
        command = [STANCE, "run", self.world(dice=DICE), "--ticks", str(10**15)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.wait(HANG), process.stderr.read()), (0, b""))
