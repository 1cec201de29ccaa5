# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind diff."""

from support import PROFILE, Case, flat_profile, main

# Another build, in which parse was cloned and costs 100 more, and memcpy became memmove.
NEW = (PROFILE.replace("/src/", "/ci/42/src/").replace("/build/demo", "/ci/42/demo-2")
       .replace("const*)", "const*) [clone .isra.0]").replace("memcpy", "memmove")
       .replace("11 2000", "11 2100").replace("* 3900", "* 4000").replace(": 10000", ": 10100"))


class Diff(Case):
    def setUp(self):
        super().setUp()
        self.write("old", PROFILE)
        self.write("new", NEW)

    def changes(self, *options):
        return [(f["name"], f["file"], *(f[side] and f[side]["self"]["Ir"]
                                         for side in ("old", "new")))
                for f in self.json("diff", *options, "old", "new")["functions"]]

    def test_text(self):
        self.expect("diff old new", """
            Old:     old
            New:     new
            Event:   Ir
            Total:   10,000 -> 10,100 (+100, +1.00%)

            Old self  New self  Change       %    Calls  Function
               1,000         -  -1,000    gone  40 -> 0  memcpy  [libc.so.6]
                   -     1,000  +1,000     new  0 -> 40  memmove  [libc.so.6]
               2,900     3,000    +100  +3.45%        2  parse(char const*)  [demo.c]
            """)

    def test_markdown_with_gates_on_functions(self):
        self.expect("diff --format=markdown --fail-above=2.5% -f parse -f fib old new", """
            Total `Ir`: 10,000 -> 10,100 (+100, +1.00%)

            | Function | Old incl. | New incl. | Change | % | Calls |
            | --- | ---: | ---: | ---: | ---: | ---: |
            | `parse(char const*)` in `demo.c` | 3,900 | 4,000 | +100 | +2.56% | 2 |

            - **FAIL** `parse(char const*)`: 3,900 -> 4,000 (+100, +2.56%), limit +2.5%
            - **PASS** `fib`: 6,000 -> 6,000 (0, 0.00%), limit +2.5%
            """, status=1)

    def test_json(self):
        self.assertEqual(self.json("diff", "--fail-above=0.5%", "-n1", "old", "new", status=1), {
            "events": ["Ir", "Dr"],
            "totals": {"old": {"Ir": 10000, "Dr": 1000}, "new": {"Ir": 10100, "Dr": 1000}},
            "functions": [{
                "name": "memcpy", "file": "???", "object": "/lib/libc.so.6", "new": None,
                "old": {"calls": 40, "self": {"Ir": 1000, "Dr": 500},
                        "inclusive": {"Ir": 1000, "Dr": 500}}}],
            "gates": [{"function": None, "event": "Ir", "old": 10000, "new": 10100,
                       "passed": False}]})

    def test_the_gate_fails_only_above_its_limit(self):
        self.expect("diff --fail-above=1% -t 20 old new", """
            Old:     old
            New:     new
            Event:   Ir
            Total:   10,000 -> 10,100 (+100, +1.00%)

            No function to show has changed.

            PASS the total: 10,000 -> 10,100 (+100, +1.00%), limit +1%
            """)
        self.output("diff", "--fail-above=0.999999%", "old", "new", status=1)
        self.output("diff", "--fail-above=0%", "new", "old")
        self.output("diff", "--fail-above=0%", "-e", "Dr", "old", "new")

    def test_the_gate_never_passes_on_what_it_cannot_judge(self):
        self.write("cut", NEW[:NEW.index("fn=(5)\n21")])
        self.refuse("diff --fail-above=1% old cut",
                    "cut:41: the file is truncated: a part ends without 'totals:'")
        self.write("idle", "events: Ir\n")
        self.refuse("diff --fail-above=1% old idle",
                    "idle holds no cost, so a gate on it would pass whatever the program did")
        self.refuse("diff --fail-above=1% -f memcpy old new",
                    "no function that matches 'memcpy' is in both profiles")

    def test_suffixes_of_compilers(self):
        self.write("old", flat_profile(**{
            "a.constprop.0.isra.0": 1, "b::h0123456789abcdef": 2, "c@@GLIBC_2.2.5": 3,
            "d.llvm.123": 4, "os.partition": 5}))
        self.write("new", flat_profile(**{
            "a": 1, "b::hfedcba9876543210": 2, "c@@GLIBC_2.34": 3, "d.cold": 4, "os": 5}))
        self.assertEqual(self.changes(), [("os", "???", None, 5), ("os.partition", "???", 5, None)])

    def test_a_split_function_is_not_counted_twice(self):
        self.write("old", flat_profile(f=100, g=900))
        self.write("new", flat_profile(g=900, f=10) + "cfn=f.part.0\ncalls=1 1\n1 90\n"
                                                      "fn=f.part.0\n1 90\n")
        self.assertEqual(self.json("diff", "-f", "f", "--fail-above=0%", "old", "new")["gates"],
                         [{"function": "f", "event": "Ir", "old": 100, "new": 100, "passed": True}])

    def test_namesakes_are_matched_by_their_paths(self):
        template = "events: Ir\nfl={0}/a/util.c\nfn=init\n1 {1}\nfl={0}/b/util.c\nfn=init\n1 {2}\n"
        self.write("old", template.format("/one", 10, 20))
        self.write("new", template.format("/two/src", 10, 25))
        self.assertEqual(self.changes(), [("init", "/two/src/b/util.c", 20, 25)])

    def test_events_are_matched_by_name(self):
        self.write("other", "events: Bc Dr\nfn=main\n1 7 1000\n")
        self.assertEqual(self.json("diff", "old", "other")["totals"],
                         {"old": {"Dr": 1000}, "new": {"Dr": 1000}})
        self.refuse("diff -e Ir old other", "other has no event 'Ir'; it records Bc Dr")
        self.write("alien", "events: Ticks\n")
        self.refuse("diff old alien", "no event in common: old has 'Ir Dr', and alien has 'Ticks'")

    def test_a_list_of_events(self):
        self.write("old", "events: Ir Dr\nfn=f\n1 100 10\nfn=g\n1 100 10\nfn=same\n1 1 1\n")
        self.write("new", "events: Dr Ir\nfn=f\n1 10 101\nfn=g\n1 15 100\nfn=same\n1 1 1\n")
        self.expect("diff -e Ir,Dr --fail-above=1% old new", """
            Old:     old
            New:     new
            Event:   Ir
            Total:   201 -> 202 (+1, +0.50%)
            Event:   Dr
            Total:   21 -> 26 (+5, +23.81%)

            Old self  New self  Ir change       %  Dr change        %  Calls  Function
                 100       101         +1  +1.00%          0    0.00%      0  f
                 100       100          0   0.00%         +5  +50.00%      0  g

            PASS the total, Ir: 201 -> 202 (+1, +0.50%), limit +1%
            FAIL the total, Dr: 21 -> 26 (+5, +23.81%), limit +1%
            """, status=1)
        self.refuse("diff -e Ir,Dw old new", "old has no event 'Dw'; it records Ir Dr")

    def test_names_stay_text_in_markdown(self):
        self.write("old", flat_profile(**{"operator|<b>`x`": 1}))
        self.write("new", flat_profile(**{"operator|<b>`x`": 2}))
        self.assertEqual(self.output("diff", "--format=markdown", "old", "new").splitlines()[-1],
                         "| `` operator\\|<b>`x` `` | 1 | 2 | +1 | +100.00% | 0 |")


main()
