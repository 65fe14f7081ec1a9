"""Tests that uses, lists of states and formulas that multiply are refused under a cap on memory, or else load."""

import resource
import unittest

from support import Case, stance

HEADER = "state | kind | on | if | to\n"
CAP = 1 << 30


def rows(form, count):
    return "".join(form.replace("#", str(number)) + "\n" for number in range(count))


def doubling(levels, leaf):
    """Each chart uses the next on two states, so the last one is copied 2 ** levels times."""
    charts = {f"c{n}": HEADER + f"A | use c{n + 1}\nB | use c{n + 1}" for n in range(levels)}
    return {**charts, f"c{levels}": HEADER + leaf}


def formulas(start, count, backwards=False):
    """Each formula but the first has this start, in which `@` is the formula before it."""
    table = ["f0 | formula | 1"] + [f"f{n} | formula | " + start.replace("@", f"f{n - 1}") for n in range(1, count)]
    return HEADER + "A\n\nvariable | type | start\n" + "\n".join(table[::-1] if backwards else table)


class UseLimits(Case):
    def refused(self, sheets, *parts):
        run = stance("check", self.world(**sheets), memory=CAP)
        self.assertEqual(run.returncode, 1, run.stderr[:1000])
        errors = [line for line in run.stderr.splitlines() if ": error: " in line]
        self.assertEqual(len(errors), 1, run.stderr[:1000])
        for part in parts:
            self.assertRegex(errors[0], part)

    def seconds_to_check(self, sheets, status):
        world = self.world(**sheets)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        run = stance("check", world, memory=CAP)
        self.assertEqual(run.returncode, status, run.stderr[:1000])
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    def assert_linear(self, write, size, status=0):
        """Eight times the size would take 64 times as long if the time grew as its square."""
        small, large = (self.seconds_to_check(write(count), status) for count in (size // 8, size))
        self.assertLess(large, 24 * small + 0.5)

    def test_nested_uses_are_refused_at_the_limit_on_states(self):
        self.refused(doubling(40, "X"), "too many states: the limit is 250,000", r"used at \S*c\d+.csv:B", "c0.csv:B2")

    def test_nested_uses_are_refused_whatever_they_copy(self):
        leaves = {
            "rows": rows("X | | E# | | X", 5000),
            "long cells": f"X | | Go | 1{' + 1' * 8000} > 0 | X",
            "long kinds": f"X | {'initial ' * 4000}",
            "constants": "X\n\nconstant | value\n" + rows("K# | 1", 5000),
            "variables": "X\n\nvariable | type\n" + rows("v# | int", 5000),
        }
        for name, leaf in leaves.items():
            with self.subTest(name):
                self.refused(doubling(15, leaf), "too many .*: the limit is", r"used at \S*c\d+.csv:B")

    def test_text_that_compiles_to_much_more_is_refused_before_it_is_compiled(self):
        self.refused(doubling(12, "X | | Go | | " + ",".join(["X"] * 16000)), "too many bytes", r"used at \S*c11.csv:B")

    def test_a_long_with_is_counted_for_each_use(self):
        settings = ", ".join(f"K{n} = 1 + 1" for n in range(1000))
        sheets = doubling(12, f"X | use part with {settings}")
        sheets["part"] = HEADER + "Y\n\nconstant | value\n" + "K0 | " + " + ".join(f"K{n}" for n in range(1, 100))
        self.refused(sheets, "too many bytes", r"used at \S*c\d+.csv:B")

    def test_a_chain_of_uses_may_be_64_long(self):
        def chain(length):
            return {**{f"c{n}": HEADER + f"* | use c{n + 1}" for n in range(length)}, f"c{length}": HEADER + "X"}

        self.output("check", self.world(**chain(64)))
        self.refused(chain(900), "c64.csv:B2: error: uses nest too deep: the limit is 64", "c0.csv:B2")

    def test_formulas_that_double_are_refused_once(self):
        for backwards in False, True:
            self.refused({"hero": formulas("@ + @", 60, backwards)}, "the limit is 131,072 bytes")

    def test_deep_formulas_are_refused_once(self):
        self.assertEqual(stance("check", self.world(hero=formulas("@", 64))).returncode, 0)
        for backwards in False, True:
            self.refused({"hero": formulas("@", 5000, backwards)}, "formulas nest too deep")
        self.refused({"hero": formulas("abs(" * 150 + "@" + ")" * 150, 60)}, "800 levels in all")

    def test_a_formula_may_have_16_arguments(self):
        def chart(count):
            head = ", ".join(f"a{n}: int" for n in range(count))
            return {"hero": f"{HEADER}A\n\nvariable | type | start\n_f({head}) | formula | 1"}

        self.output("check", self.world(**chart(16)))
        self.refused(chart(17), "A5: error: too many arguments: the limit is 16")

    def test_a_huge_list_of_states_over_many_rows_is_refused(self):
        listed = ",".join(f"S{n}" for n in range(5000))
        self.refused({"hero": f"{HEADER}{listed}\n" + rows(" | | E# | | stay", 5000)}, "too many rows that are copied")

    def test_a_part_on_each_of_20000_states(self):
        part = HEADER + "Wind | | after T | low | End\nEnd | final\n\nconstant | value\nT | 1s\n\n"
        part += "variable | type | start\nhp\nlow | formula | hp < T"

        def write(count):
            uses = "".join(f"S{n} | use part with T = {n} | done | | S{(n + 1) % count}\n" for n in range(count))
            return {"hero": HEADER + uses, "part": part}

        self.assert_linear(write, 20000)

    def test_a_wrong_part_on_each_of_20000_states(self):
        part = HEADER + "X | | Go | lw | Nowhere\nX | | Up | low | X\n\nconstant | value\nT | Q0\n\n"
        part += "variable | type | start\nhp | int | Q1\nlow | formula | Q2"

        def write(count):
            constants = "\nconstant | value\n" + rows("K# | 1", count)
            return {"hero": HEADER + rows("S# | use part", count) + constants, "part": part}

        self.assert_linear(write, 20000, status=1)

    def test_100000_constants_in_a_chain(self):
        def write(count, last="1"):
            chain = "".join(f"K{n} | K{n + 1} + {last}\n" for n in range(count))
            return {"hero": f"{HEADER}* | use base\n\nconstant | value\n{chain}K{count} | 1", "base": HEADER + "X"}

        self.assert_linear(write, 100000)
        self.assert_linear(lambda count: write(count, last="K0"), 24000, status=1)


if __name__ == "__main__":
    unittest.main()
