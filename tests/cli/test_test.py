"""Tests `stance test`, and the prompt's commands that write tests."""

import shlex
import shutil
from xml.etree import ElementTree

from support import ENDLESS, Case, pick, stance

GUARD = """
    variable | start
    noises   | 0
    roll     | 0

    constant | value
    PATIENCE | 2s

    state  | kind  | on             | do                  | to
    Patrol |       | Noise          | noises += 1         | Search
           |       | Roll           | roll = random(1, 6) |
           |       | Quit           | remove self         |
    Search |       | after PATIENCE |                     | Patrol
           |       | Shot           |                     | Dead
    Dead   | final |                |                     |
"""

SQUAD = """
    agent | chart | count
    squad | guard | 2
    guard | guard |
"""

HEADER = "at | agent | event | expect\n"

NOISE = """
    at       | agent | event | value | expect
    1s       | guard | Noise |       | in(Search)
    1s..2.5s | guard |       |       | not in(Patrol)
    by 4s    | guard |       |       | in(Patrol) and noises == 1
"""

PASSING = HEADER + "1 | guard | | in(Patrol)"
FAILING = HEADER + "1 | guard | | in(Search)"


class TestCase(Case):
    def guards(self, agents=SQUAD, **tests):
        """A world with these sheets in its folder of tests."""
        world = self.world(guard=GUARD, world=agents)
        shutil.copytree(self.world(**tests), world / "tests")
        return world

    def passes(self, rows, *flags, header=HEADER):
        self.assertIn("1 test passed", self.output("test", self.guards(one=header + rows), *flags))

    def fails(self, rows, *flags, header=HEADER):
        """What the failure says."""
        run = stance("test", self.guards(one=header + rows), *flags)
        self.assertEqual(run.returncode, 1, run.stdout)
        self.assertIn("0 tests passed, and 1 failed", run.stdout)
        return run.stderr

    def verdicts(self, *arguments):
        """Each test's verdict and its name within its folder."""
        lines = [line.split("  ") for line in stance("test", *arguments).stdout.splitlines()]
        return [(line[0], line[1].rpartition("/")[2]) for line in lines if line[0] in ("passed", "FAILED")]


class Times(TestCase):
    def test_a_tick_a_range_and_a_deadline_make_one_test(self):
        self.passes(NOISE, header="")

    def test_an_expect_is_worked_out_at_the_end_of_its_tick(self):
        self.passes("4 | guard | | in(Patrol) \n 5 | guard | | in(Search) \n 5 | guard | Noise |")

    def test_a_range_includes_both_of_its_ends(self):
        noise = "10 | guard | Noise | \n"
        self.passes(noise + "10..129 | guard | | in(Search)")
        self.assertIn("false on tick 9 ", self.fails(noise + "9..129 | guard | | in(Search)"))
        self.assertIn("false on tick 130 ", self.fails(noise + "10..130 | guard | | in(Search)"))

    def test_a_deadline_counts_from_tick_0_and_includes_its_own_tick(self):
        self.passes("1 | guard | Noise | \n by 5 | guard | | in(Patrol)")
        self.passes("5 | guard | Noise | \n by 5 | guard | | in(Search)")
        self.assertIn("never true by tick 4 ", self.fails("5 | guard | Noise | \n by 4 | guard | | in(Search)"))

    def test_a_deadline_may_have_a_start(self):
        self.passes("1 | guard | Noise | \n 1s..by 4s | guard | | in(Patrol)")
        self.assertIn("never true", self.fails("1 | guard | Noise | \n 1s..by 2s | guard | | in(Patrol)"))

    def test_after_comes_between_two_ticks(self):
        self.passes("after 30 | guard | Noise | in(Search) \n 30 | guard | | in(Patrol)")


class Agents(TestCase):
    def test_each_member_of_a_group_must_agree(self):
        self.passes("1 | squad | Noise | in(Search)")
        self.assertIn("squad#2 read", self.fails("1 | squad#1 | Noise | \n 1 | squad | | in(Search)"))

    def test_a_group_meets_a_deadline_on_one_tick(self):
        self.passes("1 | squad#1 | Noise | \n 100 | squad#2 | Noise | \n by 5s | squad | | in(Search)")
        self.fails("1 | squad#1 | Noise | \n 200 | squad#2 | Noise | \n by 5s | squad | | in(Search)")

    def test_a_finished_member_is_not_asked(self):
        self.passes("1 | squad#1 | Noise | \n 2 | squad#1 | Shot | \n 3 | squad | | in(Patrol)")

    def test_a_named_agent_that_has_finished_is_asked(self):
        self.passes("1 | guard | Noise | \n 2 | guard | Shot | \n 3 | guard | | in(Dead)")

    def test_a_removed_agent_fails(self):
        self.assertIn("nobody was there", self.fails("1 | guard | Quit | \n 2 | guard | | true"))

    def test_a_group_may_be_empty_for_a_part_of_a_range_but_not_for_all(self):
        self.passes("2 | squad | Quit | \n 0..5 | squad | | true")
        for at in "3", "3..5", "3..by 5":
            self.assertIn("nobody was there", self.fails(f"2 | squad | Quit | \n {at} | squad | | true"))

    def test_a_blank_agent_looks_from_outside_even_at_an_empty_world(self):
        self.passes("1 | guard | Noise | \n 1 | | | guard.noises == 1 and count(squad) == 2")
        self.passes("1 | | Quit | \n 2 | | | count(all) == 0")

    def test_a_stopped_agent_fails_the_test(self):
        test = self.world(one=HEADER + "1 | | | true") / "one.csv"
        run = stance("test", self.world(loop=ENDLESS), test)
        self.assertEqual(run.returncode, 1)
        self.assertIn("never settles", run.stderr)


class Settings(TestCase):
    def test_the_inputs_replace_those_of_the_world(self):
        world = self.guards(SQUAD + "\n at | event \n 0 | Noise", one=PASSING)
        self.assertEqual(self.verdicts(world), [("passed", "one.csv")])

    def test_constants_are_overridden_for_one_test_only(self):
        hasty = HEADER + "0 | guard | Noise | \n 1s | guard | | in(Patrol) \n\n constant | value \n PATIENCE | 1s"
        self.assertIn("2 tests passed", self.output("test", self.guards(hasty=hasty, noise=NOISE)))

    def test_set_changes_a_constant_unless_the_test_has_its_own(self):
        self.fails(NOISE, "--set", "PATIENCE=1s", header="")
        self.passes(NOISE + "\n constant | value \n PATIENCE | 2s", "--set", "PATIENCE=1s", header="")

    def test_a_test_may_set_its_rate(self):
        self.passes("0 | guard | Noise | \n 19 | guard | | in(Search) \n 20 | guard | | in(Patrol) \n"
                    "\n constant | value \n (rate) | 10")

    def rolls(self, seeds):
        world = self.guards(roll=HEADER + "1 | guard | Roll | true")
        runs = (self.records(world, "--inputs", world / "tests/roll.csv", "--seed", seed) for seed in seeds)
        return [pick(records, "status", "vars")[-1]["roll"] for records in runs]

    def test_a_test_may_set_its_only_seed(self):
        usual, own = self.rolls([0, 7])
        self.assertNotEqual(usual, own)
        self.passes(f"1 | guard | Roll | roll == {own} \n\n constant | value \n (seed) | 7", "--seeds", 20)

    def test_seeds_names_the_first_that_fails(self):
        rolls = self.rolls(range(6))
        first = next(seed for seed, roll in enumerate(rolls) if roll > rolls[0])
        world = self.guards(one=HEADER + f"1 | guard | Roll | roll <= {rolls[0]}")
        self.output("test", world, "--seeds", first)
        run = stance("test", world, "--seeds", 50)
        self.assertEqual(run.returncode, 1)
        self.assertIn(f"one.csv, with seed {first}\n", run.stdout)
        replay = shlex.split(run.stderr.partition("To watch it: stance ")[2])
        self.assertIn(f"roll={rolls[first]}", self.output(*replay).splitlines()[-1])

    def test_draws_fix_chance_for_every_seed(self):
        rows = "1 | guard | Roll | 1 | roll == 6 \n 2 | guard | Roll | 0 | roll == 1"
        self.passes(rows, "--seeds", 20, header="at | agent | event | draws | expect\n")


class Reports(TestCase):
    def test_a_failure_names_its_cell_its_values_and_why_the_agent_was_there(self):
        said = self.fails(NOISE, "--set", "PATIENCE=9s", header="")
        self.assertIn("one.csv:E4: error:", said)
        self.assertIn("in(Patrol) = false, noises = 1", said)
        self.assertRegex(said, "Went to Search .* because `Noise` came")
        self.assertIn("`after PATIENCE` is due on tick 600", said)

    def test_every_failing_row_is_reported(self):
        said = self.fails("1 | guard | | noises == 1 \n 2 | guard | | noises == 2")
        self.assertRegex(said, "(?s)one.csv:D2: error.*one.csv:D3: error")

    def test_the_suggested_command_replays_the_failure_with_the_tests_constants(self):
        said = self.fails("0 | guard | Noise | \n 0..50 | guard | | in(Search) \n"
                          "\n constant | value \n PATIENCE | 1s \n (rate) | 10")
        records = self.records(*shlex.split(said.partition("To watch it: stance run ")[2]))
        self.assertEqual((pick(records, "enter", "tick")[-1], pick(records, "enter", "state")[-1]), (10, "Patrol"))

    def test_rows_are_listed_only_if_no_test_fired_them(self):
        world = self.guards(noise=NOISE, roll=HEADER + "1 | guard | Roll | true \n 2 | guard | Quit |")
        self.assertRegex(self.output("test", world), r"No test fired this row:\n.*guard.csv:13 .*on Shot.*\n\n")
        self.assertIn("No test fired these 3 rows", self.output("test", world, "noise"))

    def junit(self, world):
        file = self.folder() / "results.xml"
        self.assertEqual(stance("test", world, "--junit", file).returncode, 1)
        return ElementTree.parse(file).find("testsuite")

    def test_junit_tells_passes_failures_and_mistakes_apart(self):
        suite = self.junit(self.guards(a=PASSING, b=FAILING, c=HEADER + "1 | guard | | nonsense"))
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["3", "1", "1"])
        self.assertEqual([[part.tag for part in case] for case in suite.iter("testcase")], [[], ["failure"], ["error"]])
        self.assertIn("b.csv:D2", suite.find("testcase/failure").get("message"))
        self.assertIn("No test fired", suite.findtext("system-out"))

    def test_junit_has_the_exact_names(self):
        world = self.guards(one=FAILING)
        suite = self.junit(world)
        self.assertEqual(suite.get("name"), str(world))
        self.assertEqual(suite.find("testcase").get("name"), str(world / "tests/one.csv"))

    def test_junit_is_written_when_no_test_could_run(self):
        for world in self.guards(), self.world(broken="state | to \n A | Nowhere"):
            self.assertEqual(self.junit(world).get("errors"), "1")

    def test_markup_and_control_characters_in_a_name_stay_text(self):
        world = self.guards(**{"<b a=\"1\">&]]>火\x1b[2J": FAILING})
        self.assertIn("<b a=\"1\">&]]>火", self.junit(world).find("testcase").get("name"))
        run = stance("test", world)
        self.assertNotIn("\x1b", run.stdout + run.stderr)

    def test_junit_does_not_overwrite_a_sheet(self):
        world = self.guards(one=PASSING)
        for sheet in world / "guard.csv", world / "tests/one.csv":
            before = sheet.read_bytes()
            self.assertNotEqual(stance("test", world, "--junit", sheet).returncode, 0)
            self.assertEqual(sheet.read_bytes(), before)


class Files(TestCase):
    def test_all_tests_run_in_name_order_despite_a_failure(self):
        world = self.guards(b=PASSING, a=FAILING)
        self.assertEqual(self.verdicts(world), [("FAILED", "a.csv"), ("passed", "b.csv")])

    def test_a_test_is_picked_by_name_or_by_path(self):
        world = self.guards(good=PASSING, bad=FAILING)
        for name in "good", "good.csv", world / "tests/good.csv":
            self.assertEqual(self.verdicts(world, name), [("passed", "good.csv")])

    def test_each_worksheet_is_a_test(self):
        world = self.guards()
        self.output("convert", self.world(bad=FAILING, good=PASSING), world / "tests/all.xlsx")
        self.assertEqual(self.verdicts(world), [("FAILED", "all.xlsx[bad]"), ("passed", "all.xlsx[good]")])
        self.assertEqual(self.verdicts(world, "good"), [("passed", "all.xlsx[good]")])

    def test_a_markdown_test_with_a_mistyped_header_is_not_passed_over_in_silence(self):
        world = self.guards(good=PASSING)
        (world / "tests/typo.md").write_text("| when | agent | expect |\n|-|-|-|\n| 1 | guard | false |\n")
        self.assertIn("typo.md", stance("test", world).stderr)

    def test_having_no_test_is_a_failure(self):
        for arguments in [self.world(guard=GUARD)], [self.guards()], [self.guards(one=PASSING), "other"]:
            run = stance("test", *arguments)
            self.assertEqual(run.returncode, 1)
            self.assertRegex(run.stderr, "no (such )?test")

    def test_a_new_world_has_a_test_that_passes(self):
        world = self.folder()
        self.output("new", world)
        self.assertIn("1 test passed", self.output("test", world))

    def test_a_mistake_names_its_cell(self):
        for rows, message in {
            "5..1 | guard | | true": "A2: error: this range ends before it starts",
            "1..5 | guard | Noise | true": "A2: error: an event or a 'do' needs one time",
            " | guard | | true": "A2: error: an 'expect' needs an 'at'",
            "1 | gaurd | | true": "B2: error: unknown agent or group 'gaurd'; did you mean 'guard'?",
            "1 | guard | | noises": "D2: error: expected a bool",
            "1 | guard | | chance(0.5)": "D2: error: this only looks at the run",
            "1 | guard | Noise |": "this test expects nothing",
            "1 | guard | | true \n\n constant | value \n HASTE | 1": "A5: error: unknown constant 'HASTE'",
            "1 | guard | | true \n\n constant | value \n (rate) | 0": "B5: error: a rate is a number above 0",
        }.items():
            with self.subTest(rows):
                self.assertIn(message, self.fails(rows))

    def test_wrong_flags_exit_2(self):
        world = self.guards(one=PASSING)
        for flags in ("--seeds", 0), ("--set", "HASTE=1"), ("--set", "PATIENCE"):
            run = stance("test", world, *flags)
            self.assertEqual((run.returncode, run.stdout), (2, ""), flags)

    def test_a_wrong_expression_in_set_exits_2(self):
        for value in "1 +", "true":
            self.assertEqual(stance("test", self.guards(one=PASSING), "--set", f"PATIENCE={value}").returncode, 2)


class Prompt(TestCase):
    def type(self, world, *lines, flags=()):
        return stance("run", world, "--interactive", *flags, input="\n".join(lines) + "\n").stderr

    def test_expect_answers_at_once(self):
        said = self.type(self.guards(), "expect guard: in(Patrol)", "expect guard: noises == 1")
        self.assertRegex(said, "that holds\n.*this is false .*noises = 0")

    def test_a_saved_test_passes_until_the_world_changes(self):
        world = self.world(guard=GUARD)
        said = self.type(world, "guard: Noise", "step 90", "expect guard: in(Search)", "save ambush")
        self.assertIn("ambush.csv, which passes", said)
        self.assertEqual(self.verdicts(world), [("passed", "ambush.csv")])
        self.assertEqual(self.verdicts(world, "--set", "PATIENCE=1s"), [("FAILED", "ambush.csv")])

    def test_with_no_expect_it_saves_the_present_with_its_seed_rate_and_constants(self):
        world = self.guards()
        flags = "--seed", 7, "--rate", 10, "--set", "PATIENCE=1s"
        self.type(world, "Roll", "guard: Noise", "step 10", "save a", "save b.md", "save c.xlsx", flags=flags)
        self.assertIn("3 tests passed", self.output("test", world))
        self.assertIn("in(Patrol) and noises == 1 and roll == ", (world / "tests/a.csv").read_text())

    def test_what_was_undone_is_not_saved(self):
        world = self.guards()
        self.type(world, "step 5", "Noise", "step", "expect guard: in(Search)", "back 3", "step 9", "save calm")
        self.assertNotIn("Noise", (world / "tests/calm.csv").read_text())
        self.assertEqual(self.verdicts(world), [("passed", "calm.csv")])

    def test_an_expect_sees_only_what_was_typed_before_it(self):
        world = self.guards()
        self.type(world, "step", "guard: noises = 4", "expect guard: noises == 4", "guard: Noise",
                  "expect guard: noises == 5", "save order")
        self.assertEqual(self.verdicts(world), [("passed", "order.csv")])

    def test_save_overwrites_no_earlier_test(self):
        world = self.guards(mine=PASSING)
        before = (world / "tests/mine.csv").read_bytes()
        self.assertIn("exists already", self.type(world, "save mine"))
        self.assertEqual((world / "tests/mine.csv").read_bytes(), before)
