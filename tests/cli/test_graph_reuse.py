"""`stance graph` draws heirs, parts, lists of states, `best` and `defer`."""

import json
import re
from xml.etree import ElementTree

from reuse_world import SHEETS
from test_graph import AWKWARD, FORMATS, SVG, GraphCase, mermaid_words, svg_words

BOSS = "boss\nuse enemy\nwith MAX_HP = 12\nBUFFER = 1.5s"
JAB = "Jab\nuse attack"
SLAM = "Slam\nuse attack\nwith WINDUP = 0.5s\nDAMAGE = 3"
STAGGER = "Stagger\ndefer Taunt for BUFFER"


def arrows_of(drawing):
    """Each arrow, with only the names of its ends."""
    return [(start.split("\n")[0], end.split("\n")[0], " ".join(lines)) for start, end, lines in drawing.arrows]


class Reuse(GraphCase):
    def test_an_heir_has_the_states_of_its_base_and_its_parts_are_folded(self):
        inside = dict.fromkeys(["circle", "Think", "best", JAB, SLAM, STAGGER], BOSS)
        self.assertEqual(self.drawing(self.world(**SHEETS)).boxes, {BOSS: None, **inside})

    def test_arrows_name_the_states_inside_a_folded_part(self):
        self.assertCountEqual(
            arrows_of(self.drawing(self.world(**SHEETS))),
            [
                ("circle", "Think", ""),
                ("Think", "Stagger", "Hit"),  # The heir has overridden the row for Taunt.
                ("Think", "Slam", "Taunt (to Strike)"),
                ("Think", "best", "after 0.2s if near(self, 2.5)"),
                ("best", "Jab", "hp / 8"),
                ("best", "Slam", "1.25"),
                ("Jab", "Think", "done"),
                ("Slam", "Think", "done"),
                ("Jab", "Stagger", "Hit if wounded (from Windup) Parry"),
                ("Slam", "Stagger", "Hit if wounded (from Windup) Parry"),
                ("Slam", "Slam", "Feint (from Windup) (to End)"),
                ("Stagger", "Think", "after 0.3s"),
            ],
        )

    def test_an_open_part_is_a_box_of_its_states(self):
        drawing = self.drawing(self.world(**SHEETS), "--open-parts")
        self.assertEqual((drawing.boxes[JAB], drawing.boxes["Windup"]), (BOSS, SLAM))
        arrows = arrows_of(drawing)
        self.assertEqual(arrows.count(("Windup", "Strike", "after WINDUP")), 2)
        self.assertEqual(arrows.count(("Windup", "Stagger", "Hit if wounded")), 2)
        self.assertEqual(arrows.count(("Windup", "End", "Feint")), 1)
        self.assertIn(("Think", "Strike", "Taunt"), arrows)

    def test_every_format_shows_the_same_words(self):
        world = self.world(**SHEETS)
        for options in ([], ["--open-parts"]):
            svg, png, _, mmd = (self.draw(world, extension, *options) for extension in FORMATS)
            self.assertEqual(png[1:4], b"PNG")
            for words in ("use enemy", "with WINDUP = 0.5s", "defer Taunt for BUFFER", "best", "hp / 8"):
                self.assertIn(words, svg_words(svg))
                self.assertIn(words, mermaid_words(mmd))

    def test_a_state_with_states_of_its_own_is_never_folded(self):
        rows = "state | kind\nFight | use combo\nFight/Rest\nFinish | use combo"
        combo = "state | kind | on | to\nJab | use swing | Hit | Jab/Out"
        drawing = self.drawing(self.world(a=rows, combo=combo, swing="state | to\nIn\nOut"))
        self.assertEqual(drawing.boxes["Rest"], "Fight\nuse combo")
        states = {"Fight\nuse combo", "Jab\nuse swing", "Rest", "Finish\nuse combo"}
        self.assertEqual(set(drawing.boxes), {"circle", *states})
        self.assertEqual([arrow for arrow in arrows_of(drawing) if arrow[2]], [("Jab", "Jab", "Hit (to Out)")])

    def test_the_settings_of_an_heir_win(self):
        world = self.world(**SHEETS, king="state | kind\n* | use boss\nSlam | use attack with damage = 9")
        self.assertIn("Slam\nuse attack\nwith damage = 9\nWINDUP = 0.5s", self.drawing(world).boxes)

    def test_an_inherited_row_stays_unless_it_is_surely_overridden(self):
        for row, stays in (("| B", False), ("| stay", False), ("x | B", True), ("|", True), ("| best B: x", True)):
            heir = f"state | kind | on | if | to\n* | use base\nA | | Go | {row}"
            world = self.world(base="state | on | to\nA | Go | C\nB\nC", heir=heir)
            self.assertEqual(("A", "C", "Go") in arrows_of(self.drawing(world)), stays, row)

    def test_a_sheet_that_is_only_used_is_drawn_by_name(self):
        world = self.world(**SHEETS)
        arrows = arrows_of(self.drawing(world, "--chart", "attack"))
        self.assertIn(("Windup", "to Stagger", "Hit if wounded"), arrows)
        self.assertIn(("Think", "Stagger", "Hit Taunt"), arrows_of(self.drawing(world, "--chart", "enemy")))
        world = self.world(**SHEETS, cast="agent | chart\nimp | enemy\nboss | boss")
        self.assertIn("enemy", self.drawing(world).boxes)

    def test_a_used_sheet_may_have_only_global_rows(self):
        mortal = "state | on | to\n* | Hit | Dead\n | Heal | defer"
        world = self.world(mortal=mortal, imp="state | kind\n* | use mortal\nDead")
        drawing = self.drawing(world, "--chart", "mortal")
        self.assertEqual(drawing.arrows, [("any state\ndefer Heal", "to Dead", ("Hit",))])
        self.assertIn("to Dead", svg_words(self.draw(world, "svg", "--chart", "mortal")))

    def test_states_may_be_called_best_and_defer(self):
        world = self.world(a="state | on | to\nBest friend | Go | defer\nDefer | Go | best friend")
        expected = [("Best friend", "Defer", "Go"), ("Defer", "Best friend", "Go")]
        self.assertEqual(arrows_of(self.drawing(world))[1:], expected)

    def test_errors_name_the_use(self):
        world = self.world(**{**SHEETS, "attack": SHEETS["attack"].replace("Stagger", "Staggr")})
        said = self.refusal(world)
        self.assertEqual(said.count("error:"), 1)
        self.assertRegex(said, r"attack\.csv:F7: error: .*'Staggr'.*used at .*enemy\.csv")
        said = self.refusal(self.world(**SHEETS) / "boss.csv")
        self.assertEqual(set(re.findall(r"error: (\w+ \w+)", said)), {"unknown chart"})
        cycle = self.world(a="state | kind\nA | use b", b="state | kind\nB | use a")
        self.assertIn("may not use itself", self.refusal(cycle))

    def test_markup_under_a_name_stays_text(self):
        for words in AWKWARD:
            with self.subTest(words):
                row = f"| Go | {words} | defer"
                world = self.world(a=f"state | on | if | to\n{words} {row}\n{words}/In {row}")
                svg = self.draw(world, "svg")
                self.assertCountEqual(svg_words(svg), [words, "In", *["defer Go", "if " + words] * 2])
                tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
                self.assertLessEqual(tags, {"svg", "g", "title", "polygon", "path", "ellipse", "text"})
                labels = re.findall(r'state "(.*)" as', self.draw(world, "mmd"))
                self.assertEqual(mermaid_words(labels[-1]), f"In<br>defer Go<br>if {words}")
                for label in labels:
                    self.assertNotRegex(re.sub(r"#\d+;|<br>", "", label), r"""[<>&"\\{}\[\]*`$#;:]|%%|direction""")

    def test_a_report_draws_best_and_defer(self):
        out = self.folder() / "out.html"
        self.output("run", self.world(**SHEETS), "--ticks", 100, "--report", out)
        outline = json.loads(re.search('id="trace-outline">(.*?)</script>', out.read_text(encoding="utf-8"))[1])
        words = set(svg_words(outline["diagrams"][0]))
        self.assertLessEqual({"best", "hp / 8", "1.25", "defer Taunt for BUFFER"}, words)
