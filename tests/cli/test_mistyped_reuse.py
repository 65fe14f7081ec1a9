"""The usual ways to mistype `use`, `best` and `defer` get one error, which shows the right form."""

from support import Case, stance


class Mistyped(Case):
    def run_row(self, row):
        world = self.world(enemy="state | on\nIdle | Go", boss=f"state | kind | on | do | to\nB\nA | {row}")
        return stance("run", world, "--ticks", 1).stderr

    def test_each_error_shows_the_right_form(self):
        for row, advice in (
            ("use enemy.csv", "as in 'use enemy'"),
            ('use "enemy"', "as in 'use enemy'"),
            ("use enemy(SPEED = 3)", "'use enemy with SPEED = 2'"),
            ("| Go | | best: A: 1, B: 2", "only a space follows 'best'"),
            ("| Go | | best(A: 1, B: 2)", "only a space follows 'best'"),
            ("| Go | | defer for 8 ticks", "as in 'defer 8 ticks'"),
            ("| Go | defer", "belongs in the 'to' column"),
        ):
            with self.subTest(row):
                said = self.run_row(row)
                self.assertIn(advice, said)
                self.assertEqual(said.count("error:"), 1)

    def test_a_state_called_best_may_have_a_weight(self):
        self.assertEqual(self.run_row("| Go | | Best: 1, B: 2\nBest"), "")
