"""Tests that a world can spawn and remove agents for ever, and that a storm of spawns ends within 4 GiB."""

import unittest

from support import SANITIZED, Case, stance

CAST = "agent | chart | count \n source | source | \n sparks | spark | 0"


@unittest.skipIf(SANITIZED, "the sanitizers allow no cap on memory")
class Spawning(Case):
    def test_ten_million_lives_fit_in_little_memory(self):
        world = self.world(
            source="""
                state | on   | if               | do                                                     | to
                Run   | tick | made < 10000000  | spawn sparks count 2000; made += 2000                  |
                      | tick | made == 10000000 and count(sparks) == 0 | say "{made} came, {gone} went"  | Done
                Done  |      |                  |                                                        |
                *     | tick |                  | gone += count(sparks, it.in(Out))                      |

                variable | type
                made     | int
                gone     | int
            """,
            spark="state | on | do | to \n Fly | after 3 ticks | | Out \n Out | after 1 tick | remove self |",
            cast=CAST,
        )
        run = stance("run", world, "--ticks", 5010, "--only", "source", memory=100 << 20)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertIn("10000000 came, 10000000 went", run.stdout)

    def test_a_storm_halts_at_the_limit_and_names_its_row(self):
        world = self.world(
            source="state | on | do \n Run | enter | spawn sparks",
            spark="state | on | do \n Fly | enter | spawn sparks count 2",
            cast=CAST,
        )
        run = stance("run", world, "--format", "none")
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stderr, r"spark.csv:C2: error: .*16,000,000 agents")
