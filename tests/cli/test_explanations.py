"""Tests the causes that --stats gives for idle rows, and what --why says of skipped rows, letters and assignments."""

from support import Case

IDLE = """
    variable | start
    n        | 1

    state   | on        | if                              | do     | to
    Top     | Poke      |                                 |        | Out
    Top     | Poke      | n > 5                           |        | Out
    Top/In  | Poke      |                                 |        | stay
    Top/In  | Poke      |                                 | n = 7  |
    Top/In  | Bell      |                                 |        | Out
    Top/In  | after 9s  |                                 |        | Out
    Top/In  | tick      | (n > 0 and n < 9) and n == 2    |        | Out
    Top/In  | tick      | n > 5 or n > 6 and n > 7        |        | Out
    Top/In  | exit      |                                 | n = 0  |
    Out     | tick      |                                 | n += 1 |

    at | event
    3  | Poke
"""

POST = """
    constant | value
    PRICE    | 4

    variable | type      | start
    gold     |           | 0
    mood     | calm, mad |

    state | on            | do
    A     | after 5 ticks | send Pay after 30 ticks with PRICE; send Lost to none; send Oops after 9 ticks
    A     | after 6 ticks | cancel Oops; send Pay after 2 ticks with 0
    A     | Pay           | gold += value; gold *= 2

    at | do
    2  | gold = 1; mood = mad
"""


class Explaining(Case):
    def ask(self, sheet, *flags):
        return self.output("run", self.world(ann=sheet), "--format", "none", *flags)

    def test_each_row_that_never_fired_has_its_cause(self):
        lines = self.ask(IDLE, "--stats").split("never fired:\n")[1].splitlines()
        causes = {int(row.split()[2]): cause.strip() for row, cause in zip(lines[::2], lines[1::2])}
        first = min(causes)
        winner = f"(ann.csv row {first + 2}) won. See --why ann@3"
        self.assertEqual({row - first: cause for row, cause in causes.items()}, {
            0: f"It was due, but a row of the child state Top/In {winner}",
            1: "Each time that it was due, `n > 5` was false. See --why ann@3",
            3: f"It was due, but an earlier row {winner}",
            4: "Its event `Bell` never came while Top/In was active.",
            5: "Its timer `after 9s` was never due. See --why ann@1",
            6: "Each time that the parts before it were true, the part `n == 2` of its `if` was false. See --why ann@1",
            7: "Each time that it was due, `n > 5 or n > 6 and n > 7` was false. See --why ann@1",
            8: "Its state Top/In was never left.",
            9: "Its state Out was never entered.",
        })

    def test_why_marks_the_false_part_and_lists_skipped_rows(self):
        answer = self.ask(IDLE, "--why", "ann@3")
        self.assertIn("was false: `n == 2` failed.", answer)
        self.assertIn("`n > 5 or n > 6 and n > 7` was false.", answer)
        self.assertIn("Skipped the row that would run `n = 7`, because an earlier row", answer)
        self.assertIn("Skipped the row that would go to Out, because a row of the child state Top/In", answer)
        self.assertEqual(answer.count("Skipped"), 2)

    def test_a_tick_row_is_skipped_when_its_parent_leaves_first(self):
        answer = self.ask("state | on | to\nP | tick | Q\nP/A | tick | Q\nP/A | after 1s | Q\nQ", "--why", "ann@1")
        self.assertIn("because a row of P (ann.csv row 2) left the state first", answer)
        self.assertEqual(answer.count("Skipped"), 1)

    def test_a_parent_that_another_region_reaches_is_not_skipped(self):
        sheet = """
            state | kind     | on    | do       | to
            P     | parallel | enter | raise Go |
            P     |          | Go    | say "Hi" |
            P/L   |          | Go    |          | stay
            P/R   |          |       |          |
        """
        answer = self.ask(sheet, "--why", "ann@0")
        self.assertIn('Said "Hi"', answer)
        self.assertNotIn("Skipped", answer)

    def test_a_letter_is_followed_from_its_sending_to_its_end(self):
        questions = [word for tick in (5, 8, 35) for word in ("--why", f"ann@{tick}")]
        sending, overtaking, arrival = self.ask(POST, *questions).split("\n\n")
        self.assertIn("Sent Pay to ann with the value 4, to arrive on tick 35.", sending)
        self.assertIn("Its letter Lost to none was undeliverable", sending)
        self.assertIn("Under way: Oops from ann to ann, sent on tick 5 and due on tick 14.", sending)
        self.assertIn("Got Pay from ann with the value 0, sent on tick 6.", overtaking)
        self.assertEqual(overtaking.count("Under way"), 1)
        self.assertIn("Got Pay from ann with the value 4, sent on tick 5.", arrival)
        self.assertNotIn("Under way", arrival)

    def test_inputs_assignments_and_constants_are_shown(self):
        early, late = self.ask(POST, "--why", "ann@2", "--why", "ann@35").split("\n\n")
        self.assertIn("An input ran `gold = 1; mood = mad`.\n  Set gold to 1.\n  Set mood to mad.\n", early)
        self.assertIn("Set gold to 6.\n  Set gold to 12.\n", late)
        self.assertIn("Constants: PRICE = 4", late)

    def test_a_restart_counts_as_an_arrival(self):
        sheet = "state | on | to\nA | after 4 ticks | A"
        self.assertRegex(self.ask(sheet, "--why", "ann@8"), "Was in A since tick 4\n(.*\n)+  Is in A since tick 8")
