"""Tests that crowds, floods of mail and oversized worlds end with a short message, within 4 GiB."""

import unittest

from support import ENDLESS, LAMP, SANITIZED, Case, stance


def cast(chart, count):
    return f"agent | chart | count \n mob | {chart} | {count}"


class Limits(Case):
    def brief(self, world, status, *flags, **options):
        run = stance("run", world, *flags, **options)
        self.assertEqual(run.returncode, status, run.stderr[:1000])
        self.assertLess(run.stdout.count("\n"), 400)
        self.assertLess(run.stderr.count("\n"), 40)
        self.assertLess(len(run.stderr), 5000)
        return run

    def test_a_million_agents_are_summed_up(self):
        world = self.world(blink="state | on | to \n Off | tick | On \n On | tick | Off", cast=cast("blink", 10**6))
        script = self.brief(world, 0, "--ticks", 3).stdout
        self.assertEqual(script.count("in all, 1,000,000 states entered"), 4)
        for part in "999,995 more", "1,000,000 in On", "--format jsonl":
            self.assertIn(part, script)

    def test_a_small_crowd_is_shown_in_full(self):
        script = self.brief(self.world(lamp=LAMP, cast=cast("lamp", 30)), 0).stdout
        self.assertEqual(script.count("mob#30"), 2)
        self.assertNotIn("left out", script)

    def test_a_mail_storm_halts_the_world_and_names_its_event(self):
        gossip = "state | on | do \n Talk | enter | send Rumour to all \n | Rumour | send Rumour to all"
        run = self.brief(self.world(gossip=gossip, cast=cast("gossip", 100)), 1)
        self.assertRegex(run.stderr, "error: .*Rumour")
        self.assertIn("halted", run.stdout)

    def test_endless_replies_only_warn(self):
        world = self.world(echo="state | on | do \n Talk | enter | send Echo \n | Echo | send Echo")
        run = self.brief(world, 0)
        self.assertIn("warning:", run.stderr)
        self.assertIn("64 letters received", run.stdout)

    def test_a_crowd_that_never_settles_is_reported_briefly(self):
        run = self.brief(self.world(loop=ENDLESS, cast=cast("loop", 500)), 1)
        self.assertRegex(run.stderr, "error: .*Ping")
        self.assertIn("more", run.stderr)

    def test_oversized_worlds_are_refused_by_cell(self):
        worlds = {
            "cast.csv:C2": {"lamp": LAMP, "cast": cast("lamp", 2 * 10**9)},
            "deep.csv:B2": {"deep": f"state | if | to \n A | {'(' * 10000}true{')' * 10000} | A"},
            "path.csv:A2": {"path": f"state | on \n {'A/' * 500}A |"},
            "long.csv:C2": {"long": f'state | on | do \n A | tick | say "{"a" * 100000}"'},
        }
        for cell, sheets in worlds.items():
            with self.subTest(cell):
                run = self.brief(self.world(**sheets), 1)
                self.assertIn(f"{cell}: error:", run.stderr)
                self.assertEqual(run.stdout, "")

    @unittest.skipIf(SANITIZED, "sanitizers cannot run under a memory cap")
    def test_a_world_that_compiles_to_too_much_is_refused_within_the_cap(self):
        shared = "variable | start \n" + "".join(f"v{n} | index{'+index' * 99} \n" for n in range(162))
        charts = {f"chart{n}": "state | on \n A" for n in range(500)}
        run = self.brief(self.world(shared=shared, **charts), 1)
        self.assertRegex(run.stderr, r"csv:[AB]\d+: error: too many compiled operations: the limit is 8,000,000")

    @unittest.skipIf(SANITIZED, "sanitizers cannot run under a memory cap")
    def test_running_out_of_memory_is_a_clear_error(self):
        run = self.brief(self.world(lamp=LAMP, cast=cast("lamp", 15 * 10**6)), 1, memory=64 << 20)
        self.assertIn("out of memory", run.stderr)
