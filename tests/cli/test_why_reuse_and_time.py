"""Tests what --why, --stats, the prompt and a report say of parts, formulas, weights, kept messages and clocks."""

import json
import re

from support import Case, stance

NEEDS = """
    constant | value
    FULL     | 10

    variable      | type    | start
    food          |         | 2
    rested        |         | true
    hunger        | formula | 1 - food / FULL
    weak          | formula | food < 5 and not rested
    above(n: int) | formula | food > n

    state | on   | if                                 | to
    Idle  | tick | above(1) and weak and above(3)     | Sleep
    Idle  | tick |                                    | best Sleep: 0, Eat: -hunger
    Idle  | tick |                                    | best Sleep: 0.25, Eat: hunger * 2
    Idle  | tick |                                    | best Sleep: 0
    Idle  | tick |                                    | best Sleep: 1
    Eat   | tick |                                    | best Sleep: 0.25, Eat: hunger
    Eat   | Bell |                                    | best Eat: 1, Sleep: 1
    Eat   | Horn |                                    | Sleep: hunger, back: 0
    Sleep |      |                                    |

    at | event
    3  | Bell
    4  | Horn
"""

FIGHTER = """
    state | on            | do             | to
    Idle  | Punch         |                | Swing
    Swing | Contact       | freeze 5 ticks |
    Swing | Punch         | say "early"    |
    Swing | Punch         |                | defer 3 ticks
    Swing | Punch         |                | Idle
    Swing | after 6 ticks |                | Idle

    at | event   | value
    1  | Punch   |
    2  | Punch   | 7
    10 | Punch   |
    14 | Punch   |
    15 | Contact |
"""

SHOP = """
    variable | start
    stock    | 0

    state | on    | if        | to
    Open  | Order | stock > 0 | Serve
    Open  | Order |           | defer
    Serve |       |           |

    at | event | do
    1  | Order |
    1  | Order |
    4  |       | stock = 1
"""

SLOW = """
    state | on            | to
    Walk  | after 8 ticks | Rest
    Rest  |               |

    at | do
    3  | timescale = 0.5
    6  | timescale = 0
    9  | timescale = 2
"""

ATTACK = """
    constant | value
    WINDUP   | 2

    state | kind  | on                 | if         | to
    Wind  |       | after WINDUP ticks | WINDUP > 0 | End
    End   | final |                    |            |
    Wind  |       | Parry              |            | End
"""

BOSS = """
    state     | kind                       | on   | to
    Jab       | use attack                 | done | Slam
    Slam      | use attack with WINDUP = 3 | done | Jab
    Jab, Slam |                            | Stun | Jab
"""


class Explaining(Case):
    def why(self, tick, **sheets):
        return self.output("run", self.world(**sheets), "--format", "none", "--why", f"{next(iter(sheets))}@{tick}")


class Weights(Explaining):
    def test_a_formula_is_one_part_of_an_if_and_has_its_value(self):
        self.assertIn(
            "was false: `weak` failed. above(1) = true, above(3) = false, weak = false, food = 2, rested = true\n",
            self.why(1, ann=NEEDS))

    def test_best_lists_every_weight_and_marks_the_winner(self):
        self.assertIn(
            "      Went to Eat. That state had the greatest weight.\n"
            "        Sleep  0.25\n"
            "        Eat    1.6 (greatest)  hunger = 0.8, food = 2, FULL = 10\n", self.why(1, ann=NEEDS))

    def test_best_says_why_it_was_passed_over_or_stayed(self):
        self.assertIn("no weight was above 0.\n        Sleep  0\n        Eat    -0.8  hunger", self.why(1, ann=NEEDS))
        answer = self.why(3, ann=NEEDS)
        self.assertIn("Did not pick the best of `Sleep, Eat`: Eat had the greatest weight, and was active", answer)
        self.assertIn("Stayed in Eat, because `Bell` came. That state had the greatest weight, and was active", answer)
        self.assertIn("        Eat    1 (greatest)\n        Sleep  1\n", answer)

    def test_a_best_that_would_be_passed_over_is_not_listed_as_skipped(self):
        self.assertEqual(re.findall(r"to (.*)  .*\n +Skipped", self.why(1, ann=NEEDS)), ["best Sleep: 1"])

    def test_weights_of_chance_are_listed_with_their_formulas(self):
        answer = self.why(4, ann=NEEDS)
        self.assertIn("        Sleep  0.8  hunger = 0.8, food = 2, FULL = 10\n        back   0\n", answer)
        sheet = "state | on | to\nA | tick | back: n, B: n\nB\n\nvariable | start\nn | 2"
        self.assertRegex(self.why(1, ann=sheet), r"back  \(cannot be taken\)\n +B     2 +n = 2\n")

    def test_a_state_may_be_called_defer(self):
        self.assertIn("Went to defer.", self.why(1, ann="state | on | to\nA | tick | defer\ndefer"))

    def test_a_formula_that_is_read_for_two_agents_shows_both(self):
        sheet = """
            variable        | type    | start
            hp              |         | 4
            foe             | agent   |
            low(who: agent) | formula | who.hp < 2

            state | on   | if                    | to
            A     | tick | low(self) or low(foe) | stay
        """
        self.assertIn("low(self) = false, low(foe) = true, foe = none, who.hp = 4, who.hp = 0", self.why(1, ann=sheet))


class KeptMessages(Explaining):
    def test_a_message_is_kept_and_then_dropped_on_the_tick_that_was_given(self):
        kept = "Punch from the game with the value 7"
        answer = self.why(2, ann=FIGHTER)
        self.assertIn(f"  Kept {kept} until the end of tick 5.\n", answer)
        self.assertEqual(answer.count("because another row (ann.csv row 5) deferred the message"), 2)
        self.assertIn(f"  Keeps {kept} until the end of tick 5.\n", self.why(5, ann=FIGHTER))
        answer = self.why(6, ann=FIGHTER)
        self.assertIn(f"since tick 1\n  Dropped the kept {kept}, because its time was up.\n", answer)
        self.assertNotIn("Keeps", answer)
        self.assertNotIn("Dropped", self.why(7, ann=FIGHTER))

    def test_a_freeze_makes_a_message_stay_longer(self):
        self.assertIn("Keeps Punch from the game until the end of tick 17.", self.why(14, ann=FIGHTER))
        self.assertIn("Keeps Punch from the game until the end of tick 22.", self.why(15, ann=FIGHTER))
        self.assertRegex(self.why(21, ann=FIGHTER), r"Entered Idle.\n  Took out the kept Punch .*\n  → Idle")

    def test_the_false_if_that_leaves_a_message_waiting_is_shown_once(self):
        failure = "Did not go to Serve, because `stock > 0` was false. stock = 0"
        self.assertRegex(self.why(1, ann=SHOP), f"(?s){failure}.*Deferred the message.*until something takes it")
        answer = self.why(3, ann=SHOP)
        self.assertEqual([answer.count(words) for words in (failure, "Left the kept", "Keeps Order")], [1, 1, 2])
        answer = self.why(4, ann=SHOP)
        self.assertEqual([answer.count(words) for words in ("Took out", "Keeps Order")], [1, 1])

    def test_a_row_that_defers_counts_as_fired(self):
        self.assertIn("Every row fired.", self.output("run", self.world(ann=SHOP), "--format", "none", "--stats"))

    def test_a_defer_gives_way_to_another_region(self):
        sheet = """
            variable | start
            n        | 3

            state | kind     | on    | if    | do       | to
            P     | parallel | enter |       | raise Go |
            P/L   |          | Go    | n > 0 |          | defer
            P/R   |          | Go    |       |          | stay
        """
        answer = self.why(0, ann=sheet)
        self.assertIn("Did not defer the message, although `n > 0` was true: another row was due for it. n = 3", answer)
        self.assertIn("Stayed, because `Go` came.\n", answer)

    def test_a_long_queue_is_counted_and_a_full_one_stops_the_agent(self):
        world = self.world(ann="state | on | do | to\nA | tick | raise Job |\nA | Job | | defer")
        run = stance("run", world, "--format", "none", "--why", "ann@30", "--why", "ann@257")
        long, full = run.stdout.split("\n\n")
        self.assertEqual(long.count("Keeps Job"), 20)
        self.assertIn("Keeps 30 messages in all.", long)
        self.assertIn("It could keep no more messages and was stopped", full)


class Clocks(Explaining):
    def test_a_freeze_is_shown_until_it_ends_and_moves_a_timer(self):
        answer = self.why(15, ann=FIGHTER)
        for words in "Froze until the end of tick 20.", "Is frozen until the end of tick 20.", "is due on tick 21,":
            self.assertIn(words, answer)
        answer = self.why(20, ann=FIGHTER)
        self.assertIn("Missed this tick, because it was frozen.", answer)
        self.assertNotIn("Is frozen", answer)
        self.assertIn("`after 6 ticks` was due", self.why(21, ann=FIGHTER))

    def test_the_first_tick_after_a_save_is_explained(self):
        world, save = self.world(ann=FIGHTER), self.folder() / "fight.save"
        self.output("run", world, "--ticks", 16, "--save", save)
        answer = self.output("run", world, "--format", "none", "--load", save, "--why", "ann@17")
        self.assertRegex(answer, "(?s)Missed this tick.*Is frozen until the end of tick 20.*Keeps Punch.*tick 22")

    def test_a_timer_is_due_by_the_time_scale(self):
        answer = self.why(3, ann=SLOW)
        for words in "Set timescale to 0.5.", "is due on tick 13,", "Runs with timescale = 0.5.":
            self.assertIn(words, answer)
        self.assertIn("will not be due while its clock is stopped", self.why(6, ann=SLOW))
        self.assertRegex(self.why(7, ann=SLOW), "Missed this tick, because its timescale.*\n.*\n  Misses every tick")
        self.assertIn("is due on tick 11,", self.why(10, ann=SLOW))
        self.assertIn("Entered Rest", self.why(11, ann=SLOW))

    def test_the_prompt_freezes_shows_and_explains(self):
        typed = "step 2\nfreeze 3 ticks\ntimescale = 0.5\nshow\nstep 2\nwhy\n"
        answer = self.output("run", self.world(ann=SHOP), "--interactive", input=typed)
        self.assertIn("ann  Open  (frozen for 3 more ticks)  (timescale 0.5)  (keeps 2 × Order)\n", answer)
        self.assertRegex(answer, "(?s)Missed this tick, because it was frozen.*Is frozen until the end of tick 5.")


class Parts(Explaining):
    def test_a_used_row_names_its_sheet_its_use_and_its_constants(self):
        answer = self.why(5, boss=BOSS, attack=ATTACK)
        self.assertRegex(answer, r"→ Slam/Wind .*\(attack.csv row 5, used at boss.csv row 3\)\n.* true. WINDUP = 3\n")
        self.assertIn("  Constants of attack in Slam: WINDUP = 3\n", answer)
        self.assertNotIn("in Slam:", self.why(1, boss=BOSS, attack=ATTACK))

    def test_a_row_is_counted_for_each_use_and_each_listed_state(self):
        answer = self.output("run", self.world(boss=BOSS, attack=ATTACK), "--format", "none", "--stats")
        self.assertEqual(sorted(re.findall(r"^    (\S.*?)  (\S+)", answer, re.MULTILINE)), [
            ("attack.csv row 7, used at boss.csv row 2", "Jab/Wind"),
            ("attack.csv row 7, used at boss.csv row 3", "Slam/Wind"),
            ("boss.csv row 4", "Jab"),
            ("boss.csv row 4", "Slam"),
        ])


class Viewing(Case):
    def trace(self, sheet):
        page = self.folder() / "page.html"
        self.output("run", self.world(ann=sheet), "--format", "none", "--ticks", 22, "--report", page)
        found = re.findall(r'id="trace-(.*?)">(.*?)</script>', page.read_text(encoding="utf-8"))
        parts = {name: json.loads(text) for name, text in found}
        lists = {name[:-2]: part for name, part in parts.items() if name.endswith("-0")}
        parts["outline"]["agents"][0].update(lists)
        return parts["outline"]

    def view(self, trace):
        path = self.folder() / "trace.json"
        path.write_text(json.dumps(trace), encoding="utf-8")
        return stance("view", path)

    def test_a_trace_opens_unless_its_weights_or_its_status_are_damaged(self):
        needs, fighter = self.trace(NEEDS), self.trace(FIGHTER)
        self.assertEqual(fighter["agents"][0]["clock"], [[16, 1, 1], [21, 1, 0]])
        self.assertEqual([self.view(trace).stderr for trace in (needs, fighter)], ["", ""])
        del needs["charts"][0]["rows"][1]["weights"]
        self.assertIn("/charts/0/rows/1 should be an object with 'weights'", self.view(needs).stderr)
        fighter["agents"][0]["status"][0][1].pop()
        self.assertIn("/agents/0/status/0/1 should be longer", self.view(fighter).stderr)
