"""`stance compile` and `stance run --native`."""

import os
import subprocess

from support import LAMP, ROOT, Case, stance

MINERS = """
    agent | chart | count
    mob   | miner | 300

    variable | start
    gold     | index % 7
    luck     | index / 3

    state | on         | if       | do                               | to
    Dig   | tick       |          | gold += 1; luck = luck * 0.9 + 1 |
          | tick       | gold > 9 | say "rich with {gold}"           | Bank
    Bank  | after 0.1s |          | gold = random(0, 3)              | Dig
          | Robbed     |          |                                  | Dig
"""

SCXML = """<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="n" expr="0"/></datamodel>
  <state id="a"><onentry><send event="go" delay="50ms"/></onentry><transition event="go" target="b"/></state>
  <state id="b"><onentry><assign location="n" expr="n + 1"/></onentry><transition cond="n &lt; 5" target="a"/></state>
</scxml>"""


class Compile(Case):
    def source(self, world):
        out = self.folder() / "world.cpp"
        self.assertEqual(self.output("compile", world, "-o", out), f"Wrote {out}\n")
        return out

    def test_each_row_is_in_a_comment_and_the_file_is_always_the_same(self):
        text = self.source(self.world(miner=MINERS)).read_text()
        self.assertIn("// miner.csv:A9  Dig | tick | | gold += 1; luck = luck * 0.9 + 1 |", text)
        self.assertIn("miner.csv:A12  Bank | Robbed | | | Dig", text)
        self.assertEqual(self.source(self.world(miner=MINERS)).read_text(), text)

    def test_no_text_of_a_sheet_becomes_code(self):
        world = self.folder()
        rows = ['"EVIL\\",tick,,"n += 1;\nsay ""*/ EVIL \u202e ??/ \\""",',
                ',tick,n > 3,,EVIL é', 'EVIL é,tick,,,"EVIL\\"']
        (world / "EVIL\\.csv").write_text("variable,start\nn,0\nEVIL_too,0\n\nstate,on,if,do,to\n" + "\n".join(rows))
        command = [os.environ.get("CXX", "c++"), "-std=c++20", "-Wall", "-Werror", f"-I{ROOT}/include",
                   self.source(world)]
        self.assertIn("EVIL", command[-1].read_text())
        self.assertNotIn("EVIL", subprocess.check_output([*command, "-E", "-trigraphs"], text=True))
        subprocess.check_call([*command, "-fsyntax-only"])

    def test_a_wrong_sheet_writes_nothing(self):
        out = self.folder() / "world.cpp"
        run = stance("compile", self.world(lamp="state | on | to\nOff | Flip | Onn\nOn | Flip | Off"), "-o", out)
        self.assertEqual(run.returncode, 1)
        self.assertIn("lamp.csv:C2", run.stderr)
        self.assertFalse(out.exists())
        self.assertEqual(stance("compile", self.world(lamp=LAMP), "-o", out.with_suffix(".csv")).returncode, 2)


class Native(Case):
    def setUp(self):
        self.cache = self.folder()
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache)}

    def assert_same(self, world, **variables):
        results = []
        for flags in [], ["--native"]:
            save = self.folder() / "end.save"
            options = {"env": {**self.environment, **variables}}
            self.output("run", world, "--format", "none", "--save", save, *flags, **options)
            results.append((save.read_bytes(), self.records(world, "--ticks", "20", *flags, **options)))
        self.assertEqual(results[0], results[1])

    def test_results_are_the_same_and_the_second_run_needs_no_compiler(self):
        world = self.world(miner=MINERS)
        self.assert_same(world)
        (library,) = (self.cache / "stance").iterdir()
        self.assert_same(world, PATH="/nowhere")
        library.write_bytes(library.read_bytes()[:3000])
        self.assert_same(world)
        self.assertGreater(library.stat().st_size, 3000)

    def test_scxml(self):
        (self.cache / "chart.scxml").write_text(SCXML)
        self.assert_same(self.cache / "chart.scxml", XDG_CACHE_HOME="/dev/null/no-cache")

    def test_without_a_working_compiler_it_says_so(self):
        for variables, words in ({"PATH": "/nowhere", "CXX": ""}, "needs a C++ compiler"), ({"CXX": "false"}, "failed"):
            run = stance("run", self.world(lamp=LAMP), "--native", env={**self.environment, **variables})
            self.assertEqual((run.returncode, run.stdout), (1, ""))
            self.assertIn(words, run.stderr)
