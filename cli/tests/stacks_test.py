# SPDX-License-Identifier: GPL-2.0-or-later
"""The stacks in a profile: how they are read and merged, and paths and folded stacks."""

import gzip
from pathlib import Path

from page_data import Page
from support import PROFILE, Case, main, stack_profile

STACKS = {
    "main": (0, 10, 1),
    "main;load": (1, 20, 2),
    "main;load;io": (2, 30, 3),
    "main;load;io;malloc": (30, 300, 4),
    "main;save": (1, 40, 5),
    "main;save;io": (3, 50, 6),
    "main;save;io;malloc": (7, 500, 7),
    "main;save;io;malloc;brk": (1, 45, 8),
    "main;save;io;save": (4, 5, 9),
}


class Stacks(Case):
    def setUp(self):
        super().setUp()
        self.text = stack_profile(STACKS, "Ir Dr")
        self.write("p", self.text)

    def paths(self, *arguments):
        return [(";".join(path["frames"]), path["calls"], path["cost"]["Ir"])
                for path in self.json("paths", *arguments)["paths"]]

    def folded(self, *arguments, **options):
        return self.output("export", "--format=folded", "-o", "-", *arguments, **options)

    def test_paths_as_text(self):
        self.expect("paths -f malloc p", """
            Events:  Ir Dr
            Total:   1,000 Ir

            Cost      %  Calls  Path
             545  54.5%      7  malloc  [a.c]
                          from  io  [a.c]
                          from  save  [a.c]
                          from  main  [a.c]
             300  30.0%     30  malloc  [a.c]
                          from  io  [a.c]
                          from  load  [a.c]
                          from  main  [a.c]
            """)

    def test_paths_as_json(self):
        self.assertEqual(self.json("paths", "-f", "malloc", "--sort=calls", "-n1", "p")["paths"], [
            {"frames": ["main", "load", "io", "malloc"], "calls": 30,
             "cost": {"Ir": 300, "Dr": 4}}])

    def test_a_depth_joins_paths(self):
        self.assertEqual(self.paths("-f", "malloc", "-d1", "p"), [("io;malloc", 37, 845)])
        self.assertEqual(len(self.paths("-f", "malloc", "-d2", "p")), 2)

    def test_a_recursive_call_adds_no_cost(self):
        self.assertEqual(self.paths("-f", "save", "p"),
                         [("main;save", 1, 640), ("main;save;io;save", 4, 0)])
        self.assertEqual(self.functions("p")["save"], (5, 45, 640))

    def test_merge_sums_them(self):
        self.write("q", stack_profile({"main": (0, 1, 0), "main;malloc": (2, 1, 0)}, "Dr Ir"))
        self.output("merge", "-o", "m", "p", "q", "p")
        self.assertEqual(self.paths("-f", "malloc", "m"), [
            ("main;save;io;malloc", 14, 1090), ("main;load;io;malloc", 60, 600),
            ("main;malloc", 2, 0)])

    def test_the_form_of_the_file_does_not_matter(self):
        self.write("q", gzip.compress(self.text.replace("\n", "\r\n\r\n").encode()))
        self.assertEqual(self.folded("q"), self.folded("p"))
        self.assertEqual(Page(self.output("flame", "-o", "-", "-", input=self.text)).tables,
                         Page(self.output("flame", "-o", "-", "q")).tables)

    def test_folded_stacks_of_any_event(self):
        self.assertEqual(self.folded("-e", "Dr", "p").splitlines(),
                         sorted(f"{path} {dr}" for path, (_, _, dr) in STACKS.items()))
        self.write("q", self.text.replace("# frame=brk", "# frame=<[u8; 4]>::f"))
        self.assertIn("malloc;<[u8: 4]>::f 45\n", self.folded("q"))

    def test_no_view_invents_them(self):
        self.write("q", PROFILE)
        for command in ("paths -f main", "flame -o x", "export -o x --format=pprof",
                        "export -o x --format=folded"):
            self.refuse(f"{command} p q",
                        "q has no stacks; record it with 'arcgrind run', or with --stacks=yes")
        self.output("merge", "-o", "m", "p", "q", stderr=(
            "arcgrind: warning: q has no stacks, so those of the other files are left out\n"))
        self.assertNotIn("# stacks", Path("m").read_text())

    def test_damaged_stacks_are_refused_by_the_views_that_need_them(self):
        line = self.text.splitlines().index("# node=2 2 1 20 2") + 1
        for node, cause in {
                "3 2 1 20 2": f"q:{line}: a node at depth 3 has no parent",
                "2 9 1 20 2": f"q:{line}: frame 9 was never defined",
                "2 2": f"q:{line}: expected a depth, a frame and a number of calls",
                "2 2 1 21 2": f"q:{line + 8}: the stacks add up to 1001 Ir, "
                              "but the cost lines to 1000"}.items():
            self.write("q", self.text.replace("=2 2 1 20 2", f"={node}"))
            self.refuse("paths -f io q", cause)
            self.assertEqual(self.functions("q"), self.functions("p"))

    def test_a_later_version_is_still_a_profile(self):
        self.write("q", self.text.replace("format=2", "format=3"))
        self.assertEqual(self.functions("p"), self.functions("q", stderr=(
            "arcgrind: q: warning: Arcgrind's format 3 is unknown to this release, so stacks and "
            "build ids are not read\n")))

    def test_a_real_run(self):
        self.output("run", "--no-report", "-o", "r", self.compile("work.c"))
        path, = self.json("paths", "-f", "square", "r")["paths"]
        self.assertEqual((path["frames"][-4:], path["calls"], path["calls_estimated"]),
                         (["main", "branch", "leaf", "square"], 30, True))
        self.assertEqual(path["cost"]["Ir"], self.functions("r")["square"][2])


main()
