"""Tests what the program says about the mistakes that new users make."""

from support import LAMP, Case, stance

FOX = """
    variable | type    | start
    near     | formula | count(hens) > 1

    state | on | do
    Hunt  | Go | remove hens
"""
HEN = "state | on | to \n Nap | Go | Nap"
AGENTS = "agent | chart | count \n rusty | fox | \n hens | hen | 3"


class Advice(Case):
    def errors(self, *arguments, status=1, **options):
        run = stance(*arguments, **options)
        self.assertEqual(run.returncode, status, run.stderr)
        return run.stderr

    def farm(self):
        return self.world(fox=FOX, hen=HEN, world=AGENTS)

    def test_archive_must_be_unzipped(self):
        for name in "New world.zip", "farm.tar.gz":
            archive = self.folder() / name
            archive.write_bytes(b"PK")
            self.assertIn("unzip it", self.errors("run", archive))

    def test_subfolder_that_holds_the_sheets_is_named(self):
        top = self.folder()
        (top / "empty").mkdir()
        (top / "download").mkdir()
        inner = self.farm().rename(top / "download" / "New world")
        for command in "run", "check", "test", "sweep":
            self.assertIn(f"'{inner}' holds sheets", self.errors(command, top), command)
        (top / "broken.csv").write_text("state,to\nA,Nowhere\n")
        self.assertNotIn("holds sheets", self.errors("run", top))

    def test_sheet_that_needs_its_neighbours_gets_their_folder(self):
        farm = self.farm()
        for command in "run", "check":
            for sheet in "fox.csv", "world.csv":
                self.assertIn(f"give their folder, '{farm}'", self.errors(command, farm / sheet))
        self.assertIn("give their folder, '.'", self.errors("run", "fox.csv", cwd=farm))

    def test_sheet_with_a_mistake_of_its_own_gets_no_folder(self):
        world = self.world(lamp=LAMP, broken="state | to \n A | Nowhere")
        self.assertNotIn("folder", self.errors("run", world / "broken.csv"))

    def test_inputs_after_the_default_length_are_mentioned(self):
        world = self.world(lamp=LAMP)
        for at, last in ("831", 831), ("after 60", 61):
            flags = "--inputs", self.world(win=f"at | event \n {at} | Flip") / "win.csv"
            run = stance("run", world, *flags)
            self.assertEqual((run.returncode, run.stdout), (0, self.output("run", world, *flags, "--ticks", 60)))
            self.assertIn(f"ended at tick 60, but the inputs go on to tick {last}; give --ticks {last} ", run.stderr)
            self.assertIn("click", self.output("run", world, *flags, "--ticks", last))
        self.output("run", self.world(lamp=LAMP, script="at | event \n 60 | Flip"))

    def test_ticks_that_the_inputs_need_are_counted_from_the_save(self):
        world = self.world(lamp=LAMP, script="at | event \n 100 | Flip")
        self.output("run", world, "--ticks", 10, "--save", world / "day.save")
        self.assertIn("give --ticks 90 ", self.errors("run", world, "--restore", world / "day.save", status=0))

    def test_sweep_says_how_long_each_run_is(self):
        for flags, length in ((), "60 ticks"), (("--until", "true", "--ticks", 9), "until true, for at most 9 ticks"):
            heading = self.output("sweep", self.farm(), "--seeds", 2, *flags).splitlines()[0]
            self.assertEqual(heading, f"2 runs: 2 seeds. Each run lasts {length}.")

    def test_until_gets_one_error_that_says_what_to_write(self):
        for until, advice in (
            ("hens#1.in(Nap)", "'count(hens, it.in(Nap)) > 0'"),
            ("rusty.near", "no dot reads the formula 'near'"),
        ):
            errors = self.errors("run", self.farm(), "--until", until, status=2)
            self.assertEqual(errors.count("error:"), 1, errors)
            self.assertIn(advice, errors)

    def test_cell_that_a_comma_has_split_gets_one_error(self):
        sheet = self.folder() / "guard.csv"
        for row, cell in (
            ("A,after random(60, 120) ticks,,,B", "B2"),
            ("A,Go,clamp(1, 2, 3) > 1,,B", "C2"),
            ("A,Go,,step(1, 0),B", "D2"),
            ('A,Go,,say "Well, well",B', "D2"),
        ):
            sheet.write_text(f"state,on,if,do,to\n{row}\nB,Go,,,A\n")
            errors = self.errors("run", sheet)
            self.assertEqual(errors.count("error:"), 1, errors)
            self.assertIn(f"{cell}: error: a comma has split this cell", errors)
        sheet.write_text('state,on,do,to\nA,Go,say ":(",B :)\nB :),Go,,A\n')
        self.assertNotIn("comma", stance("run", sheet).stderr)
