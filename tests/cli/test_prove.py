"""Tests `stance prove`."""

from support import Case, stance

DOOR = """
    constant | value
    DELAY    | 0.1s

    state  | on          | to
    Locked | Key         | Shut
    Shut   | Push        | Open
    Open   | after DELAY | Locked
"""
VISITOR = "--input", "door:Key", "--input", "door:Push"

BOSS = """
    variable | start
    life     | 6

    state | kind  | on  | if        | do            | to
    Fight |       | Hit |           | life -= value |
          |       |     | life <= 0 |               | Dead
    Dead  | final |     |           |               |
"""

POLITE = """
    state | on    | do                 | to
    Wait  | Go    |                    | Walk
    Walk  | enter | send Go to all     |
          | tick  |                    | Wait
"""
PAIR = "agent | chart | count \n pair | polite | 2"


def one_draw(start, draw):
    return f"variable | start \n x | {start} \n\n state | on | do \n Idle | Roll | x = {draw}"


class ProveCase(Case):
    def prove(self, status, world, *flags):
        run = stance("prove", world, "--max-states", 1000, *flags)
        self.assertEqual((run.returncode, run.stderr), (status, ""), run.stdout)
        return run.stdout

    def broken(self, world, *flags, file="way.csv"):
        """What it says of a broken claim, whose way there `stance test` must fail on."""
        self.way = self.folder() / file
        said = self.prove(1, world, *flags, "-o", self.way)
        run = stance("test", world, self.way)
        self.assertEqual(run.returncode, 1)
        self.assertIn("To watch it", run.stderr)  # A test that is refused has no such line.
        self.failure = run.stderr
        return said


class Always(ProveCase):
    def test_a_proof_is_complete_and_states_its_assumptions(self):
        said = self.prove(0, self.world(boss=BOSS), "--input", "boss:Hit=1,3", "--always", "boss.life > -4")
        self.assertIn("proved: always boss.life > -4\n", said)
        self.assertIn("The search is complete", said)
        self.assertRegex(said, "(?s)It assumes:.*Hit.* to boss.*chance.*rate is 60")

    def test_the_way_is_the_shortest_in_each_kind_of_file(self):
        for file in "way.csv", "way.md", "way.xlsx":
            said = self.broken(self.world(boss=BOSS), "--input", "boss:Hit=1,2", "--always", "boss.life > 0", file=file)
            self.assertIn("broken: always boss.life > 0\n  It can be false on tick 2 ", said)
            self.assertIn("this is false on tick 2 ", self.failure)

    def test_inputs_come_in_any_order_within_a_tick(self):
        for inputs in VISITOR, VISITOR[2:] + VISITOR[:2]:
            self.assertIn("on tick 0 ", self.broken(self.world(door=DOOR), *inputs, "--always", "not door.in(Open)"))

    def test_an_input_comes_at_most_once_a_tick(self):
        said = self.broken(self.world(boss=BOSS), "--input", "boss:Hit=1", "--always", "boss.life > 0")
        self.assertIn("on tick 5 ", said)

    def test_the_worlds_own_inputs_run_too(self):
        world = self.world(door=DOOR, script="at | event \n 20 | Key")
        self.assertIn("on tick 20 ", self.broken(world, "--input", "door:Push", "--always", "not door.in(Open)"))
        self.assertIn("false on tick 20 ", self.failure)

    def test_the_way_keeps_the_rate_and_the_constants(self):
        world = self.world(fuse="constant | value \n WAIT | 9s \n\n state | on | to \n A | after WAIT | B \n B | |")
        self.broken(world, "--rate", 10, "--set", "WAIT=2s", "--always", "fuse.in(A)")
        self.assertIn("false on tick 20 ", self.failure)

    def test_a_stopped_agent_breaks_any_claim(self):
        world = self.world(loop="state | on | to \n Idle | Go | Ping \n Ping | | Pong \n Pong | | Ping")
        self.assertIn("never settles", self.broken(world, "--input", "loop:Go", "--always", "true"))

    def test_each_claim_has_its_own_verdict_and_the_broken_one_is_written(self):
        said = self.broken(self.world(door=DOOR), *VISITOR, "--reach", "door.in(Shut)", "--always", "door.in(Locked)")
        self.assertRegex(said, r"(?m)^reached: .*door.in\(Shut\)")
        self.assertRegex(said, r"(?m)^broken: .*door.in\(Locked\)")

    def test_bars_commas_and_quotes_stay_text_in_the_way(self):
        world = self.world(**{"火": 'state | on | to \n Idle | 打 | <b>"hit" \n <b>"hit" | |'})
        for file in "way.csv", "way.md", "way.xlsx":
            self.broken(world, "--input", "火:打", "--always", "火.in(Idle) || min(1, 2) > 1", file=file)


class Chance(ProveCase):
    def test_an_unlikely_chance_is_found_with_the_draws_that_it_needs(self):
        for start, draw, claim in (
            ("false", "chance(0.00001)", "not die.x"),
            ("false", "not chance(0.99999)", "not die.x"),
            ("0", "random(1, 100)", "die.x != 37"),
            ("0", "10 * random(1, 6) + random(1, 6)", "die.x != 25"),
            ("0.0", "random(0.0, 1.0)", "die.x < 0.9"),
        ):
            with self.subTest(draw):
                self.broken(self.world(die=one_draw(start, draw)), "--input", "die:Roll", "--always", claim)

    def test_each_weighted_target_is_tried(self):
        world = self.world(die="state | on | to \n Idle | tick | A: 1000, B: 1, C: 1000, D: 0 \n A, B, C, D | |")
        self.broken(world, "--always", "not die.in(B)")
        self.prove(0, world, "--always", "not die.in(D)")

    def test_whole_numbers_can_be_searched_whole(self):
        self.prove(0, self.world(die=one_draw("0", "random(1, 6)")), "--input", "die:Roll", "--always", "die.x <= 6")

    def test_a_floats_random_is_never_proved(self):
        world = self.world(die=one_draw("0.0", "random(0.0, 1.0)"))
        for claim in ("--always", "die.x < 2"), ("--reach", "die.x > 2"):
            said = self.prove(3, world, "--input", "die:Roll", *claim)
            self.assertIn("floats cannot be searched whole", said)
            self.assertNotIn("proved", said)


class Reach(ProveCase):
    def test_a_way_that_is_found_is_a_test_that_passes(self):
        world, way = self.world(door=DOOR), self.folder() / "way.csv"
        self.assertIn("reached", self.prove(0, world, *VISITOR, "--reach", "door.in(Open)", "-o", way))
        self.assertIn("1 test passed", self.output("test", world, way))

    def test_what_cannot_be_reached_is_broken(self):
        said = self.broken(self.world(door=DOOR), "--input", "door:Push", "--reach", "door.in(Open)")
        self.assertIn("false in every state", said)


class DeadEnds(ProveCase):
    def test_a_world_that_can_always_go_on_is_proved(self):
        self.assertIn("proved: no dead ends", self.prove(0, self.world(door=DOOR), *VISITOR, "--no-dead-ends"))

    def test_two_that_wait_for_each_other_are_found(self):
        self.assertIn("can never leave Wait", self.broken(self.world(polite=POLITE, world=PAIR), "--no-dead-ends"))

    def test_they_go_on_for_ever_once_one_has_started(self):
        self.prove(0, self.world(polite=POLITE, world=PAIR), "--input", "pair#1:Go", "--no-dead-ends")

    def test_the_way_leads_to_the_dead_end(self):
        said = self.broken(self.world(door=DOOR), "--input", "door:Key", "--no-dead-ends")
        self.assertIn("door can never leave Shut", said)
        self.assertIn("door is in Shut", self.failure)

    def test_the_test_of_a_dead_end_passes_once_it_is_mended(self):
        self.broken(self.world(door=DOOR), "--input", "door:Key", "--no-dead-ends")
        self.output("test", self.world(door=DOOR + "Shut | after 1s | Locked"), self.way)

    def test_a_finished_agent_is_in_no_dead_end(self):
        self.prove(0, self.world(boss=BOSS), "--input", "boss:Hit=3", "--no-dead-ends")

    def test_restarting_a_state_is_no_change(self):
        self.broken(self.world(idler="state | on | to \n Idle | after 3 ticks | Idle"), "--no-dead-ends")

    def test_an_agent_or_a_group_may_be_excepted(self):
        world = self.world(door=DOOR, polite=POLITE, world=PAIR + "\n door | door |")
        self.assertIn("pair#2", self.prove(1, world, *VISITOR, "--no-dead-ends", "--except", "pair#1"))
        self.prove(0, world, *VISITOR, "--no-dead-ends", "--except", "pair")


class Limits(ProveCase):
    def test_unknown_says_how_far_it_got_and_what_kept_growing(self):
        world = self.world(miser="variable | start \n gold | 0 \n\n state | on | do \n Dig | tick | gold += 1")
        way = self.folder() / "way.csv"
        said = self.prove(3, world, "--always", "miser.gold >= 0", "-o", way)
        self.assertIn("unknown: always", said)
        self.assertIn("after 1,000 states", said)
        self.assertIn("miser.gold kept growing", said)
        self.assertFalse(way.exists())

    def test_a_sheet_of_the_world_is_not_overwritten(self):
        world = self.world(door=DOOR, script="at | event \n 20 | Key")
        for sheet in world.iterdir():
            before = sheet.read_bytes()
            self.assertEqual(stance("prove", world, "--always", "false", "-o", sheet).returncode, 1)
            self.assertEqual(sheet.read_bytes(), before)

    def test_an_input_that_no_row_waits_for_is_pointed_out(self):
        run = stance("prove", self.world(door=DOOR), "--input", "door:Kye", "--always", "door.in(Locked)")
        self.assertIn("Kye", run.stderr)

    def test_wrong_flags_exit_2_and_say_why(self):
        world = self.world(boss=BOSS)
        for flags, message in {
            "": "say what to prove",
            "--always life>0": "'boss.life'",
            "--always boss.life": "expected a bool",
            "--reach chance(0.5)": "may not use",
            "--always true --input Hit": "an agent and an event",
            "--always true --input bos:Hit": "did you mean 'boss'?",
            "--always true --input boss:Hit=x": "unknown name 'x'",
            "--always true --max-states 0": "--max-states",
            "--always true -o way.txt": ".csv, .md or .xlsx",
            "--always true --except boss": "--no-dead-ends",
            "--no-dead-ends --except bob": "unknown agent or group 'bob'",
        }.items():
            with self.subTest(flags):
                run = stance("prove", world, *flags.split())
                self.assertEqual((run.returncode, run.stdout), (2, ""))
                self.assertIn(message, run.stderr)
