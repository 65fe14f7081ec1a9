"""Runs the town's zones as processes over a real NATS server, and kills them. STANCE_ZONES names the program."""

import os
import random
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "zones"
sys.path.insert(0, str(EXAMPLE))
from cluster import Cluster, Failure, run_in_one_process  # noqa: E402

PROGRAM = os.environ["STANCE_ZONES"]
ZONES, PEOPLE, TICKS = 3, 5000, 1800
COMMAND = [PROGRAM, f"--zones={ZONES}", f"--people={PEOPLE}", f"--ticks={TICKS}"]


def states(reports):
    return [report["state"] for report in reports]


class Zones(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.expected = run_in_one_process(COMMAND)

    def start(self):
        cluster = Cluster(COMMAND, ZONES, Path(self.enterContext(tempfile.TemporaryDirectory())))
        self.addCleanup(cluster.stop)
        cluster.start()
        return cluster

    def assert_whole(self, reports):
        """No agent or letter is lost or doubled, and each zone is as it is in one process."""
        total = {key: sum(state[key] for state in states(reports)) for key in states(reports)[0] if key != "hash"}
        self.assertEqual((total["people"], total["numbers"]), (PEOPLE, sum(range(PEOPLE))))
        self.assertEqual(total["written"], total["received"] + total["pending"])
        self.assertEqual(states(reports), states(self.expected))

    def test_agents_letters_and_the_rumour_cross_each_border(self):
        self.assert_whole(self.expected)
        for report in self.expected:
            self.assertGreater(report["agents"]["count"], 200)
            self.assertGreater(report["letters"]["count"], 200)
            self.assertGreater(report["state"]["heard"], 0)

    def test_another_seed_gives_other_hashes(self):
        for other, expected in zip(states(run_in_one_process([*COMMAND, "--seed=1"])), states(self.expected)):
            self.assertNotEqual(other["hash"], expected["hash"])

    def test_processes_end_as_one_process_does(self):
        self.assert_whole(self.start().finish())

    def test_killed_zones_and_a_killed_server_go_on_from_their_saves(self):
        for seed in range(int(os.environ.get("STANCE_SEEDS", 2))):
            with self.subTest(seed=seed):
                self.assert_whole(self.run_with_kills(random.Random(seed)))

    def run_with_kills(self, dice):
        cluster = self.start()

        def wait_for_some_moment(zone):
            cluster.wait_for_saves(zone, 1)
            time.sleep(dice.uniform(0, 0.03))

        for zone in dice.sample(range(ZONES), ZONES):
            wait_for_some_moment(zone)
            cluster.zones[zone].kill()
            cluster.start_zone(zone)
            self.assertIn(cluster.first_tick(zone), range(1, TICKS))
        wait_for_some_moment(zone)
        cluster.kill_server()
        for process in cluster.zones.values():
            self.assertEqual((process.process.returncode, len(process.find("^error: cannot"))), (1, 1))
        cluster.start()
        for zone in range(ZONES):
            self.assertIn(cluster.first_tick(zone), range(1, TICKS))
        return cluster.finish()

    def test_a_zone_that_is_killed_before_its_first_save_starts_again(self):
        cluster = self.start()
        cluster.first_tick(0)
        cluster.zones[0].kill()
        cluster.start_zone(0)
        self.assert_whole(cluster.finish())

    def test_a_damaged_save_is_an_error(self):
        cluster = self.start()
        cluster.wait_for_saves(1, 1)
        cluster.zones[1].kill()
        save = cluster.folder / "zone1.save"
        save.write_bytes(save.read_bytes()[:-9])
        cluster.start_zone(1)
        with self.assertRaisesRegex(Failure, "zone 1 has ended.*zone1.save.*cut short"):
            cluster.finish()

    def test_a_lost_save_is_an_error(self):
        cluster = self.start()
        cluster.wait_for_saves(1, 2)
        cluster.zones[1].kill()
        (cluster.folder / "zone1.save").unlink()
        cluster.start_zone(1)
        with self.assertRaisesRegex(Failure, "zone 1 has ended.*deleted batches"):
            cluster.finish()

    def test_the_script_shows_both_crashes(self):
        run = subprocess.run([EXAMPLE / "run.py", *COMMAND, "--crash"], capture_output=True, encoding="utf-8")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertRegex(run.stdout, "(?s)Killed zone 1.*Killed the server.*Each hash equals")
        for state in states(self.expected):
            self.assertIn(state["hash"], run.stdout)
