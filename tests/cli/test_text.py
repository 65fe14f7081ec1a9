"""Tests the text format, in a pipe and on a terminal."""

import re

from support import LAMP, Case, Terminal, on_terminal

COLOUR = re.compile(r"\x1b\[\d+m")


class Script(Case):
    def test_reads_like_a_play(self):
        world = self.world(cat="""
            variable | start
            lives    | 9

            state    | on    | do                                 | to
            Up/Awake | Pet   | say "prr"; play("nap", 0.5)        | Asleep
            Asleep   | enter | send Dream with 3 after 1s         |

            at | event
            1  | Pet
        """)
        self.assertEqual(self.output("run", world, "--rate", 2, "--ticks", 4).splitlines(), [
            "tick  time  who  what",
            "   0  0.0s  cat  → Up/Awake",
            "   1  0.5s  cat  gets Pet",
            '            cat  "prr"',
            "            cat  calls play(nap, 0.5)",
            "            cat  → Asleep",
            "   3  1.5s  cat  gets Dream with 3 from cat",
            "",
            "After 4 ticks (2s)",
            "  cat  Asleep",
            "       lives=9",
        ])

    def test_each_region_of_a_parallel_state_gets_one_line(self):
        world = self.world(body="state | kind \n P | parallel \n P/Leg/Walk | \n P/Legs/Run |")
        self.assertEqual(re.findall("→ (.*)", self.output("run", world)), ["P/Leg/Walk", "P/Legs/Run"])

    def test_wide_and_combining_names_line_up(self):
        world = self.world(**{"矿工": LAMP, "zoe\u0308": LAMP, "bobby": LAMP})
        lines = self.output("run", world).splitlines()[1:4]
        self.assertEqual([line[13:] for line in lines], ["bobby  → Off", "zoe\u0308    → Off", "矿工   → Off"])

    def test_control_characters_are_shown_as_escapes(self):
        text = "a\x1b[2J\x07\x9b\u202eb"
        world = self.world(**{text: f'state | on | do \n {text} | enter | say "{text}"; f("{text}")'})
        output = self.output("run", world)
        self.assertTrue(output.replace("\n", "").isprintable())
        self.assertIn(r'"a\x1b[2J\x07\u009b\u202eb"', output)


class OnATerminal(Case):
    def test_colour_adds_nothing_but_colour(self):
        world = self.world(lamp=LAMP)
        shown = on_terminal("run", world, streams=["stdout"])
        self.assertRegex(shown, COLOUR)
        self.assertEqual(COLOUR.sub("", shown), self.output("run", world))

    def test_no_color_and_dumb_terminals_get_none(self):
        world = self.world(lamp=LAMP)
        for variables in {"NO_COLOR": "1"}, {"TERM": "dumb"}:
            self.assertEqual(on_terminal("run", world, streams=["stdout"], **variables), self.output("run", world))

    def test_jsonl_is_never_coloured(self):
        arguments = "run", self.world(lamp=LAMP), "--format", "jsonl"
        self.assertEqual(on_terminal(*arguments, streams=["stdout"]), self.output(*arguments))

    def test_errors_are_coloured_unless_no_color(self):
        world = self.world(bad="state | on | to \n A | Hit | Nowhere")
        shown = on_terminal("run", world)
        self.assertIn("\x1b[31merror:", shown)
        self.assertEqual(COLOUR.sub("", shown), on_terminal("run", world, NO_COLOR="1"))

    def test_a_long_run_shows_progress(self):
        with Terminal("run", self.world(lamp=LAMP), "--ticks", 10**15, streams=["stderr"]) as terminal:
            self.assertRegex(terminal.read(until="000,000,000,000,000"), r"0%  tick [\d,]+ of 1,000,000")

    def test_progress_is_erased_at_the_end(self):
        shown = on_terminal("run", self.world(lamp=LAMP), "--realtime", "--ticks", 40, streams=["stderr"])
        self.assertRegex(shown, r"of 40.*\r +\r$")
