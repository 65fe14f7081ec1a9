"""`stance convert` turns SCXML into a sheet with the same trace, or says on which line a sheet would differ."""

import random
import tempfile
import unittest
from pathlib import Path

from support import stance

DATA = '<datamodel><data id="n" expr="0"/><data id="lit" expr="false"/></datamodel>'
COUNT = '<assign location="n" expr="n + 1"/>'

SAME = {
    "actions": DATA + f"""
        <state id="Shut"><transition event="a" cond="n % 2 == 0 || lit" target="Open">{COUNT}</transition>
          <transition event="*">{COUNT}<log label="n {{is}}" expr="'&quot;' + n / 2"/></transition></state>
        <state id="Open">
          <onentry><send event="late" id="t" delay="100ms"/>
            <if cond="n > 4"><log expr="'many'"/><elseif cond="n > 2"/><raise event="c"/>
            <else/><assign location="lit" expr="!lit"/></if></onentry>
          <onexit><cancel sendid="t"/></onexit><transition event="late c" target="Shut"/></state>""",
    "histories": """
        <state id="Off"><transition event="a" target="Deep"/><transition event="b" target="Shallow"/></state>
        <state id="On" initial="Two"><history id="Deep" type="deep"/><history id="Shallow"/>
          <transition event="c" target="Off"/><state id="One"><transition event="a" target="Y"/></state>
          <state id="Two"><state id="X"><transition event="a" target="Y"/></state>
            <state id="Y"><transition event="b" target="One"/></state></state></state>""",
    "done": """
        <state id="Work"><transition event="done.state.Work" target="Work"/>
          <state id="Busy"><transition event="a" target="Over"/></state><final id="Over"/></state>""",
    "regions": """
        <state id="Top"><transition event="done.state.Both" target="Top"/><parallel id="Both">
          <transition event="done.state.L"><log expr="'left'"/></transition>
          <state id="L"><state id="L1"><transition event="a" target="L2"/></state><final id="L2"/></state>
          <state id="R"><state id="R1"><transition event="b" cond="In('L2')" target="R2"/></state>
            <final id="R2"/></state></parallel></state>""",
    "a parent's first child": """
        <state id="P"><onexit><log expr="'out'"/></onexit><transition event="a" target="Q"/><state id="Q"/></state>""",
    "one value": DATA + """
        <state id="A"><transition event="a"><send event="add"><param name="by" expr="n + 2"/></send></transition>
          <transition event="add"><assign location="n" expr="n + _event.data.by"/></transition></state>""",
}

# The difference is on the second line of each.
DIFFERENT = {
    "enters it again": """<parallel id="P"><state id="L"><state id="A">
        <transition event="a" target="C"/></state></state><state id="R"><state id="B"/><state id="C"/></state>
        </parallel>""",
    "letter case": """<state id="a"/>
        <state id="A"/>""",
    "cannot name an event": """<state id="A">
        <transition event="go-on"/></state>""",
    "also withdraw": """<state id="A"><onentry><send event="e" id="t" delay="1s"/><send event="e" delay="2s"/>
        <cancel sendid="t"/></onentry></state>""",
    "another default": """<state id="A">
        <transition event="a" target="H"/></state>
        <state id="P"><history id="H"><transition target="Y"/></history><state id="X"/><state id="Y"/></state>""",
    "test the 'cond'": DATA + f"""<state id="A"><onentry><if cond="n == 0">{COUNT}<else/>
        <raise event="e"/></if></onentry></state>""",
    "one whole number": DATA + """<state id="A"><onentry>
        <send event="e" namelist="n lit"/></onentry></state>""",
}


def random_chart(chance):
    """States with random kinds, actions and transitions."""
    names = [f"s{number}" for number in range(chance.randint(3, 7))]
    parents = {name: chance.choice([None, *names[:index]]) for index, name in enumerate(names)}
    children = {parent: [name for name in names if parents[name] == parent] for parent in [None, *names]}
    targets = names + [f"h{name}" for name in names if children[name]]

    def state(name, in_parallel):
        if not children[name] and parents[name] and not in_parallel and chance.random() < 0.3:
            return f'<final id="{name}"/>'
        tag = "parallel" if children[name] and chance.random() < 0.3 else "state"
        text = f'<history id="h{name}" type="{chance.choice(["deep", "shallow"])}"/>' if children[name] else ""
        text += f"<onexit>{COUNT}</onexit>"
        for _ in range(chance.randint(0, 2)):
            event = chance.choice(["a", "b", "c", "*", f"done.state.{chance.choice(names)}"])
            kind = chance.choice(["internal", "external"])
            text += f'<transition event="{event}" cond="n % 3" type="{kind}" target="{chance.choice(targets)}"/>'
        inside = "".join(state(child, tag == "parallel") for child in children[name])
        return f'<{tag} id="{name}"><transition event="c">{COUNT}</transition>{text}{inside}</{tag}>'

    return DATA + "".join(state(name, False) for name in children[None])


class ConvertScxml(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.chart = self.folder / "door.scxml"
        self.inputs = self.folder / "inputs.csv"
        chance = random.Random(1)
        self.inputs.write_text("at,event\n" + "".join(f"{3 * at},{chance.choice('abc')}\n" for at in range(1, 60)))

    def convert(self, text, name="door.csv"):
        self.chart.write_text(f'<scxml xmlns="http://www.w3.org/2005/07/scxml">{text}</scxml>')
        (self.folder / name).unlink(missing_ok=True)
        return stance("convert", self.chart, self.folder / name)

    def trace(self, world):
        done = stance("run", world, "--inputs", self.inputs, "--ticks", 200, "--format", "jsonl", "--status-every", 10)
        self.assertIn('"enter"', done.stdout, done.stderr)
        return done.stdout

    def test_the_sheet_has_the_same_trace_in_every_format(self):
        for title, text in SAME.items():
            for name in ("door.csv", "door.md", "door.xlsx"):
                with self.subTest(title, file=name):
                    done = self.convert(text, name)
                    self.assertEqual((done.returncode, done.stderr), (0, ""))
                    self.assertEqual(self.trace(self.folder / name), self.trace(self.chart))

    def test_a_simple_chart_keeps_its_final_state_and_waits_for_done(self):
        self.convert(SAME["done"])
        self.assertRegex((self.folder / "door.csv").read_text(), r"(?s)Work,,done,.*Work/Over,final")

    def test_a_difference_is_named_by_its_line_and_nothing_is_written(self):
        for reason, text in DIFFERENT.items():
            with self.subTest(reason):
                done = self.convert(text)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, f"door.scxml:2: error: .*{reason}")
                self.assertFalse((self.folder / "door.csv").exists())

    def test_restarting_a_parent_is_a_warning_only_if_the_parent_has_no_actions(self):
        chart = '<state id="P">{}<transition event="a" target="B"/><state id="A"/><state id="B"/></state>'
        done = self.convert(chart.format(""))
        self.assertEqual(done.returncode, 0)
        self.assertIn("only the trace differs", done.stderr)
        self.assertEqual(self.convert(chart.format('<onexit><raise event="e"/></onexit>')).returncode, 1)

    def test_a_folder_may_mix_scxml_and_sheets(self):
        world = self.folder / "world"
        world.mkdir()
        (world / "b.scxml").write_text(f"<scxml>{SAME['histories']}</scxml>")
        for name in "ac":
            (world / f"{name}.csv").write_text("state,on,to\nUp,a,Down\nDown,b,Up\n")
        done = stance("convert", world, self.folder / "world.xlsx")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.trace(self.folder / "world.xlsx"), self.trace(world))

    def test_a_random_chart_that_converts_keeps_its_trace(self):
        chance = random.Random(7)
        converted = 0
        for _ in range(100):
            text = random_chart(chance)
            done = self.convert(text)
            if done.returncode == 0:
                converted += 1
                self.assertEqual(self.trace(self.folder / "door.csv"), self.trace(self.chart), text)
            else:
                self.assertIn("a sheet would behave differently", done.stderr, text)
        self.assertGreater(converted, 10)
