# SPDX-License-Identifier: GPL-2.0-or-later
"""--hide, with stacks and without."""

import json
import random
from collections import Counter

from support import Case, main, stack_profile

# Two callers give sort different functions to call back.
STACKS = {
    "main": (0, 1),
    "main;a": (1, 10),
    "main;a;sort": (1, 100),
    "main;a;sort;less": (5, 1000),
    "main;a;sort;less;memcmp": (5, 2000),
    "main;b": (1, 20),
    "main;b;sort": (2, 200),
    "main;b;sort;more": (6, 4000),
    "main;b;memcmp": (1, 8000),
}
FILES = {"sort": "/usr/include/c++/12/algorithm", "memcmp": "/usr/include/string.h"}
HIDDEN = {"main": (0, 1, 15331), "a": (1, 110, 3110), "less": (5, 3000, 3000),
          "b": (1, 8220, 12220), "more": (6, 4000, 4000)}


def without_stacks(text):
    return text.replace("# arcgrind-format=2\n", "")


class Hide(Case):
    def setUp(self):
        super().setUp()
        self.text = stack_profile(STACKS, files=FILES)
        self.write("p", self.text)

    def test_each_kind_of_pattern(self):
        for patterns in (["system"], ["sort", "mem*"], ["/usr/include/*"],
                         ["12/algorithm", "string.h"]):
            self.assertEqual(self.functions("p", *(f"--hide={p}" for p in patterns)), HIDDEN)
        self.functions("p", "--hide=srot", stderr=(
            "arcgrind: warning: --hide=srot matches no function, file or object\n"))

    def test_every_view(self):
        callees = self.json("report", "--hide=system", "-f", "a", "p")["functions"][0]["callees"]
        self.assertEqual([(f["name"], f["calls"], f["cost"]) for f in callees],
                         [("less", 5, {"Ir": 3000})])
        self.expect("export --format=folded --hide=system -o - p", """
            main 1
            main;a 110
            main;a;less 3000
            main;b 8220
            main;b;more 4000
            """)
        self.assertNotIn("memcmp",
                         self.output("export", "--format=dot", "-o", "-", "--hide=system", "p"))
        self.write("q", stack_profile({**STACKS, "main;b;memcmp": (1, 9000)}, files=FILES))
        changes = self.json("diff", "--hide=system", "p", "q")["functions"]
        self.assertEqual([f["name"] for f in changes], ["b"])
        self.assertEqual(self.json("workers", "--hide=system", "p")["calls"]["sum"], 13)

    def test_on_a_line_only_a_call_that_leads_to_visible_code_stays_one(self):
        self.assertRegex(self.output("annotate", "--hide=system", "-f", "b", "p"),
                         r"\n8,020  52.3% +4,200 +6\n")

    def test_the_function_that_is_asked_for_stays(self):
        paths = self.json("paths", "--hide=system", "-f", "memcmp", "p")["paths"]
        self.assertEqual([path["frames"] for path in paths],
                         [["main", "b", "memcmp"], ["main", "a", "less", "memcmp"]])

    def test_without_stacks_nothing_is_guessed(self):
        self.write("q", without_stacks(self.text))
        functions = self.functions("q", "--hide=system", stderr=(
            "arcgrind: warning: q lacks stacks, so hidden functions that call visible ones are "
            "still shown\n"))
        self.assertEqual(functions, {**HIDDEN, "a": (1, 10, 3110), "b": (1, 8020, 12220),
                                     "sort": (3, 300, 7300)})

    def test_what_counts_as_the_system(self):
        cases = [
            (True, "malloc", "./malloc/malloc.c", "/usr/lib/x86_64-linux-gnu/libc.so.6"),
            (True, "void std::sort<int*>(int*, int*)", "???", "/bin/p"),
            (True, "<alloc::vec::Vec<T> as core::ops::Drop>::drop", "???", "/bin/p"),
            (True, "hashbrown::raw::find", "/rust/deps/hashbrown-0.15/src/raw.rs", "/bin/p"),
            (False, "std::hash<Key>::operator()(Key) const", "/src/key.h", "/bin/p"),
            (False, "std::string join<int>(int)", "???", "/bin/p"),
            (False, "fold", "???", "/usr/lib/gcc/x86_64-linux-gnu/12/cc1plus"),
            (False, "plugin", "???", "/home/build/lib/libplugin.so"),
        ]
        text = "events: Ir\nfn=main\n1 1\n"
        text += "".join(f"cob={binary}\ncfl={file}\ncfn={name}\ncalls=1 1\n1 1\n"
                        for _, name, file, binary in cases)
        text += "".join(f"ob={binary}\nfl={file}\nfn={name}\n1 1\n"
                        for _, name, file, binary in cases)
        self.assertEqual(set(self.functions("--hide=system", self.write("q", text))),
                         {"main", *(name for is_system, name, _, _ in cases if not is_system)})

    def test_random_trees_keep_their_totals_and_inclusive_costs(self):
        for seed in range(15):
            choose = random.Random(seed)
            stacks = {root: (0, choose.randint(1, 99)) for root in ("a", "h1")}
            for _ in range(30):
                path = f"{choose.choice([*stacks])};{choose.choice(['a', 'b', 'h1', 'h2', 'h3'])}"
                stacks[path] = choose.randint(1, 9), choose.randint(1, 99)
            expected = Counter()
            for path, (_, cost) in stacks.items():
                root, *frames = path.split(";")
                expected[[root, *(name for name in frames if name[0] != "h")][-1]] += cost
            text = stack_profile(stacks)
            plain = self.functions(self.write("q", text))
            hidden = self.functions("--hide=h?", "q")
            self.assertEqual({name: row[1] for name, row in hidden.items()}, expected, seed)
            self.assertEqual(hidden["a"][::2], plain["a"][::2], seed)
            self.write("q", without_stacks(text))
            report = self.arcgrind("report", "--json", "--hide=h?", "q").stdout
            self.assertEqual(sum(f["self"]["Ir"] for f in json.loads(report)["functions"]),
                             expected.total(), seed)


main()
