# SPDX-License-Identifier: GPL-2.0-or-later
"""A function's self cost and its callees add up to its inclusive cost, in every view."""

import random
import re
from collections import Counter

from page_data import Page
from support import Case, main, stack_profile

# value calls list and object, which both call it again.
PARSER = {
    "main": (0, 1),
    "main;value": (1, 2),
    "main;value;list": (1, 30),
    "main;value;list;value": (9, 40),
    "main;value;list;value;number": (8, 5000),
    "main;value;list;value;object": (1, 600),
    "main;value;list;value;object;value": (3, 70),
    "main;value;list;value;object;value;number": (3, 80000),
}


class Callees(Case):
    def callees(self, file):
        return {f["name"]: {callee["name"]: callee["cost"]["Ir"] for callee in f["callees"]}
                for f in self.json("report", "-f", "*", file)["functions"]}

    def test_a_recursive_descent(self):
        self.write("p", stack_profile(PARSER))
        expected = {"main": {"value": 85742}, "value": {"number": 85000, "object": 600, "list": 30},
                    "list": {"value": 85710}, "object": {"value": 80070}, "number": {}}
        self.assertEqual(self.callees("p"), expected)
        self.assertRegex(self.output("annotate", "-f", "list", "p"), r"\n +30 +0.0% +85,710 +3\n")
        page = Page(self.output("html", "-o", "-", "p"))
        self.assertCountEqual(
            [(page.names[row[0]], page.names[row[1]], row[5])
             for row in page.rows(page.data["runs"][0]["parts"][0]["plain"]["arcs"], 6)],
            [(f, g, cost) for f, callees in expected.items() for g, cost in callees.items()])

    def test_without_stacks_only_several_ways_back_are_bounds(self):
        self.write("p", stack_profile(PARSER).replace("# stacks", "#"))
        callees = self.callees("p")
        self.assertEqual((callees["list"], callees["value"]),
                         ({"value": 85710}, {"number": 85000, "object": 630, "list": 630}))

    def test_random_trees(self):
        for seed in range(15):
            choose = random.Random(seed)
            stacks = {"main": (0, 1)}
            for _ in range(40):
                stacks[f"{choose.choice([*stacks])};{choose.choice('abcd')}"] = 1, 1 + seed
            expected = Counter()
            for path, (_, cost) in stacks.items():
                frames = path.split(";")
                for function, callee in dict(zip(frames, frames[1:] + [None])).items():
                    expected[function, callee] += cost
            callees = self.callees(self.write("p", stack_profile(stacks)))
            for name, (_, own, inclusive) in self.functions("p").items():
                self.assertEqual(callees[name], {g: expected[name, g] for g in callees[name]})
                self.assertEqual(own + sum(callees[name].values()), inclusive)

    def test_the_events_of_cacheuse_come_from_the_stacks(self):
        self.write("t.c", "volatile char table[1 << 20];\n"
                          "void stride(void) { for (int i = 0; i < 1 << 20; i += 64) table[i]; }\n"
                          "void outer(void) { stride(); }\nint main(void) { outer(); }\n")
        self.execute("cc", "-g", "t.c", "-o", "t")
        self.output("run", "--no-report", "--cacheuse=yes", "-o", "p", "./t")
        wasted = self.json("paths", "-f", "outer", "p")["paths"][0]["cost"]["SpLoss1"]
        self.assertAlmostEqual(wasted, 63 * 2**14, delta=20000)
        outer, = (f for f in self.json("report", "p")["functions"] if f["name"] == "outer")
        self.assertEqual(outer["inclusive"]["SpLoss1"], wasted)
        line = self.output("annotate", "-e", "SpLoss1", "-f", "main", "-C0", "p").splitlines()[-1]
        self.assertIn(f"{wasted:,}", re.findall(r"[\d,]+", line))


main("cc")
