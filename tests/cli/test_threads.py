"""`--threads` changes how long a run takes, and nothing else."""

import hashlib

from support import Case, stance

WALKER = """
    variable | start
    steps    | 0

    state | on   | if            | do                                        | to
    Walk  | tick |               | steps += random(1, 6)                     |
          | tick | chance(0.02)  | send Wake after 1 tick; say "{steps} far" | Rest
    Rest  | Wake |               | steps *= 2                                | Walk
"""


class Threads(Case):
    def crowd(self):
        return self.world(walker=WALKER, cast="agent | chart | count \n mob | walker | 70000")

    def test_a_crowd_gives_the_same_output_on_any_number_of_threads(self):
        world = self.crowd()
        digests = set()
        for threads in 1, 2, 4:
            output = self.output("run", world, "--ticks", 3, "--format", "jsonl", "--threads", threads)
            self.assertGreater(output.count('"receive"'), 1000)
            digests.add(hashlib.sha256(output.encode()).digest())
        self.assertEqual(len(digests), 1)

    def test_the_most_threads_fit_in_the_memory_cap(self):
        self.assertEqual(self.output("run", self.crowd(), "--ticks", 3, "--format", "none", "--threads", 256), "")

    def test_a_count_out_of_range_is_wrong_usage(self):
        for count in 0, -1, 257, "1.5", "many":
            run = stance("run", "anywhere", "--threads", count)
            self.assertEqual(run.returncode, 2)
            self.assertIn("--threads takes a whole number from 1 to 256", run.stderr)
