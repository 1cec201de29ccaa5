# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind data, and the commands of docs/layout.md."""

import re
import shutil
from pathlib import Path

from support import ARCGRIND, HERE, Case, data_profile, main

DOCS = HERE.parents[1] / "docs"


class Data(Case):
    def fields(self, *arguments, key="cost"):
        return {(row["name"], field["name"], field["offset"]): field[key]["D1mr"]
                for row in self.json("data", *arguments)["data"] for field in row["fields"]}

    def test_text(self):
        self.write("p", data_profile())
        self.expect("data p", """

            D1 misses       %  LL misses   Used  Data
                1,000  100.0%         10  25.0%  (total)
                  900   90.0%         10  25.0%  load (a.c:12)
                                                   heap, body of 128 bytes, going by the pointer p
                  600   60.0%         10  25.0%    .x at 0
                  300   30.0%          0           .<b> at 72
                  600   60.0%         10  25.0%    in move  [a.c]
                  300   30.0%          0           in main  [a.c]
                  100   10.0%          0         table  [a.c]
                                                   variable, of unknown type
                  100   10.0%          0           offset 4096 and up
                  100   10.0%          0           in main  [a.c]
            """)

    def test_json(self):
        result = self.json("data", "-e", "D1mr+DLmr", self.write("p", data_profile()))
        self.assertEqual(result["events"], ["D1mr", "D1mw", "DLmr", "DLmw", "D1mr+DLmr"])
        self.assertEqual(list(result["totals"].values()), [1000, 0, 10, 0, 1010])
        self.assertEqual([(row["kind"], row["used_bytes"]) for row in result["data"]],
                         [("heap", 1600), ("variable", 0)])
        self.assertEqual(self.fields("p"), {
            ("load (a.c:12)", "x", 0): 600, ("load (a.c:12)", "name", 8): 0,
            ("load (a.c:12)", "<b>", 72): 300, ("table", None, 4096): 100})

    def test_one_function_or_one_benchmark(self):
        self.write("p", data_profile("# label=a\n") + data_profile("# label=b\n", misses=20))
        for options, misses in ([], 620), (["--label=b"], 20):
            result = self.json("data", "-f", "move", *options, "p")
            self.assertEqual((result["totals"]["D1mr"], len(result["data"])), (misses, 1))

    def test_a_row_is_paired_when_its_line_has_moved(self):
        self.write("old", data_profile(misses=700, line=9))
        self.write("new", data_profile())
        self.assertEqual(self.fields("--base=old", "new", key="base_cost")["load (a.c:12)", "x", 0],
                         700)
        self.assertRegex(self.output("data", "--base=old", "new"), r"600 +-100 .* \.x at 0")

    def test_merge_keeps_the_data(self):
        self.output("merge", "-o", "sum", self.write("a", data_profile()),
                    self.write("b", data_profile(misses=20)))
        self.assertEqual(self.json("data", "sum"), self.json("data", "a", "b"))
        self.assertEqual(self.fields("sum")["load (a.c:12)", "x", 0], 620)

    def test_refusals(self):
        self.write("p", data_profile())
        self.write("plain", re.sub(r"# data.*\n", "", data_profile()))
        self.refuse("data plain", "plain has no misses by data; record with --collect-data=yes")
        self.refuse("data p plain",
                    "some parts have no misses by data; record with --collect-data=yes")
        self.refuse("data -e Ir p", "'Ir' counts no data misses; try D1mr, D1mw, DLmr or DLmw")
        self.refuse("data -f zzzzzz p", "no function matches 'zzzzzz'")
        for old, new, cause in (("4096 2 0 0 0 100", "4096 2 0 0 0 99", "adds up to 999 D1mr"),
                                ("4096 2", "4096 3", "function 3 was never defined"),
                                ("# data=64", "# data=0", "the size of a cache line")):
            self.write("bad", data_profile().replace(old, new))
            self.assertIn(cause, self.arcgrind("data", "bad", status=2).stderr)

    def test_the_guide_from_misses_to_a_split(self):
        shutil.copy(DOCS / "layout" / "particles.c", ".")
        commands = re.findall(r"^\$ (.*)", (DOCS / "layout.md").read_text(), re.MULTILINE)
        self.execute("sh", "-ec", "\n".join(['arcgrind() { "$0" "$@"; }', *commands]), ARCGRIND)
        row = "main (particles.c:35)"
        self.assertIn("calloc", Path("particles.c").read_text().splitlines()[35 - 1])
        before, after = (self.fields("-f", "advance", f"{run}.out") for run in ("before", "after"))
        self.assertEqual((before[row, "x", 0], before[row, "vx", 72]), (2000000, 2000000))
        self.assertEqual(sum(misses for key, misses in after.items() if key[0] == row), 500020)
        self.arcgrind("diff", "-e", "D1mr", "--fail-above=600%", "after.out", "before.out",
                      status=1)


main("cc")
