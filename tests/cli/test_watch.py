"""Tests `--watch`. Each test waits for the program's output, never for a fixed time."""

import signal

from support import LAMP, Case, Running, Terminal, parse, pick, stance

CRIER = """
    constant | value
    PRICE    | 10

    variable | start
    cries    | 0

    state | on    | do
    Cry   | tick  | cries += 1; say "fish for {PRICE}"
          | Heard | say "sold"
"""


def edit(sheet, old, new):
    text = sheet.read_text()
    assert old in text
    sheet.with_suffix(".tmp").write_text(text.replace(old, new))
    sheet.with_suffix(".tmp").replace(sheet)


class Watching(Case):
    def test_it_runs_through_good_and_broken_edits_until_ctrl_c(self):
        world = self.world(crier=CRIER)
        save = world / "market.save"
        with Running("run", world, "--watch", "--format", "jsonl", "--save", save) as run:
            shown = run.read(until="fish for 10")
            edit(world / "crier.csv", "10", "25")
            shown += run.read(until="fish for 25")
            self.assertRegex(shown, r"reloaded at tick \d+:\n.*PRICE")
            edit(world / "crier.csv", "{PRICE}", "{PRIZE}")
            shown += run.read(until="last good version") + run.read(until="fish for 25")
            edit(world / "crier.csv", "fish for {PRIZE}", "eels for {PRICE}")
            shown += run.read(until="eels for 25")
            status, rest = run.end(signal.SIGINT)
        self.assertEqual(status, 0)
        self.assertEqual(shown.count("error: unknown name 'PRIZE'"), 1)
        records = parse("\n".join(line for line in (shown + rest).splitlines() if line.startswith('{"')))
        last = records[-1]
        self.assertEqual(pick(records, "say", "tick"), list(range(1, last["tick"] + 1)))
        self.assertEqual((pick(records, "enter", "state"), last["vars"]), (["Cry"], {"cries": last["tick"]}))
        self.assertEqual(self.records(world, "--load", save, "--ticks", 0), [last])

    def test_edits_and_ctrl_c_are_taken_while_it_waits_for_a_slow_tick(self):
        world = self.world(crier=CRIER)
        with Running("run", world / "crier.csv", "--watch", "--rate", 0.0001) as run:
            run.read(until="Cry")
            edit(world / "crier.csv", "Cry", "Shout")
            self.assertIn("reloaded at tick 0", run.read(until="→ Shout"))
            status, rest = run.end(signal.SIGINT)
        self.assertEqual(status, 0)
        self.assertIn("After 0 ticks", rest)

    def test_the_inputs_file_is_watched_at_a_prompt(self):
        world = self.world(crier=CRIER)
        inputs = self.world(inputs="at | event \n 900 ticks | Heard") / "inputs.csv"
        with Running("run", world, "--watch", "--interactive", "--inputs", inputs, "--format", "jsonl") as run:
            run.type("step 5")
            run.read(until='"tick":5')
            edit(inputs, "900 ticks", "2 ticks,Heard\n7 ticks")
            run.read(until="reloaded at tick 5")
            run.type("step 5\nquit")
            status, rest = run.end()
        records = parse(rest[rest.index('{"'):])
        self.assertEqual((status, pick(records, "receive", "tick")), (0, [7]))

    def test_a_reload_at_a_terminal_starts_on_its_own_line_and_prompts_again(self):
        world = self.world(crier=CRIER)
        with Terminal("run", world, "--watch", "--interactive", NO_COLOR="1") as terminal:
            terminal.read(until="tick 0> ")
            edit(world / "crier.csv", "10", "25")
            self.assertRegex(terminal.read(until="tick 0> "), r"^\nstance: reloaded at tick 0:\n.*\ntick 0> $")

    def test_an_edit_that_mends_a_stopped_agent_mends_the_exit_status(self):
        world = self.world(spinner="state | on | to \n A | Go | B \n B | | C \n C | | B")
        with Running("run", world, "--watch", "--interactive") as run:
            run.type("Go")
            run.read(until="error")
            edit(world / "spinner.csv", "C,,B", "C,Go,B")
            run.read(until="reloaded")
            self.assertEqual(run.end(signal.SIGINT)[0], 0)

    def test_an_edit_to_the_agents_table_waits_for_a_restart(self):
        world = self.world(crier=CRIER, cast="agent | chart | count | cries \n mob | crier | 2 | 7")
        with Running("run", world, "--watch", "--interactive") as run:
            run.read(until="Cry")
            edit(world / "cast.csv", "7", "8")
            self.assertRegex(run.read(until="waits for a restart"), r"reloaded at tick 0:\n  the agents table")
            edit(world / "cast.csv", "2", "3")
            run.read(until="waits for a restart")
            edit(world / "crier.csv", "10", "25")
            self.assertNotRegex(run.read(until="PRICE"), "agents")

    def test_an_edit_to_a_used_sheet_reloads_every_chart_that_uses_it(self):
        world = self.world(crier=CRIER, heir="state | kind\n* | use crier", stall="state | kind\nOpen | use crier")
        with Running("run", world, "--watch", "--interactive") as run:
            run.read(until="Open/Cry")
            edit(world / "crier.csv", "{PRICE}", "{PRIZE}")
            self.assertEqual(run.read(until="last good version").count("unknown name 'PRIZE'"), 1)
            edit(world / "crier.csv", "fish for {PRIZE}", "eels for {PRICE}")
            run.read(until="reloaded at tick 0")
            run.type("step\nquit")
            self.assertEqual(run.end()[1].count("eels for 10"), 2)

    def test_a_sheet_that_is_run_without_the_one_it_uses_asks_for_the_folder(self):
        world = self.world(crier=CRIER, heir="state | kind | to\n* | use crier\nRest | | Cry")
        run = stance("run", world / "heir.csv", "--watch")
        self.assertEqual((run.returncode, run.stderr.count("error:")), (1, 1))
        self.assertRegex(run.stderr, "heir.csv:B2: error: unknown chart 'crier'.*load the whole folder")

    def test_back_stops_at_a_reload(self):
        world = self.world(crier=CRIER)
        with Running("run", world, "--watch", "--interactive", "--ticks", 3) as run:
            run.type("show")
            run.read(until="cries=3")
            edit(world / "crier.csv", "10", "25")
            run.read(until="PRICE")
            run.type("step 2\nback 5\nwhy crier@3\nstep")
            self.assertIn("back at tick 3, which is the first since", run.read(until="from 4 on"))
            self.assertIn("fish for 25", run.read(until="fish"))

    def test_ticks_end_it(self):
        world = self.world(lamp=LAMP)
        self.assertEqual(self.records(world, "--watch", "--ticks", 3), self.records(world, "--ticks", 3))

    def test_a_world_that_is_broken_from_the_start_is_refused(self):
        run = stance("run", self.world(lamp="state | to \n A | Nowhere \n B | A +"), "--watch")
        self.assertEqual((run.returncode, run.stdout), (1, ""))
