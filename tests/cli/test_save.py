"""Tests `--save` and `--restore`."""

import os
import resource
import shutil
import signal
import subprocess
import unittest
import zlib

from support import ENDLESS, HANG, LAMP, ROOT, STANCE, Case, Running, parse, pick, stance

WALKER = """
    variable | start
    steps    | 0

    state | on                     | if          | do                                        | to
    Walk  | tick                   |             | steps += random(1, 6)                     |
          | tick                   | chance(0.1) | send Wake after 5 ticks; say "{steps} up" | Rest
    Rest  | Wake                   |             | steps *= 2                                | Doze
    Doze  | after random(0.1, 0.3) |             |                                           | Walk
    *     | Shout                  |             | say "heard"                               |
"""


def without_last_status(records):
    while records and records[-1]["type"] == "status":
        records = records[:-1]
    return records


def script(text):
    """The words of each line about a tick; columns are as wide as each run needs."""
    return [line.split() for line in text.split("\nAfter")[0].splitlines()[1:]]


class Saving(Case):
    def setUp(self):
        self.save = self.folder() / "world.save"

    def walkers(self, count=3):
        return self.world(walker=WALKER, cast=f"agent | chart | count \n mob | walker | {count}")

    def refusal(self, world, *flags):
        run = stance("run", world, *flags)
        self.assertEqual((run.returncode, run.stdout), (1, ""), run.stderr)
        return run.stderr

    def test_two_runs_give_the_records_of_one(self):
        shouts = self.world(shouts="at | event \n 0 | Shout \n 7 ticks | Shout \n 8 ticks | Shout \n 31 ticks | Shout")
        for world, flags in (
            (self.walkers(), ("--inputs", shouts / "shouts.csv")),
            (self.walkers(300), ("--threads", 3)),
            (ROOT / "examples" / "westworld", ()),
            (ROOT / "examples" / "hero", ()),
        ):
            whole = self.records(world, "--ticks", 40, "--seed", 5, "--rate", 12.5, *flags)
            for first in 0, 1, 7, 23, 40:
                before = self.records(world, "--ticks", first, "--seed", 5, "--rate", 12.5, "--save", self.save, *flags)
                after = self.records(world, "--ticks", 40 - first, "--restore", self.save, *flags)
                self.assertEqual(without_last_status(before) + after, whole, (world, first))

    def test_load_is_a_hidden_name_of_restore(self):
        world = self.world(lamp=LAMP)
        self.records(world, "--save", self.save)
        old, new = (self.records(world, flag, self.save) for flag in ("--load", "--restore"))
        self.assertEqual((old, pick(old, "status", "tick")), (new, [120]))
        self.assertIn("--restore FILE", self.output("run", "--help"))
        self.assertNotIn("--load", self.output("run", "--help"))

    def test_a_report_never_takes_the_place_of_a_save(self):
        world = self.world(lamp=LAMP)
        file = world / "day.html"
        self.records(world, "--save", file)
        saved = file.read_bytes()
        for flag in ("--save", "--restore", "--load"):
            done = stance("run", world, flag, file, "--report", f"{world}/./day.html")
            self.assertEqual((done.returncode, file.read_bytes()), (2, saved))
            self.assertIn("another file than the save", done.stderr)

    def test_only_another_seed_gets_a_warning_beside_a_save(self):
        world = self.world(lamp=LAMP)
        self.records(world, "--seed", 3, "--save", self.save)
        same, other = (stance("run", world, "--restore", self.save, "--seed", seed) for seed in (3, 4))
        self.assertEqual((same.returncode, same.stderr), (0, ""))
        self.assertEqual((other.returncode, other.stdout), (0, same.stdout))
        self.assertIn("warning: --seed has no effect: this save goes on with seed 3", other.stderr)

    def test_status_every_counts_from_tick_0_and_repeats_no_tick(self):
        world = self.world(lamp=LAMP)
        for first in 4, 5:
            self.output("run", world, "--ticks", first, "--save", self.save)
            after = self.records(world, "--ticks", 13 - first, "--restore", self.save, "--status-every", 4)
            self.assertEqual(pick(after, "status", "tick"), [8, 12, 13])

    def test_text_carries_on(self):
        world = self.walkers()
        whole = self.output("run", world, "--ticks", 90)
        before = self.output("run", world, "--ticks", 30, "--save", self.save)
        after = self.output("run", world, "--ticks", 60, "--restore", self.save)
        self.assertEqual(script(before) + script(after), script(whole))
        self.assertTrue(whole.endswith(after.split("\n", 1)[1]), after)

    def test_one_file_serves_as_both(self):
        world = self.walkers()
        whole = self.folder() / "whole.save"
        self.output("run", world, "--ticks", 30, "--save", whole)
        self.output("run", world, "--ticks", 10, "--save", self.save)
        for _ in range(2):
            self.output("run", world, "--ticks", 10, "--restore", self.save, "--save", self.save)
        self.assertEqual(self.save.read_bytes(), whole.read_bytes())
        self.assertEqual(os.listdir(self.save.parent), [self.save.name])

    def test_what_was_typed_is_saved(self):
        world = self.world(lamp=LAMP)
        first, second = "step 3\nFlip\nsend Add to lamp after 4 ticks\n", "step 5\nFlip\n"
        before = self.records(world, "--interactive", "--save", self.save, input=first)
        after = self.records(world, "--interactive", "--restore", self.save, input=second)
        self.assertEqual(pick(after, "say", "tick"), [7])
        whole = self.records(world, "--interactive", input=first + second)
        self.assertEqual(without_last_status(before) + after, whole)

    def test_edits_since_the_save_are_told_on_standard_error(self):
        self.output("run", self.world(lamp=LAMP), "--interactive", "--save", self.save, input="step 3\nFlip")
        run = stance("run", self.world(lamp=LAMP.replace("On", "Lit")), "--restore", self.save, "--format", "jsonl")
        self.assertEqual(run.returncode, 0)
        self.assertRegex(run.stderr, r"(?s)changed since the save.*Lit")
        self.assertEqual(pick(parse(run.stdout), "enter", "state"), ["Off"])
        self.assertEqual(pick(parse(run.stdout), "status", "vars"), [{"count": 63}])

    def test_a_games_payloads_are_delivered_and_saved_again_without_their_codecs(self):
        stored = ROOT / "tests" / "data" / "version-1" / "world.save"  # It has a letter that carries a struct `Shot`.
        world = self.world(
            archer="state | to \n Rest | \n Aim |",
            rat="state | to \n Hole |",
            cast="agent | chart | count \n robin | archer | \n rats | rat | 3",
        )
        first = stance("run", world, "--restore", stored, "--ticks", 0, "--save", self.save)
        self.assertEqual(first.returncode, 0, first.stderr)
        for text in b"Shot", b"piercing":
            self.assertIn(text, self.save.read_bytes())
        direct, resumed = (stance("run", world, "--restore", save, "--format", "jsonl") for save in (stored, self.save))
        self.assertEqual((resumed.returncode, resumed.stdout), (0, direct.stdout))
        self.assertIn(["Hit"], pick(parse(resumed.stdout), "receive", "events"))

    def test_an_agent_that_was_stopped_still_fails_the_run(self):
        world = self.world(endless=ENDLESS)
        self.assertEqual(stance("run", world, "--save", self.save).returncode, 1)
        run = stance("run", world, "--restore", self.save)
        self.assertEqual(run.returncode, 1)
        self.assertIn("stopped", run.stderr)

    def test_bad_saves_are_refused_with_the_reason_and_kept(self):
        world = self.world(lamp=LAMP)
        self.output("run", world, "--save", self.save)
        good = self.save.read_bytes()
        newer = good[:8] + b"\x63" + good[9:-4]
        middle = len(good) // 2
        for reason, bad in (
            ("cut", good[:middle]),
            ("cut", good[:-1]),
            ("damaged", good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1:]),
            ("is from a newer", newer + zlib.crc32(newer).to_bytes(4, "little")),
            ("not a", b"state,to\nA,B\n" * 9),
            ("empty", b""),
        ):
            self.save.write_bytes(bad)
            errors = self.refusal(world, "--restore", self.save, "--save", self.save)
            self.assertRegex(errors, f"world.save: error: .*{reason}")
            self.assertEqual(self.save.read_bytes(), bad)
        self.save.write_bytes(good)
        self.assertRegex(self.refusal(self.walkers(), "--restore", self.save), "world.save: error: .*another world")
        self.assertRegex(self.refusal(world, "--restore", self.save, "--rate", 30), "world.save: error: .*30")
        self.assertIn("nowhere: error: no such file", self.refusal(world, "--restore", "nowhere"))

    def test_a_path_that_cannot_take_the_save_is_refused_before_the_run(self):
        world = self.world(lamp=LAMP)
        for path in self.save.parent, self.save / "deeper", world / "lamp.csv":
            self.assertIn(str(path), self.refusal(world, "--save", path, "--ticks", 10**15))
        self.assertEqual(stance("run", world, "--save", "").returncode, 2)

    def test_a_full_disk_leaves_the_old_save_and_no_litter(self):
        self.save.write_bytes(b"old")
        run = subprocess.run(
            [STANCE, "run", self.walkers(300), "--save", self.save, "--format", "none"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            capture_output=True,
            timeout=HANG,
        )
        self.assertEqual(run.returncode, 1)
        self.assertIn(b"world.save: error: cannot write", run.stderr)
        self.assertEqual((self.save.read_bytes(), os.listdir(self.save.parent)), (b"old", [self.save.name]))

    def test_a_save_can_go_to_standard_output(self):
        world = self.world(lamp=LAMP)
        self.output("run", world, "--save", self.save)
        command = [STANCE, "run", world, "--format", "none", "--save", "/dev/stdout"]
        self.assertEqual(subprocess.check_output(command, timeout=HANG), self.save.read_bytes())
        with open(self.folder() / "held", "w+b") as held:
            subprocess.run(command, stdout=held, check=True, timeout=HANG)
            self.assertEqual(held.read(), self.save.read_bytes())

    def test_an_interrupted_run_is_saved_and_ends_by_its_signal(self):
        world = self.world(lamp=LAMP)
        for by in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with Running("run", world, "--realtime", "--ticks", 10**9, "--format", "jsonl", "--save", self.save) as run:
                run.read(until="Off")
                status, rest = run.end(by)
            self.assertEqual(status, -by)
            self.assertEqual(self.records(world, "--restore", self.save, "--ticks", 0), parse(rest))

    def into_closed_pipe(self, *arguments):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "w") as closed:
            return stance("run", *arguments, "--format", "jsonl", "--save", self.save, stdout=closed)

    def test_a_closed_pipe_does_not_shorten_a_run_that_is_saved(self):
        world = self.world(lamp=LAMP)
        run = self.into_closed_pipe(world, "--ticks", 5000, "--status-every", 1)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertEqual(pick(self.records(world, "--restore", self.save, "--ticks", 0), "status", "tick"), [5000])

    def test_a_closed_pipe_ends_a_run_that_has_no_last_tick_and_names_the_saved_tick(self):
        run = self.into_closed_pipe(self.world(lamp=LAMP), "--watch")
        self.assertEqual(run.returncode, 0)
        self.assertIn("was saved at tick 0", run.stderr)

    def test_a_time_is_counted_at_the_rate_of_the_save(self):
        world = self.world(lamp=LAMP)
        self.output("run", world, "--rate", 5, "--ticks", 1, "--save", self.save)
        self.assertEqual(pick(self.records(world, "--restore", self.save, "--ticks", "2s"), "status", "tick"), [11])

    @unittest.skipUnless(os.geteuid() == 0, "only root can make a file for another user")
    def test_a_replaced_save_keeps_its_owner(self):
        self.save.write_bytes(b"old")
        os.chown(self.save, 1234, 5678)
        self.output("run", self.world(lamp=LAMP), "--save", self.save)
        self.assertEqual((self.save.stat().st_uid, self.save.stat().st_gid), (1234, 5678))
        self.assertNotEqual(self.save.read_bytes(), b"old")

    @unittest.skipUnless(os.geteuid() == 0, "only root can run the program as another user")
    def test_a_save_that_a_sticky_folder_protects_is_refused_before_the_run(self):
        world = self.world(lamp=LAMP)
        program = shutil.copy(STANCE, world)  # The other user may not be able to reach the build folder.
        self.save.write_bytes(b"old")
        for path, mode in (world, 0o755), (world / "lamp.csv", 0o644), (self.save, 0o666), (self.save.parent, 0o1777):
            path.chmod(mode)
        run = stance("run", world, "--save", self.save, executable=program, user=1234)
        self.assertEqual((run.returncode, run.stdout, self.save.read_bytes()), (1, "", b"old"))
        self.assertIn("cannot write", run.stderr)
        self.save.parent.chmod(0o777)
        self.output("run", world, "--save", self.save, executable=program, user=1234)
