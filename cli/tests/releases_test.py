# SPDX-License-Identifier: GPL-2.0-or-later
"""Files that a release has written open whole in every later one.

The files in releases/format-N were recorded from programs/released.c with --toggle-collect=work,
and must never change. Only the build directory in them was replaced, by /build.

Format 1, by commit 3659d52:
plain, stacks  --inline-frames=yes --stacks-out-file=stacks
detailed       --combine-dumps=yes --dump-instr=yes --collect-jumps=yes --cache-sim=yes
               --branch-sim=yes --collect-bus=yes --collect-systime=nsec --separate-callers=2
               --separate-recs=3
threads        --separate-threads=yes --compress-strings=no --compress-pos=no --cacheuse=yes
               --dump-line=no --dump-instr=yes
merged         arcgrind merge -o merged detailed

Format 2, by commit bbd090c, with `arcgrind run`:
detailed       --combine-dumps=yes --dump-instr=yes --collect-jumps=yes --cache-sim=yes
               --collect-alloc=yes
benchmarks     --bench=work, in place of --toggle-collect
merged         arcgrind merge -o merged detailed
"""

import re
import shutil
from itertools import zip_longest
from pathlib import Path

from page_data import Page
from support import HERE, Case, main

THREADS = ["threads.1-01", "threads-01", "threads-02"]


class Version1(Case):
    def setUp(self):
        super().setUp()
        for path in (HERE / "releases" / "format-1").iterdir():
            shutil.copyfile(path, path.name)

    def test_costs_and_calls(self):
        without_inlining = {"main": (1, 0, 746), "work": (2, 82, 1492), "fib": (90, 1410, 1410)}
        cases = [
            (["plain.1", "plain"], {**without_inlining, "work": (2, 58, 1492),
                                    "square": (6, 24, 24)}),
            (["detailed"], without_inlining),
            (["merged"], without_inlining),
            (THREADS, without_inlining),
        ]
        for files, expected in cases:
            functions = self.functions(*files)
            self.assertEqual({name: functions[name] for name in expected}, expected, files)

    def test_every_event_keeps_its_total(self):
        for files in (["detailed"], ["merged"], THREADS):
            text = "".join(Path(name).read_text() for name in files)
            events = re.search(r"^events: (.*)", text, re.MULTILINE)[1].split()
            parts = (map(int, line.split()) for line in re.findall(r"^totals:(.*)", text, re.M))
            totals = map(sum, zip_longest(*parts, fillvalue=0))
            self.assertEqual(self.json("report", *files)["totals"],
                             dict(zip_longest(events, totals, fillvalue=0)))

    def test_contexts_positions_and_jumps_are_all_read(self):
        def body(text):
            return text[text.index("\npositions:"):]

        for name in ("detailed", "merged"):
            self.assertEqual(body(self.output("merge", "-o", "-", name)),
                             body(Path("merged").read_text()))

    def test_threads(self):
        workers = self.json("workers", "--function=fib", *THREADS)["workers"]
        self.assertEqual([(w["thread"], w["cost"], w["calls"]) for w in workers],
                         [(1, 705, 45), (2, 705, 45)])

    def test_folded_stacks(self):
        page = Page(self.output("flame", "-o", "-", "stacks"))
        self.assertEqual(list(page.stacks().values()), 2 * [29, 12, 705])


class Version2(Case):
    def setUp(self):
        super().setUp()
        for path in (HERE / "releases" / "format-2").iterdir():
            shutil.copyfile(path, path.name)

    def test_costs_calls_and_stacks(self):
        expected = {"work": (2, 58, 1492), "fib": (90, 1410, 1410), "square": (6, 24, 24)}
        for file in ("detailed", "benchmarks", "merged"):
            functions = self.functions(file)
            self.assertEqual({name: functions[name] for name in expected}, expected, file)
            self.assertEqual([(path["frames"][-3], path["calls"], path["calls_estimated"])
                              for path in self.json("paths", "-f", "square", file)["paths"]],
                             [("main", 3, True), ("start_thread", 3, True)])

    def test_labels(self):
        labels = self.json("report", "--by=label", "benchmarks")["labels"]
        self.assertEqual([(row["label"], row["calls"], row["cost"]["Ir"]) for row in labels],
                         [("work", 2, 1492), ("first", 1, 0)])

    def test_every_line_is_read(self):
        def body(text):
            return text[text.index("\n# valgrind="):]

        for name in ("detailed", "merged"):
            self.assertEqual(body(self.output("merge", "-o", "-", name)),
                             body(Path("merged").read_text()))


main()
