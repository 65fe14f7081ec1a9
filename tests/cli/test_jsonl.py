"""Tests the JSON lines format."""

import random
import struct

from support import LAMP, Case, parse, pick


def narrow(number):
    return struct.unpack("f", struct.pack("f", number))[0]


class Jsonl(Case):
    def test_each_type_of_record_has_exactly_its_keys(self):
        world = self.world(cat="""
            variable | type        | start
            mood     | calm, cross | cross
            friend   | agent       | self
            foe      | agent       |

            state    | on       | do                                 | to
            Up/Awake | Pet+Feed | say "prr"; play("nap", 2, true)    | Asleep
            Asleep   | enter    | send Dream                         |

            at | event
            1  | Pet+Feed
        """)
        expected = [
            (0, "enter", {"state": "Up"}),
            (0, "enter", {"state": "Up/Awake"}),
            (1, "receive", {"events": ["Pet", "Feed"], "from": None}),
            (1, "exit", {"state": "Up/Awake"}),
            (1, "exit", {"state": "Up"}),
            (1, "say", {"text": "prr"}),
            (1, "call", {"name": "play", "args": ["nap", 2, True]}),
            (1, "enter", {"state": "Asleep"}),
            (1, "receive", {"events": ["Dream"], "from": "cat"}),
            (1, "status", {"states": ["Asleep"], "vars": {"mood": "cross", "friend": "cat", "foe": None}}),
        ]
        self.assertEqual(self.records(world, "--ticks", 1),
                         [{"tick": tick, "agent": "cat", "type": kind, **rest} for tick, kind, rest in expected])

    def test_any_text_reads_back_and_stays_on_one_line(self):
        for text in 'a"b\\c', "矿工 é 😀", "a\tb\x1b[2J\x7fc", "a\x85b\u2028c\u202ed", '矿"工':
            with self.subTest(text):
                name = text.replace("\\", "")  # In a file's name, a backslash ends a folder.
                output = self.output("run", self.world(**{name: f"state | on \n {text} |"}), "--format", "jsonl")
                self.assertEqual([(r["agent"], r["state"]) for r in parse(output)[:1]], [(name, text)])
                self.assertTrue(output.replace("\n", "").isprintable())

    def floats(self, expressions):
        rows = "".join(f"v{index} | float | {expression} \n" for index, expression in enumerate(expressions))
        world = self.world(numbers=f"variable | type | start \n {rows} \n state | on \n Idle |")
        return self.output("run", world, "--format", "jsonl")

    def test_floats_are_short_and_stay_floats(self):
        output = self.floats(["3", "0.1", "-0.0", "1e30 * 1e30", "1e30 * 1e30 * 0", "1e20"])
        self.assertIn('{"v0":3.0,"v1":0.1,"v2":-0.0,"v3":null,"v4":null,"v5":1e+20}', output)

    def test_floats_read_back_exactly(self):
        dice = random.Random(1)
        patterns = [0x15AE43FD, 0x15AE43FE] + [dice.randrange(0x00800000, 0x7F800000) for _ in range(2000)]
        numbers = [struct.unpack("f", struct.pack("I", bits))[0] for bits in patterns]
        [written] = pick(parse(self.floats(f"{number:.12e}" for number in numbers)), "status", "vars")
        self.assertEqual([narrow(number) for number in written.values()], numbers)
        self.assertEqual({type(number) for number in written.values()}, {float})

    def test_a_crowd_is_written_in_full_under_the_right_names(self):
        records = self.records(self.world(lamp=LAMP, cast="agent | chart | count \n mob | lamp | 20000"), "--ticks", 1)
        names = [f"mob#{number}" for number in range(1, 20001)]
        self.assertEqual(pick(records, "enter", "agent"), names)
        self.assertEqual(pick(records, "status", "agent"), names)
