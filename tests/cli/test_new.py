"""Tests `stance new`."""

import shlex

from support import Case, pick, stance


class New(Case):
    def test_the_new_world_tells_its_story_with_the_defaults(self):
        folder = self.folder() / "games" / "village"
        self.output("new", folder)
        records = self.records(folder)
        self.assertEqual(set(pick(records, "enter", "state")), {"Patrol", "Nap", "Search", "Doze", "Alert"})
        self.assertEqual(pick(records, "receive", "from"), [None, "rex"])

    def test_the_suggested_commands_work_for_awkward_names(self):
        for name in "village", "bob's $mine", "-x":
            here = self.folder()
            lines = self.output("new", "--", name, cwd=here).splitlines()
            commands = [shlex.split(line)[1:] for line in lines if line.startswith("  stance ")]
            self.assertEqual([command[0] for command in commands], ["run", "run", "test"])
            for command in commands:
                shown = "1 test passed" if command[0] == "test" else "Woof!"
                self.assertIn(shown, self.output(*command, cwd=here, input="rex: Noise\nstep 1s\n"))

    def test_an_empty_folder_will_do(self):
        folder = self.folder()
        self.output("new", folder)
        self.assertTrue((folder / "guard.csv").exists())

    def test_nothing_is_overwritten(self):
        folder = self.folder()
        mine = folder / "guard.csv"
        mine.write_text("mine")
        for target in folder, mine, mine / "below":
            run = stance("new", target)
            self.assertEqual((run.returncode, run.stdout), (1, ""))
            self.assertIn(str(target), run.stderr)
        self.assertEqual([(file, file.read_text()) for file in folder.iterdir()], [(mine, "mine")])
