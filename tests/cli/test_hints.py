"""Tests each hint of `stance check` with its near misses, and the advice of warnings. Row 1 is always the header."""

from support import Case, parse, stance

HEADER = "state | on | if | do | to | kind | note"
DATA = "\n\nvariable | start\nhp | 50\nleft | 5\nvx | 0\nfuel | 2.5"
YAWN = "A | after 1s | chance(0.1) | | B"


def chart(rows):
    return f"{HEADER}\n{rows}{DATA}"


class HintCase(Case):
    def findings(self, *flags, **sheets):
        return parse(self.output("check", self.world(**sheets), "--format", "jsonl", *flags))

    def cells(self, name, **sheets):
        return " ".join(found["cell"] for found in self.findings(**sheets) if found.get("name") == name)

    def expect(self, name, cases):
        for rows, cells in cases.items():
            with self.subTest(rows=rows):
                self.assertEqual(self.cells(name, hero=chart(rows)), cells)


class Kinds(HintCase):
    def test_misspelt_trigger(self):
        wrong = {f"A | {word} | | hp = 1": "B2" for word in ("entr", "tik", "exiit", "onEnter", "always")}
        right = {f"A | {word} | | hp = 1": "" for word in ("Kick", "Edit", "Sentry", "Gone", "tikc")}
        self.expect("misspelt-trigger", {**wrong, **right, "A | tik | | raise tik": ""})

    def test_similar_event(self):
        pair = "A | {} | | | B\nB | {} | | | A".format
        near = (("Attack1", "Attack2"), ("Walk", "Talk"), ("MoveL", "MoveR"), ("Close", "Closed"), ("Heal", "Hear"))
        self.expect("similar-event", {pair("Recovered", "Recoverd"): "B3", pair("Jump", "Jupm"): "B3"})
        self.expect("similar-event", {"A | Landd | | | B\nB | Landed | | raise Landed | A": "B2"})
        self.expect("similar-event", {pair(*names): "" for names in near})

    def test_only_way_out(self):
        death = "* | | hp <= 0 | | End\nA | Go | | | B\nEnd | | | | | final\n"
        alive = "* | | hp <= 0 | | End\nA | tick | | hp -= 1\nEnd | | | | | final"
        self.expect("only-way-out", {death + "B": "A5", death + "B | Go | | | A": "", alive: ""})
        self.expect("only-way-out", {death + "B\n* | Reset | | | A": ""})

    def test_gap(self):
        pair = "A | | {} | | B\n| | {} | | B\n".format
        rest = "B | Go | | | A"
        gaps = (("hp < 50", "hp > 50"), ("fuel > 1", "fuel < 1"), ("hp <= 9", "hp >= 11"), ("hp < left", "hp > left"))
        near = (("hp < 50", "hp >= 50"), ("hp < 20", "hp > 80"), ("vx < 0", "vx > 0"), ("fuel <= 1", "fuel >= 3"))
        self.expect("test-gap", {pair(*tests) + rest: "C3" for tests in gaps})
        self.expect("test-gap", {pair(*tests) + rest: "" for tests in near})
        self.expect("test-gap", {pair(*gaps[0]) + f"| | {test} | | B\n" + rest: "" for test in ("", "hp == 50")})

    def test_overlap(self):
        self.expect("test-overlap", {
            "A | | hp <= 5 | | B\nB | | hp >= 5 | | A": "C2",
            "A | tick | hp < 7 | | B\nB | tick | hp > 3 | | A": "C2",
            "A | | hp <= 5 | | B\nB | | | | C\nC | | hp >= 5 | | A": "C2",
            "A | | hp <= 5 | | B\nB | | hp > 5 | | A": "",
            "A | | hp <= 5 | hp = 0 | B\nB | | hp >= 5 | | A": "",
            "A | | hp <= 5 | | B\nB | after 1s | hp >= 5 | | A": "",
            "A | | hp <= 5 | | B\nB | | left >= 5 | | A": "",
        })

    def test_mutual_wait(self):
        bob = chart("Wait | Ready | | send Come to ann | Wait")
        ann = "Wait | Come | | send Ready to bob | Wait"
        self.assertEqual(self.cells("mutual-wait", ann=chart(ann), bob=bob), "B2")
        for more in ("| enter | | send Ready to bob", "| after 1s | | send Ready to bob", "\nat | event\n1 | Come"):
            self.assertEqual(self.cells("mutual-wait", ann=chart(f"{ann}\n{more}"), bob=bob), "")
        relay = chart("Calm | Alarm | | send Alarm to all | Calm")
        self.assertEqual(self.cells("mutual-wait", ann=relay, bob=relay), "")

    def test_repeated_chance(self):
        self.expect("repeated-chance", {
            f"{YAWN}\nB": "C2",
            "A | after 1s | random(1, 6) == 1 | | B\nB": "C2",
            f"{YAWN}\n| after 1s | | | A\nB": "",
            "A | every 1s | chance(0.1) | | B\nB": "",
            "A | after 1s | chance(0.1) | hp = 1": "",
        })

    def test_skipped_row(self):
        hit = "* | Hit | | hp -= 1\nIdle | Go | | | A\n"
        self.expect("skipped-row", {
            hit + "A | Hit | | | A": "B4",
            "P | Hit | | hp -= 1\nP/A | Hit.fire | | | A": "B3",
            hit + "A | Hit | | hp -= 1\n| Hit | | | A": "",
            hit + "A | Hit | | hp -= 2 | A": "",
            hit + "A | Hit | | | stay": "",
            hit + "A | Go | | | A": "",
            hit + "P | | | | | parallel\nP/R/A | Hit | | | A\nP/S": "",
        })

    def test_child_first(self):
        game = "Play | | hp <= 0 | | Lost\nLost | | | | | final\nWon | | | | | final\nPlay/Wave | | "
        self.expect("child-first", {
            game + "left == 0 | | Won": "C5",
            game + "left == 0 and hp > 0 | | Won": "",
            game + "hp <= 0 | | Lost\n| | left == 0 | | Won": "",
            game + "left == 0 | | Rest\nPlay/Rest": "",
        })

    def test_unshared_variable(self):
        shared = {"common": "variable | start\nalarm | false", "ann": chart("A | Go | | alarm = true")}
        reads = "A | Look | alarm | | A"
        self.assertEqual(self.cells("unshared-variable", **shared, bob=chart(reads)), "A2")
        for rows in (reads + "\n| Go | | alarm = true", "A | Look | | | A"):
            self.assertEqual(self.cells("unshared-variable", **shared, bob=chart(rows)), "")


class Options(HintCase):
    def yawner(self, note=""):
        return self.world(cat=f"{HEADER}\n{YAWN} | | {note}\nB | Go | | | A")

    def test_only_pedantic_counts_a_hint(self):
        world = self.yawner()
        for flags, status in (((), 0), (("--strict",), 0), (("--pedantic",), 1)):
            run = stance("check", world, *flags)
            self.assertEqual((run.returncode, run.stdout), (status, f"{world}: no errors or warnings; 1 hint\n"))
            self.assertRegex(run.stderr, r"cat.csv:C2: hint: .* \[repeated-chance\]\n")

    def test_a_hint_is_silenced_by_its_own_name_only(self):
        for note, flags, status in (
            ("Meant so (Repeated-Chance).", (), 0),
            ("test-gap", ("--silence", "test-gap"), 1),
            ("", ("--silence", "test-gap,repeated-chance"), 0),
            ("", ("--silence", "nonsense"), 2),
        ):
            self.assertEqual(stance("check", *flags, self.yawner(note), "--pedantic").returncode, status)

    def test_hints_are_capped(self):
        rows = "\n".join(f"S{n} | after 1s | chance(0.1) | | S{(n + 1) % 300}" for n in range(300))
        self.assertIn("more than 200 hints", stance("check", self.world(cat=f"{HEADER}\n{rows}")).stdout)


class Advice(HintCase):
    def test_moving_is_advised_only_where_it_helps(self):
        for rows, advice in (
            ("A | Hit | | | B\n| Hit | | | A", "remove one of the two"),
            ("A | tick | | | B\n| after 1s | | | A", "remove one of the two"),
            ("A | after 1s | | | B\n| after 2s | | hp = 1", "remove one of the two"),
            ("A | after 1s | | | B\n| after 1s | | hp = 1", "move this one above it"),
            ("A | Hit | hp < 50 | | B\n| Hit | | | B\n| Hit | hp < 20 | | A", "move this one above row 2"),
            ("A | Go | hp > 0 | | B\n| Go | hp <= 0 | | B\n| Go | | | A", "remove this one"),
        ):
            with self.subTest(rows=rows):
                self.assertIn(advice, stance("check", self.world(cat=chart(rows + "\nB"))).stderr)

    def test_names_that_differ_only_in_case_are_explained(self):
        for name, is_explained in (("HP", True), ("hp", False)):
            run = stance("check", self.world(cat=chart("A") + f"\n\nconstant | value\n{name} | 1"))
            self.assertEqual((run.returncode, "case is ignored" in run.stderr), (1, is_explained))
