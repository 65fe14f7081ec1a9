"""Tests --why, --stats, --report and `stance view`. What the page shows is tested in a browser."""

import json
import random
import re
import subprocess
from pathlib import Path

from support import HANG, ROOT, STANCE, Case, needs_window_program, parse, stance

DUEL = Path(STANCE).with_name("stance-duel")

GUARD = """
    constant | value
    BRAVE    | 2

    variable | start
    fear     | 0

    state | on             | if           | do                  | to
    *     | tick           |              | fear += 1           |
    Watch | tick           | fear > BRAVE | say "Enough"        | Flee
    Flee  | after 10 ticks |              |                     | Hide
    Hide  | Boo            |              | say "\x1b[2J{fear}" |
    Hide  | Never          |              |                     | Watch

    agent | chart | count
    gus   | guard |
    mob   | guard | 150

    at | agent | event
    20 | gus   | Boo
"""
GUARD_FLEES = 'Went to Flee and ran `say "Enough"`, because `fear > BRAVE` was true. fear = 3'


def embedded(page, part):
    return json.loads(re.search(f'id="trace-{part}">(.*?)</script>', page.read_text(encoding="utf-8"))[1])


class Inspecting(Case):
    def quiet(self, *flags):
        return self.output("run", self.world(guard=GUARD), "--format", "none", *flags)

    def refusal(self, status, *flags):
        run = stance("run", self.world(guard=GUARD), "--format", "none", *flags)
        self.assertEqual((run.returncode, run.stdout), (status, ""))
        return run.stderr

    def test_why_gives_the_values_behind_an_if(self):
        failure = "Did not go to Flee, because `fear > BRAVE` was false. fear = 2, BRAVE = 2"
        self.assertIn(failure, self.quiet("--why", "gus@2"))
        answer = self.quiet("--why", "mob#150@3")
        for words in ("mob#150 on tick 3", "(guard.csv row 9)", GUARD_FLEES, "Is in Flee since tick 3"):
            self.assertIn(words, answer)

    def test_why_tells_of_timers_and_mail_and_keeps_speech_as_text(self):
        answer = self.quiet("--why", "gus@5", "--why", "gus@20")
        for words in ("is due on tick 13, in 8 ticks", "Got Boo from the game", r'Said "\x1b[2J'):
            self.assertIn(words, answer)

    def test_why_runs_on_to_a_late_tick(self):
        world = self.world(lamp="state | on\nOff | Flip")
        self.assertIn("Off since tick 2000 or before", self.output("run", world, "--why", "lamp@12000"))

    def test_why_says_that_an_agent_has_finished(self):
        world = self.world(lamp="state | on | to | kind\nOn | tick | Out |\nOut | | | final")
        self.assertIn("It has finished", self.output("run", world, "--why", "lamp@5"))

    def test_why_says_that_an_agent_was_stopped_and_cuts_its_loop_short(self):
        world = self.world(top="state | on | to\nStill | after 2 ticks | A\nA | | B\nB | | A")
        questions = ("--why", "top@1", "--why", "top@2", "--why", "top@3")
        before, during, after = stance("run", world, "--format", "none", *questions).stdout.split("\n\n")
        self.assertNotIn("stopped", before)
        self.assertIn("… and so on\n  It never settled and was stopped", during)
        self.assertLess(during.count("\n"), 100)
        self.assertRegex(after, "since tick 2\n  It never settled and was stopped")

    def test_a_report_never_replaces_a_sheet_through_a_link(self):
        world, link = self.world(guard=GUARD), self.folder() / "day.html"
        link.symlink_to(world / "guard.csv")
        self.assertIn("a link to one", stance("run", world, "--report", link).stderr)
        self.output("run", world)

    def test_why_goes_on_from_a_save(self):
        save = self.folder() / "day.save"
        self.quiet("--ticks", 2, "--save", save)
        self.assertIn(GUARD_FLEES, self.quiet("--load", save, "--why", "gus@3"))
        self.assertIn("goes on from tick 3", self.refusal(1, "--load", save, "--why", "gus@2"))

    def test_a_question_that_has_no_answer_is_refused(self):
        self.assertIn("did you mean 'gus'", self.refusal(1, "--why", "gsu@1"))
        self.assertIn("such as 'mob#1'", self.refusal(1, "--why", "mob@1"))
        self.assertIn("give --ticks 9", self.refusal(1, "--why", "gus@9", "--ticks", 8))
        for question in ("gus", "@3", "gus@", "gus@-1", "gus@1.5"):
            self.assertIn("such as gus@24", self.refusal(2, "--why", question))

    def test_stats_give_time_in_states_and_idle_rows(self):
        stats = self.quiet("--stats", "--ticks", 20, "--rate", 10)
        self.assertRegex(stats, r"guard, 151 agents(.*\n)+  Flee +50.0% +1.00s +151\n")
        self.assertIn("1 of 5 rows never fired:\n    guard.csv row 12  Hide | on Never | to Watch\n", stats)

    def test_records_are_the_same_when_inspected(self):
        world = self.world(guard=GUARD)
        flags = ("--stats", "--why", "gus@3", "--report", self.folder() / "day.html")
        run = stance("run", world, "--format", "jsonl", *flags)
        self.assertEqual(parse(run.stdout), self.records(world))
        self.assertIn("never fired", run.stderr)

    def test_a_report_keeps_those_it_follows_and_says_who_is_left_out(self):
        page = self.folder() / "day.html"
        self.quiet("--report", page, "--follow", "MOB#140", "--follow", "gus")
        outline = embedded(page, "outline")
        self.assertEqual([agent["name"] for agent in outline["agents"]], ["gus", "mob#140"])
        self.assertIn("2 of 151 agents", outline["left_out"][0])
        self.assertIn("<svg", outline["diagrams"][0])

    def test_a_report_is_refused_before_the_run(self):
        self.assertIn("an .html file", self.refusal(2, "--report", "guard.csv"))
        self.assertIn("requires --report", self.refusal(2, "--follow", "gus"))
        self.assertIn("cannot write", self.refusal(1, "--report", self.folder() / "no" / "day.html"))
        self.assertIn("no agent 'rex'", self.refusal(1, "--report", self.folder() / "day.html", "--follow", "rex"))


class Viewing(Case):
    STORED = ROOT / "tests" / "data" / "version-1" / "trace.json"

    def view(self, text):
        trace = self.folder() / "trace.json"
        trace.write_text(text, encoding="utf-8")
        run = stance("view", trace)
        self.assertEqual(trace.with_suffix(".html").exists(), run.returncode == 0, run.stderr)
        return run

    def test_a_version_2_trace_opens(self):
        page = self.folder() / "page.html"
        self.output("view", ROOT / "tests" / "data" / "version-2" / "trace.json", "-o", page)
        names = [agent["name"] for agent in embedded(page, "outline")["agents"]]
        self.assertEqual(names, ["ann", "pair#1", "pair#2", "pair#3"])

    def test_a_version_1_trace_opens(self):
        page = self.folder() / "page.html"
        self.output("view", self.STORED, "-o", page)
        self.assertEqual([agent["name"] for agent in embedded(page, "outline")["agents"]], ["gus", "rex"])

    def test_a_page_never_replaces_its_trace(self):
        trace = self.folder() / "trace.html"
        trace.write_bytes(self.STORED.read_bytes())
        self.assertEqual(stance("view", trace, "-o", f"{trace.parent}/./trace.html").returncode, 1)
        self.assertEqual(trace.read_bytes(), self.STORED.read_bytes())

    def test_what_is_not_a_trace_is_refused(self):
        stored = self.STORED.read_text(encoding="utf-8")
        for text, reason in (
            ("", "not a whole trace"),
            (stored[:-9], "not a whole trace"),
            ('{"tick":0}\n{"tick":1}\n', "not a whole trace"),
            ("[]", "not a trace"),
            ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
            (stored.replace('"stance_trace":1', '"stance_trace":3'), "newer Stance"),
            (stored.replace('"chart":1', '"chart":2'), "/agents/1/chart should be"),
        ):
            run = self.view(text)
            self.assertEqual(run.returncode, 1)
            self.assertRegex(run.stderr, f"trace.json: .*{reason}")

    def test_a_damaged_trace_is_refused_by_name_or_opens(self):
        stored, dice = self.STORED.read_text(encoding="utf-8"), random.Random(1)
        for number in dice.sample(list(re.finditer(r"(?<=[:,\[])\d+(?=[,\]}])", stored)), 25):
            run = self.view(stored[: number.start()] + dice.choice(["-5", "null", "99", '"x"']) + stored[number.end():])
            self.assertRegex(run.stderr, "^$|trace.json: the trace is damaged")

    @needs_window_program(DUEL)
    def test_the_duel_writes_a_trace(self):
        trace = self.folder() / "fight.json"
        command = [DUEL, "--headless", "--autoplay", "--frames", "200", "--trace", trace]
        subprocess.run(command, check=True, capture_output=True, timeout=HANG)
        self.output("view", trace)
        agents = embedded(trace.with_suffix(".html"), "outline")["agents"]
        self.assertEqual([(agent["name"], agent["last"]) for agent in agents[:2]], [("player", 200), ("boss", 200)])
