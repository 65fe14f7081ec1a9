"""Tests `stance run --interactive`."""

from support import LAMP, Case, Terminal, parse, pick, stance

CAST = "agent | chart | count \n desk | lamp | \n street | lamp | 2"

MINER = """
    variable | start
    gold     | 0

    state | kind  | on            | do                   | to
    Dig   |       | tick          | gold += random(1, 6) |
          |       | Quit          |                      | Leave
    Leave |       | after 4 ticks |                      | Gone
    Gone  | final
"""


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


class Debugging(Case):
    def setUp(self):
        self.game = self.world(lamp=LAMP, miner=MINER)

    def typed(self, lines, *flags):
        run = stance("run", self.game, "--interactive", "--format", "jsonl", *flags, input=lines)
        self.assertEqual(run.returncode, 0, run.stderr)
        return parse(run.stdout), run.stderr

    def saved(self, lines, *flags):
        save = self.folder() / "end.save"
        self.typed(lines, "--save", save, *flags)
        return save.read_bytes()

    def test_until_stops_on_the_first_tick_on_which_it_holds(self):
        for line, tick, reason in (
            ("until count >= 7", 7, "count >= 7 holds for lamp"),
            ("UNTIL lamp: count = 3 and in(Off)", 3, "holds for lamp"),
            ("until in(Dig)", 0, "holds for miner"),
            ("miner: Quit\nuntil in(Gone)", 4, "miner has finished in Gone"),
        ):
            records, said = self.typed(line)
            self.assertEqual(set(pick(records, "status", "tick")), {tick}, line)
            self.assertRegex(said, f"^stance: at tick {tick}, .*{reason}\n$")

    def test_until_does_not_change_the_run(self):
        line = "until miner: random(1, 6) > 0 and gold > 40"
        records, _ = self.typed(line)
        steps = f"step {records[-1]['tick']}"
        self.assertEqual(records, self.typed(steps)[0])
        self.assertEqual(self.saved(line), self.saved(steps))

    def test_until_gives_up(self):
        self.game = self.world(lamp=LAMP)
        self.assertIn("at tick 100000, false has not held", self.typed("until false")[1])

    def test_back_gives_the_world_that_was_there(self):
        start = "step 300\nFlip\nsend Add to lamp after 400 ticks with 5\n"
        for there_and_back, direct in (
            (start + "step\nback", start),
            (start + "step 20\nFlip\nstep 600\nback 610\nstep 500", start + "step 510"),
            (start + "back 0", "step 300"),
            (start + "back 1s\nstep 100\nback 10", "step 330"),
            ("Flip\n" + start + "back 999", ""),
            (start + "step 40000\nback 12345", start + "step 27655"),
        ):
            self.assertEqual(self.saved(there_and_back), self.saved(direct), there_and_back)

    def test_back_writes_no_record_and_undoes_a_stop(self):
        self.assertEqual(self.typed("step 9\nback 2")[0][:-2], self.typed("step 9")[0][:-2])
        self.game = self.world(spinner="state | on | to \n A | Go | B \n B | | C \n C | | B")
        self.assertEqual(pick(self.typed("Go\nback 0")[0], "status", "states"), [["A"]])
        self.assertEqual(stance("run", self.game, "--interactive", input="Go\nstep 2\nback").returncode, 1)

    def test_why_answers_as_the_flag_does_and_changes_nothing(self):
        for question, tick in ("miner", 30), ("miner@0", 0), ("miner @ 0.2s", 12):
            lines = "step 5\nminer: gold = 0\nstep 25\n"
            self.assertEqual(self.typed(f"{lines}why {question}"), self.typed(lines, "--why", f"miner@{tick}"))
        self.assertRegex(self.typed("why")[1], "(?s)lamp on tick 0.*miner on tick 0")
        self.assertRegex(self.typed("Flip\nwhy lamp")[1], "(?s)start of tick 1.*Flip.*Is in On")
        self.assertIn("count = 10500", self.typed("step 11000\nwhy lamp@10500")[1])

    def test_a_mistake_is_explained_and_no_time_passes(self):
        bad = {"until": "takes a condition", "until golf > 1": "golf", "until count + 1": "true or false",
               "until nobody: true": "nobody", "until lamp: gold > 1": "gold", "until (": "error", "back -1": "-1",
               "why nobody": "nobody", "why lamp@3": "not run yet", "why lamp@x": "lamp@x"}
        for line, mention in bad.items():
            records, said = self.typed("step 2\n" + line)
            self.assertIn(mention, said, line)
            self.assertEqual(records[-1]["tick"], 2, line)
        self.assertIn("cannot go back", self.typed("step\nback", "--why", "lamp@1")[1])

    def test_a_name_from_the_sheets_wins_over_these_commands(self):
        self.game = self.world(menu="variable | start \n until | 0 \n\n state | on | to \n A | Back | B \n B")
        records, _ = self.typed("step 3\nuntil = 4\nuntil -= 1\nback\nwhy with 2\nshow\nback 1")
        self.assertEqual(pick(records, "receive", "events"), [["Back"], ["why"]])
        self.assertEqual(pick(records, "status", "vars"), [{"until": 3}, {"until": 0}])
        self.assertEqual(pick(records, "status", "tick"), [3, 2])
