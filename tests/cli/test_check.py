"""Tests the output and exit status of `stance check`, and that every world in the repository passes it."""

from support import LAMP, ROOT, Case, parse, stance

CARELESS = """
    state | on | to
    Open  | Go | Shut
    Shut  |    |
"""


class Check(Case):
    def test_sound_world_gets_one_line(self):
        world = self.world(lamp=LAMP)
        self.assertEqual(self.output("check", world, "--strict"), f"{world}: no errors or warnings\n")
        self.assertEqual(self.output("check", world, "--strict", "--format", "jsonl"), "")

    def test_warnings_fail_only_when_strict(self):
        world = self.world(door=CARELESS)
        for flags, status in (((), 0), (("--strict",), 1)):
            run = stance("check", world, *flags)
            self.assertEqual((run.returncode, run.stdout), (status, f"{world}: 1 warning\n"))
            self.assertIn("door.csv:A3: warning: the state 'Shut' has no way out", run.stderr)

    def test_errors_of_reading_and_of_compiling_come_together_and_before_warnings(self):
        world = self.world(a="state | on | to\nA | tikc | Nowhere", b="constant | value\nN | 1,500")
        run = stance("check", world, "--format", "jsonl")
        found = [(finding["severity"], finding["cell"]) for finding in parse(run.stdout)]
        self.assertEqual((run.returncode, run.stderr), (1, ""))
        self.assertEqual(found, [("error", "B2"), ("error", "C2"), ("warning", "B2")])
        self.assertEqual(stance("check", world).stdout, f"{world}: 2 errors and 1 warning\n")

    def test_jsonl_places_a_finding_and_keeps_text_as_text(self):
        action = 'say "<é\\>\x1b"; raise Lost'
        world = self.world(cat=f"state | on | do\nA | Go | {action}")
        (finding,) = parse(self.output("check", world, "--format", "jsonl"))
        self.assertIn("never handles it", finding.pop("message"))
        place = {"file": str(world / "cat.csv"), "cell": "C2", "row": 2, "column": 3}
        mark = {"text": action, "offset": action.encode().index(b"Lost"), "length": 4}
        self.assertEqual(finding, {"severity": "warning", **place, **mark})

    def test_missing_file_is_an_error_with_no_cell(self):
        run = stance("check", self.folder() / "absent.csv", "--format", "jsonl")
        (finding,) = parse(run.stdout)
        self.assertEqual(run.returncode, 1)
        self.assertEqual((finding["severity"], finding["cell"], finding["row"]), ("error", None, None))

    def test_encoding_can_be_named(self):
        sheet = self.folder() / "cat.csv"
        sheet.write_bytes("state,on,to\nA,Go,Сон\nСон,,\n".encode("koi8-r"))
        self.assertIn("'Сон' has no way out", stance("check", sheet, "--encoding", "koi8-r").stderr)

    def test_other_inputs_are_judged_as_a_run_judges_them(self):
        world, script = self.world(lamp="state | on | to\nOff | Flip | Off"), self.folder() / "script.csv"
        for row, status, words in (("1,Flip", 0, "^$"), ("1,Flpi", 0, "script.csv:B2: warning"), ("x,Flip", 1, "A2")):
            script.write_text(f"at,event\n{row}\n", encoding="utf-8")
            run = stance("check", world, "--inputs", script)
            self.assertEqual((run.returncode, stance("run", world, "--inputs", script).returncode), (status, status))
            self.assertRegex(run.stderr, words)

    def test_wrong_usage(self):
        for arguments in ((), ("x", "--format", "none"), ("x", "--encoding", "nonsense")):
            self.assertEqual(stance("check", *arguments).returncode, 2)

    def test_every_example_is_sound(self):
        village = self.folder() / "village"
        self.output("new", village)
        names = "westworld", "westworld.xlsx", "hero", "duel/sheets", "towers/sheets", "town/sheets"
        examples = [ROOT / "examples" / name for name in names]
        for world in (village, *examples, *(ROOT / "bench/workloads").glob("*.csv")):
            with self.subTest(world=world):
                self.assertEqual(self.output("check", world, "--pedantic"), f"{world}: no errors or warnings\n")
