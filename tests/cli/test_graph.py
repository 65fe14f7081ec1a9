"""`stance graph` draws what the sheet says, in every format."""

import html
import json
import random
import re
import struct
import unittest
from collections import namedtuple
from xml.etree import ElementTree

from support import LAMP, ROOT, SANITIZED, Case, stance

FORMATS = ("svg", "png", "dot", "mmd")
SVG = "{http://www.w3.org/2000/svg}"

GUARD = """
    state          | on       | if     | to                | kind
    *              | tick     | hp < 1 | Dead              |
    Alive          | Stun     |        | Dazed             | parallel
    Alive/Legs/Sit | Noise    |        | Walk              |
    Alive/Legs/Sit | after 2s | bored  | Walk              |
    Alive/Legs/Sit | Wave     |        |                   |
    Alive/Legs/Walk| Tired    |        | Sit: 3, stay: 1   |
    Alive/Eyes/Open|          |        |                   |
    Dazed          | Wake     |        | resume Alive      |
    Dazed          | Shrug    |        | back              |
    Dead           |          |        |                   | final
"""

RADIO = """<scxml xmlns="http://www.w3.org/2005/07/scxml" initial="Off">
  <state id="Off"><transition event="power" target="Last"/><transition event="alarm" target="FM Loud"/></state>
  <parallel id="On">
    <history id="Last" type="deep"><transition target="FM"/></history>
    <transition event="power" target="Off"/>
    <state id="Band"><state id="AM"/><state id="FM"/></state>
    <state id="Volume"><state id="Soft"/><state id="Loud"/></state>
  </parallel>
</scxml>"""

AWKWARD = [
    "<script>x<script>", "<img src=x onerror=y>", "&lt; &amp; &#65; &", 'say "hi"', "it's", "end\\", "\\N \\G \\n \\l",
    '\\"]; a -> b', "{a} [b] }", "巡逻 見回り 순찰", "**a** _b_ `c`", "$$x$$ #35; %%", "a --> b", "direction LR", "]]> <!--",
]  # fmt: skip

# `boxes` maps each label to that of the box around it, and `arrows` holds (from, to, lines of the label).
Drawing = namedtuple("Drawing", "boxes arrows")


def read_dot(text):
    def label(line):
        if "label=<<table" in line:  # A name, and the lines under it.
            cells = re.findall(r"<td[^>]*>(?:<font[^>]*>)?([^<]*)<", line)
            return "\n".join(html.unescape(cell).replace("\\\\", "\\") for cell in cells)
        quoted = re.search(r'label="((?:[^"\\]|\\.)*)"', line)
        return html.unescape(re.sub(r"\\(.)", lambda m: m[1] if m[1] in '\\"' else "\n", quoted[1])) if quoted else ""

    names, boxes, arrows, around = {}, {}, [], [None]
    for line in map(str.strip, text.splitlines()[1:-1]):
        if node := re.match(r"(graph|\w+) \[id=(\w+),", line):
            shape = re.search(r'", shape=(\w+)', line)
            names[node[2]] = name = label(line) or shape[1]
            boxes[name] = around[-1]
            if node[1] == "graph":
                around.append(name)
        elif line == "}":
            around.pop()
        elif arrow := re.match(r"(\w+) -> (\w+) ", line):
            cut = dict(re.findall(r"(ltail|lhead)=cluster_(\w+)", line))
            lines = tuple(part.strip() for part in label(line).splitlines())
            arrows.append((names[cut.get("ltail", arrow[1])], names[cut.get("lhead", arrow[2])], lines))
    return Drawing(boxes, arrows)


def mermaid_words(text):
    return re.sub(r"#(\d+);", lambda number: chr(int(number[1])), text)


def svg_words(text):
    return [line.text.replace("\xa0", " ").strip() for line in ElementTree.fromstring(text).iter(SVG + "text")]


def chain(length):
    return "state | on | to\n" + "".join(f"S{n} | Go | S{(n + 1) % length}\n" for n in range(length))


class GraphCase(Case):
    def draw(self, world, extension, *options):
        out = self.folder() / f"out.{extension}"
        self.assertIn(str(out), self.output("graph", world, "-o", out, *options))
        return out.read_bytes() if extension == "png" else out.read_text(encoding="utf-8")

    def drawing(self, world, *options):
        return read_dot(self.draw(world, "dot", *options))

    def refusal(self, world, *options, name="out.svg", status=1):
        folder = self.folder()
        done = stance("graph", world, "-o", folder / name, *options)
        self.assertEqual((done.returncode, done.stdout, list(folder.iterdir())), (status, "", []), done.stderr)
        return done.stderr


class Meaning(GraphCase):
    def test_nested_and_parallel_states_are_boxes(self):
        boxes = self.drawing(self.world(guard=GUARD)).boxes
        expected = {"Sit": "Legs", "Open": "Eyes", "Legs": "Alive (parallel)", "Alive (parallel)": None, "Dead": None}
        self.assertEqual({name: boxes[name] for name in expected}, expected)

    def test_each_row_that_leads_somewhere_is_on_an_arrow(self):
        self.assertCountEqual(
            self.drawing(self.world(guard=GUARD)).arrows,
            [
                ("circle", "Alive (parallel)", ()),
                ("circle", "Sit", ()),
                ("circle", "Open", ()),
                ("any state", "Dead", ("if hp < 1",)),
                ("Alive (parallel)", "Dazed", ("Stun",)),
                ("Sit", "Walk", ("Noise", "after 2s if bored")),
                ("Walk", "diamond", ("Tired",)),
                ("diamond", "Sit", ("75%",)),
                ("diamond", "stay", ("25%",)),
                ("Dazed", "Alive (parallel)", ("Wake (resume)",)),
                ("Dazed", "back", ("Shrug",)),
            ],
        )

    def test_a_chart_that_returns_to_its_first_box_still_reads_downwards(self):
        world = self.world(guard="""
            state      | on    | to
            Calm       | Noise | Search
            Calm/Walk  | Tired | Smoke
            Calm/Smoke | Rest  | Walk
            Search     | Quiet | Calm
        """)
        picture = ElementTree.fromstring(self.draw(world, "svg"))
        height = {text.text: float(text.get("y")) for text in picture.iter(SVG + "text")}
        dots = [float(dot.get("cy")) for dot in picture.iter(SVG + "ellipse")]
        self.assertEqual(len(dots), 2)
        self.assertLess(max(dots), height["Walk"])
        self.assertLess(height["Walk"], height["Search"])

    def test_mermaid_has_regions_choices_and_an_end(self):
        text = self.draw(self.world(guard=GUARD), "mmd")
        ids = {name: id for name, id in re.findall(r'state "(.*)" as (\w+)', text)}
        self.assertTrue(text.startswith("stateDiagram-v2\n"))
        self.assertRegex(text, r'(?s)"Alive" as \w+ \{.*"Legs" as \w+ \{.*\}\s+--\s+state "Eyes"')
        self.assertIn(f"{ids['Sit']} --> {ids['Walk']} : Noise<br>after 2s if bored\n", text)
        self.assertIn(f"[*] --> {ids['Alive']}\n", text)
        self.assertIn(f"{ids['Dead']} --> [*]\n", text)
        self.assertEqual(text.count("<<choice>>"), 1)

    def test_statechart_shows_history_and_every_target(self):
        path = self.folder() / "radio.scxml"
        path.write_text(RADIO)
        boxes, arrows = self.drawing(path)
        self.assertEqual((boxes["H*"], boxes["Band"]), ("On (parallel)", "On (parallel)"))
        wanted = [("Off", "H*", "power"), ("H*", "FM", "at first"), ("Off", "FM", "alarm"), ("Off", "Loud", "alarm")]
        for source, target, words in wanted:
            self.assertIn((source, target, (words,)), arrows)
        self.assertIn("H*", svg_words(self.draw(path, "svg")))

    def test_long_and_many_labels_are_cut(self):
        rows = "".join(f"B | E{n} | | A\n" for n in range(9))
        guard = "first > 1 and " + "x > 2 and " * 30 + "last"
        arrows = self.drawing(self.world(c=f"state | on | if | to\nA | tick | {guard} | B\n{rows}")).arrows
        labels = {source: lines for source, _, lines in arrows}
        self.assertEqual(labels["B"], ("E0", "E1", "E2", "and 6 more"))
        self.assertRegex(labels["A"][0], r"^if first > 1 .{,15}….{,10}last$")

    def test_random_charts_keep_every_arrow(self):
        for seed in range(8):
            dice = random.Random(seed)
            paths = [f"{dice.choice(['', 'P/', 'P/Q/', 'R/'])}S{n}" for n in range(10)]
            pairs = sorted({(dice.randrange(10), dice.randrange(10)) for _ in range(30)})
            rows = [f"{path} | |" for path in paths] + [f"{paths[a]} | E{a}x{b} | S{b}" for a, b in pairs]
            world = self.world(c="state | on | to\n" + "\n".join(rows))
            with self.subTest(seed=seed):
                labelled = [arrow for arrow in self.drawing(world).arrows if arrow[2]]
                self.assertCountEqual(labelled, [(f"S{a}", f"S{b}", (f"E{a}x{b}",)) for a, b in pairs])
                events = [words for words in svg_words(self.draw(world, "svg")) if words.startswith("E")]
                self.assertCountEqual(events, [f"E{a}x{b}" for a, b in pairs])

    def test_busy_picture_ends_returning_arrows_at_tags(self):
        def hub(spokes):
            rows = "".join(f"Hub | E{n} | S{n}\nS{n} | Done | Hub\n" for n in range(spokes))
            return svg_words(self.draw(self.world(c="state | on | to\n" + rows), "svg")).count("to Hub")

        self.assertEqual((hub(4), hub(12)), (0, 12))


class Formats(GraphCase):
    def test_every_example_is_drawn_in_every_format(self):
        examples = {"duel/sheets": "Jump", "westworld": "miner", "westworld.xlsx": "cook", "town/sheets": "any state"}
        for example, word in {**examples, "hero": "7", "towers/sheets": "Chilled"}.items():
            with self.subTest(example):
                svg, png, dot, mmd = (self.draw(ROOT / "examples" / example, extension) for extension in FORMATS)
                self.assertIn(word, svg_words(svg))
                self.assertIn(word, read_dot(dot).boxes)
                self.assertIn(f'state "{word}" as', mmd)
                self.assertEqual(png[:8], b"\x89PNG\r\n\x1a\n")
                self.assertGreater(min(struct.unpack(">II", png[16:24])), 300)

    def test_chart_option_picks_one(self):
        world = self.world(lamp=LAMP, guard=GUARD)
        self.assertEqual(self.drawing(world).boxes["Off"], "lamp")
        self.assertEqual(set(self.drawing(world, "--chart", "LAMP").boxes), {"circle", "Off", "On"})
        self.assertIn("'lamp'", self.refusal(world, "--chart", "lmap"))

    def check_words_stay_text(self, written, shown):
        """`written` is used as a state's name, a box's name and a condition."""
        quoted = written.replace('"', '""')
        path = self.folder() / "chart.csv"
        path.write_text(f'state,on,if,to\n"{quoted}/In",tick,"{quoted}",Out\n"Out/{quoted}"\n', encoding="utf-8")
        svg, png, dot, mmd = (self.draw(path, extension) for extension in FORMATS)
        self.assertCountEqual(svg_words(svg), [shown, shown, "if " + shown, "In", "Out"])
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()}
        self.assertLessEqual(tags, {"svg", "g", "title", "polygon", "path", "ellipse", "text"})
        self.assertEqual(png[1:4], b"PNG")
        self.assertIn((shown, "In", "Out"), [(read_dot(dot).boxes["In"], *arrow[:2]) for arrow in read_dot(dot).arrows])
        self.assertIn(("In", "Out", ("if " + shown,)), read_dot(dot).arrows)
        labels = re.findall(r'state "(.*)" as', mmd) + re.findall(r" : (.*)", mmd)
        self.assertCountEqual(map(mermaid_words, labels), [shown, shown, "if " + shown, "In", "Out"])
        for label in labels:
            self.assertNotRegex(re.sub(r"#\d+;", "", label), r"""[<>&"\\{}\[\]*`$#;:]|%%|direction""")

    def test_markup_quotes_and_backslashes_stay_text(self):
        for words in AWKWARD:
            with self.subTest(words):
                self.check_words_stay_text(words, words)

    def test_line_breaks_and_control_characters_are_tamed(self):
        self.check_words_stay_text("two\nlines", "two lines")
        self.check_words_stay_text("red\x1b[31m", "red\\x1b[31m")


class Refusals(GraphCase):
    def test_wrong_usage(self):
        world = self.world(lamp=LAMP)
        for name in ("out.pdf", "out", "out.csv"):
            self.assertIn(".svg, .png, .dot or .mmd", self.refusal(world, name=name, status=2))
        self.assertEqual(stance("graph", world).returncode, 2)

    def test_bad_paths_are_named(self):
        self.assertIn("absent.csv", self.refusal(self.folder() / "absent.csv"))
        self.assertRegex(self.refusal(self.world(lamp=LAMP), name="absent/out.svg"), "cannot write .*absent/out.svg")
        self.assertIn("no chart", self.refusal(self.world(numbers="constant | value\nA | 1")))

    def test_unknown_target_names_its_cell_and_keeps_the_old_picture(self):
        world = self.world(c="state | on | to\nIdle | Go | Idel")
        (world / "c.svg").write_text("old")
        done = stance("graph", world, "-o", world / "c.svg")
        self.assertEqual((done.returncode, (world / "c.svg").read_text()), (1, "old"))
        self.assertRegex(done.stderr, r"c\.csv:C2: error: .*'Idel'")

    def test_never_overwrites_a_sheet(self):
        world, elsewhere = self.world(lamp=LAMP), self.world(other=LAMP)
        sheet = (world / "lamp.csv").read_bytes()
        (world / "own.svg").symlink_to("lamp.csv")
        (world / "other.dot").symlink_to(elsewhere / "other.csv")
        for name in ("own.svg", "other.dot"):
            done = stance("graph", world, "-o", world / name)
            self.assertEqual((done.returncode, (world / name).read_bytes()), (1, sheet))
            self.assertIn("is a sheet", done.stderr)

    def test_huge_chart_is_refused_as_a_picture_but_written_as_text(self):
        world = self.world(c=chain(20_000))
        for name in ("out.svg", "out.png"):
            self.assertRegex(self.refusal(world, name=name), r"too large to draw: it has 40,00\d .*a \.dot file")
        self.assertEqual(self.draw(world, "dot").count(" -> "), 20_001)
        out = self.folder() / "out.mmd"
        self.assertEqual(stance("graph", world, "-o", out).returncode, 0)
        self.assertEqual(out.read_text().count(" --> "), 20_001)

    def test_diagram_too_long_for_mermaid_gets_a_warning(self):
        out = self.folder() / "out.mmd"
        for name, length, too_long in (("S", 1200, True), ("S", 500, False), ("火" * 16, 500, False)):
            done = stance("graph", self.world(c=chain(length).replace("S", name)), "-o", out)
            text = out.read_text(encoding="utf-8")
            self.assertEqual((done.returncode, len(text) > 50_000, bool(done.stderr)), (0, too_long, too_long))
            if too_long:
                self.assertIn(f"out.mmd: warning: this diagram has {len(text):,} characters", done.stderr)

    def test_report_gives_each_of_many_charts_its_own_diagram(self):
        sheets = {f"c{n:02}": f"state | on | to\nA{n % 20} | Go | B\nB | Go | A{n % 20}\n" for n in range(30)}
        sheets["c07"] = chain(600)
        out = self.folder() / "out.html"
        self.output("run", self.world(**sheets), "--ticks", 1, "--report", out)
        outline = json.loads(re.search('id="trace-outline">(.*?)</script>', out.read_text(encoding="utf-8"))[1])
        self.assertEqual(len(outline["diagrams"]), 30)
        for chart, svg in zip(outline["charts"], outline["diagrams"]):
            if chart["name"] == "c07":
                self.assertEqual(svg, "")
                continue
            groups = [group for group in ElementTree.fromstring(svg).iter(SVG + "g") if group.get("class") == "state"]
            drawn = {int(group.get("data-state")): group.find(SVG + "text").text for group in groups}
            self.assertEqual(drawn, {1: chart["states"][1]["path"], 2: "B"})

    @unittest.skipIf(SANITIZED, "its 20 seconds go in Graphviz, which no sanitizer sees")
    def test_tangled_chart_is_given_up(self):
        dice = random.Random(1)
        rows = "".join(f"S{n % 600} | E{n} | S{dice.randrange(600)}\n" for n in range(2300))
        self.assertIn("found no layout", self.refusal(self.world(c="state | on | to\n" + rows)))
