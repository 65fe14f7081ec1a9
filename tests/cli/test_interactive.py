"""Tests `stance run --interactive`."""

from support import LAMP, Case, Terminal, parse, pick, stance

CAST = "agent | chart | count \n desk | lamp | \n street | lamp | 2"


class Interactive(Case):
    def typed(self, lines, *flags):
        return self.records(self.world(lamp=LAMP, cast=CAST), "--interactive", *flags, input=lines)

    def test_an_event_reaches_all_a_group_or_one_without_moving_the_clock(self):
        everyone = ["desk", "street#1", "street#2"]
        for line, agents in ("Flip", everyone), ("street: Flip", everyone[1:]), (" desk : flip \r\n", ["desk"]):
            records = self.typed(line)
            self.assertEqual(pick(records, "say", "agent"), agents)
            self.assertEqual({record["tick"] for record in records}, {0})

    def test_events_take_sets_and_values(self):
        records = self.typed("desk: Add with 2 * 3\ndesk: Flip + Add\n")
        self.assertEqual(pick(records, "say", "text"), ["6", "click"])
        self.assertEqual(pick(records, "receive", "events"), [["Add"], ["Flip", "Add"]])

    def test_actions_run(self):
        records = self.typed('count=4\ndesk: raise Add with 1\ndesk: send Flip\nsay "a: b with c"\n')
        self.assertEqual(pick(records, "say", "text"), ["5", "click"] + ["a: b with c"] * 3)

    def test_step_takes_ticks_or_time(self):
        for line, tick in ("step", 1), ("step 7", 7), ("STEP 3 ticks", 3), ("step 2s", 120), ("step 25ms", 2):
            self.assertEqual(set(pick(self.typed(line), "status", "tick")), {tick}, line)

    def test_ticks_run_before_the_first_command(self):
        self.assertEqual(pick(self.typed("desk: Flip", "--ticks", 5), "say", "tick"), [5])

    def test_show_gives_states_and_variables_now(self):
        records = self.typed("step 2\nshow desk\nshow street\nstep\n")
        self.assertEqual(pick(records, "status", "vars"), [{"count": 2}] * 3 + [{"count": 3}] * 3)

    def test_comments_and_blank_lines_do_nothing_and_quit_ends_it(self):
        self.assertEqual(self.typed("# step\n\nquit\nFlip\n"), self.typed(""))

    def test_an_event_may_be_named_like_a_command(self):
        self.assertEqual(pick(self.typed("desk: quit\n"), "receive", "events"), [["quit"]])

    def test_a_bad_line_is_explained_and_the_next_one_runs(self):
        world = self.world(lamp=LAMP)
        bad = {"cuont = 1": "cuont", "nobody: Flip": "nobody", "show nobody": "nobody", "step -1": "-1",
               "step 1.5": "1.5", "step 2h": "2h", "lamp:": "must follow", "count = (": "error", "Flip+": "error"}
        for line, mention in bad.items():
            with self.subTest(line):
                run = stance("run", world, "--interactive", "--format", "jsonl", input=f"{line}\nFlip\n")
                self.assertEqual(run.returncode, 0)
                self.assertIn(mention, run.stderr)
                self.assertEqual(pick(parse(run.stdout), "say", "tick"), [0])

    def test_help_stays_out_of_the_trace(self):
        run = stance("run", self.world(lamp=LAMP), "--interactive", "--format", "jsonl", input="help\n")
        self.assertIn("step 2s", run.stderr)
        self.assertEqual([record["type"] for record in parse(run.stdout)], ["enter", "status"])

    def test_a_terminal_gets_a_prompt_and_an_answer_to_each_line(self):
        with Terminal("run", self.world(lamp=LAMP), "--interactive", NO_COLOR="1") as terminal:
            self.assertIn("→ Off", terminal.read(until="tick 0> "))
            terminal.type("Flip\n")
            self.assertIn('"click"', terminal.read(until="tick 0> "))
            terminal.type("\nquit\n")
            self.assertIn("count=1", terminal.read())
