"""Tests `stance run` on worlds whose agents come and go, share variables and send fields."""

from support import Case, Running, parse, pick, stance
from worlds_of_agents import FOUNTAIN, SIEGE


def words(text):
    """The lines of a log with single spaces."""
    return [" ".join(line.split()) for line in text.splitlines()]


class Siege(Case):
    def setUp(self):
        self.siege = self.world(**SIEGE)

    def log(self, *flags, **options):
        return words(self.output("run", self.siege, "--rate", 10, *flags, **options))

    def typed(self, commands, *flags):
        run = stance("run", self.siege, "--rate", 10, "--interactive", *flags, input=commands)
        self.assertEqual(run.returncode, 0, run.stderr)
        return words(run.stdout), run.stderr


class Log(Siege):
    def test_it_shows_spawns_fields_removals_and_shared_variables(self):
        self.assertEqual(
            self.log("--ticks", 5),
            [
                "tick time who what",
                "0 0.0s director → Rest",
                "tower → Scan",
                "2 0.2s director → Wave",
                "grunt#1 is spawned by director",
                "grunt#1 → Walk",
                "grunt#2 is spawned by director",
                "grunt#2 → Walk",
                "3 0.3s tower → Fire",
                "grunt#1 gets Hit with amount = 3, knock = 1.5 from tower",
                "grunt#1 → Gone",
                "grunt#1 is removed",
                "5 0.5s tower gets Curse with grunt#1 from grunt#1",
                "tower calls mourn(grunt#1)",
                "",
                "After 5 ticks (0.5s)",
                "(shared) gold=3 mood=calm",
                "director Wave",
                "x=0",
                "tower Fire",
                "x=5 foe=grunt#1",
                "grunt#2 Walk",
                "x=1 hp=3",
            ],
        )

    def test_hiding_a_removal_changes_no_name(self):
        self.assertIn("5 0.5s tower gets Curse with grunt#1 from grunt#1", self.log("--ticks", 5, "--only", "tower"))
        for flags in (), ("--hide", "remove"):
            records = self.records(self.siege, "--rate", 10, "--ticks", 5, *flags)
            self.assertEqual(pick(records, "receive", "from"), ["tower", "#3"])

    def test_only_takes_newcomers_and_groups_that_start_empty(self):
        def shown(selector):
            return {record["agent"] for record in self.records(self.siege, "--rate", 10, "--only", selector)} - {None}

        self.assertEqual(shown("grunt#2"), {"grunt#2"})
        self.assertEqual(shown("allies"), {"tower"})
        for group in "grunt", "Enemies":
            self.assertEqual(shown(group), {"grunt#1", "grunt#2"})
        self.assertIn("did you mean 'grunt'?", stance("run", self.siege, "--only", "grunts").stderr)

    def test_the_new_kinds_of_record_can_be_hidden(self):
        records = self.records(self.siege, "--rate", 10, "--hide", "spawn,remove,shared")
        self.assertEqual({record["type"] for record in records}, {"enter", "exit", "receive", "call", "status"})

    def test_a_newcomers_mail_has_the_tick_of_its_sending(self):
        world = self.world(
            hen="""
                state | on            | do
                Lay   | after 2 ticks | spawn chick
                      | Peep          | say "hush"
                      | after 3 ticks | say "bed"
            """,
            chick="state | on | do \n New | enter | send Peep to hen",
            cast="agent | chart | count \n hen | hen | \n chick | chick | 0",
        )
        lines = words(self.output("run", world, "--rate", 10, "--ticks", 3))
        self.assertEqual(lines[4:7], ["2 0.2s hen gets Peep from chick#1", 'hen "hush"', '3 0.3s hen "bed"'])

    def test_a_busy_tick_counts_spawns_and_removals(self):
        text = self.output("run", self.world(**FOUNTAIN), "--ticks", 2)
        self.assertIn("100 agents spawned, 100 agents removed", text)

    def test_a_spawn_storm_halts_the_run_and_names_the_cell(self):
        world = self.world(
            germ="state | on | do \n Live | tick | spawn germ count 2000000000",
            cast="agent | chart | count \n germ | germ | 1",
        )
        run = stance("run", world)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"germ.csv:C2: error: the world halted on tick 1: 'germ#1' asked to spawn 'germ'")
        self.assertIn("After 1 tick (0.0166667s), halted", run.stdout)

    def test_two_runs_give_the_records_of_one(self):
        save = self.folder() / "siege.save"
        flags = "--rate", 10, "--hide", "status"
        for first in 2, 3, 6:
            before = self.records(self.siege, "--ticks", first, "--save", save, *flags)
            after = self.records(self.siege, "--ticks", 12 - first, "--load", save, *flags)
            self.assertEqual(before + after, self.records(self.siege, "--ticks", 12, *flags))

    def test_newcomers_get_an_edit_of_the_agents_table(self):
        with Running("run", self.siege, "--rate", 10, "--interactive", "--watch") as run:
            run.read("Scan")
            sheet = self.siege / "world.csv"
            sheet.write_text(sheet.read_text().replace('ground",', 'ground",77'))
            run.read("newcomers get that edit now, and the rest waits for a restart")
            run.type("spawn grunt with hp = 9\nstep\nshow grunt#1\nquit")
            self.assertIn("x=77  hp=9", run.end()[1])


class Prompt(Siege):
    def test_a_shared_variable_is_set_once_unless_agents_are_named(self):
        lines, errors = self.typed("gold += 1; mood = alarmed\nshow gold\nall: gold += 1\n")
        self.assertEqual(errors, "")
        shared = [line for line in lines if line.startswith("(shared)")]
        self.assertEqual(shared, ["(shared) gold=5 mood=alarmed", "(shared) gold=7 mood=alarmed"])

    def test_newcomers_are_spawned_named_and_removed(self):
        lines, errors = self.typed(
            "show enemies\nspawn grunt with hp = 9\nstep\ngrunt#1: Hit with amount = 2\ngrunt#1: remove self\nstep\n"
            "show grunt#1\n"
        )
        self.assertEqual(sum("is spawned" in line for line in lines), 3)
        self.assertIn("1 0.1s grunt#1 gets Hit with amount = 2, knock = 0", lines)
        self.assertIn("grunt#1 is removed", lines)
        self.assertRegex(errors, r"^[^\n]*'grunt#1' is not in the world now[^\n]*\n$")

    def test_going_back_brings_a_removed_agent_back_by_name(self):
        run = stance("run", self.siege, "--rate", 10, "--interactive", "--format", "jsonl", input="step 5\nback 3\n")
        self.assertEqual(pick(parse(run.stdout), "status", "agent"), ["director", "tower", "grunt#1", "grunt#2"])

    def test_until_outlasts_removals_and_waits_for_newcomers(self):
        for commands, answer in (
            ("step 2\nuntil count(enemies) == 0\n", "at tick 8, count(enemies) == 0 holds for director"),
            ("until hp == 3\n", "at tick 2, hp == 3 holds for grunt#1"),
            ("step 2\nuntil grunt#1: hp > 9\n", "at tick 3, grunt#1 was removed"),
            ("until enemies: hpp == 3\n", "did you mean 'hp'?"),
        ):
            self.assertIn(answer, self.typed(commands)[1])

    def test_why_explains_an_agent_that_has_gone(self):
        lines, errors = self.typed("step 6\nwhy grunt#1@3\nwhy grunt#1\n")
        self.assertEqual(errors, "")
        self.assertIn("Was removed.", lines)
        self.assertIn("Is not in the world. It was removed on tick 3.", lines)


class Why(Siege):
    def why(self, query):
        return self.log("--format", "none", "--why", query)

    def test_it_gives_the_values_of_dots_groups_and_shared_variables(self):
        text = "\n".join(self.why("tower@3"))
        self.assertIn("was true. count(enemies, it.hp > 0) = 2\n", text)
        self.assertIn("alive(foe) = true, foe = grunt#1, foe.in(Walk) = true, foe.hp = 3, gold = 4, mood = calm", text)
        self.assertIn("Set the shared variable gold to 3.\nSent Hit to grunt#1 with amount = 3, knock = 1.5.\n", text)
        self.assertIn("Shared: gold = 3, mood = calm\n", text)
        self.assertIn("count(enemies) = 1", "\n".join(self.why("director@4")))

    def test_it_follows_a_life_from_before_its_start_to_after_its_end(self):
        self.assertEqual(self.why("grunt#1@1")[1:], ["Is not in the world. It has not been spawned yet."])
        self.assertEqual(self.why("grunt#1@2")[1:3], ["Was spawned by director.", "Entered Walk."])
        last = self.why("grunt#1@3")
        self.assertIn("Got Hit from tower with amount = 3, knock = 1.5.", last)
        self.assertEqual(last[last.index("Left Gone."):][1:3], ["Was removed.", "With x = -0.5, hp = 0"])
        self.assertEqual(self.why("grunt#1@4")[1:], ["Is not in the world. It was removed on tick 3."])

    def test_it_names_newcomers_and_the_removed(self):
        self.assertIn("Spawned grunt#2.", self.why("director@2"))
        self.assertIn("Got Curse from grunt#1 with the value grunt#1, sent on tick 3.", self.why("tower@5"))

    def test_it_asks_for_one_agent_of_a_group(self):
        self.assertIn("such as 'grunt#1'", stance("run", self.siege, "--why", "grunt@3").stderr)
        self.assertIn("that is a group", stance("run", self.siege, "--why", "enemies@3").stderr)

    def test_a_report_changes_nothing(self):
        page = self.folder() / "siege.html"
        self.assertEqual(self.log("--report", page, "--follow", "enemies"), self.log())


class OtherCommands(Siege):
    def test_each_format_keeps_the_new_cells(self):
        out = self.folder()
        records = self.records(self.siege, "--rate", 10)
        source = self.siege
        for name, kind in ("a", "md"), ("b.xlsx", "xlsx"), ("c", "csv"):
            self.output("convert", source, out / name, "--format", kind)
            source = out / name
            self.assertEqual(self.records(source, "--rate", 10), records, kind)
        for sheet in "world.csv", "director.csv":
            cells = [set((folder / sheet).read_text().split("\n")) for folder in (self.siege, source)]
            self.assertEqual(*({line.lstrip("\ufeff") for line in lines} for lines in cells))

    def test_convert_gives_the_group_column_its_standard_heading(self):
        world = self.world(**{**SIEGE, "world": SIEGE["world"].replace("| group ", "| Groups")})
        self.output("convert", world, self.folder() / "out.xlsx")
        out = self.folder()
        self.output("convert", world, out)
        self.assertIn("agent,chart,count,group,x", (out / "world.csv").read_text())

    def test_a_diagram_keeps_a_group_function_whole(self):
        world = self.world(
            ant="state | on | if | to \n A | tick | count(all, it.in(B) and true) > 1 | B: max(1,2,3), C: 1 \n B \n C"
        )
        out = self.folder()
        for name in "g.svg", "g.png", "g.mmd", "g.dot":
            self.output("graph", world, "-o", out / name)
        for label in "if count(all, it.in(B) and true) > 1", "weight max(1,2,3)":
            self.assertIn(label, (out / "g.dot").read_text().replace("&gt;", ">"))
