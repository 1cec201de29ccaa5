# SPDX-License-Identifier: GPL-2.0-or-later
"""What arcgrind flame reads and writes. flame_page_test.py tries the page itself."""

import gzip
from pathlib import Path

from page_data import Page
from support import PROFILE, Case, main, stack_profile


class Flame(Case):
    def page(self, *arguments):
        return Page(self.output("flame", "-o", "-", *arguments))

    def test_it_writes_the_page_of_html(self):
        self.write("p", stack_profile({"main": (0, 1), "main;f": (2, 3)}))
        page = self.page("p").text.replace('"firstView": "flame"', '"firstView": "functions"')
        self.assertEqual(page, self.output("html", "-o", "-", "p"))

    def test_stacks_of_several_files_form_one_tree(self):
        self.write("a", "# a comment\nmain;f(int, int) 5\r\n\r\nmain 1\r\n")
        self.write("b", gzip.compress(f"main;f(int, int) {2**50}\nother;main 2".encode()))
        stacks = {"main": 1, "main;f(int, int)": 2**50 + 5, "other;main": 2}
        self.assertEqual(self.page("a", "b").stacks(), stacks)
        self.write("p", stack_profile({"main": (0, 10, 20)}, "Ir Dr"))
        self.assertEqual(self.page("a", "p", "b").stacks(), {**stacks, "main": 11})

    def test_a_base_is_matched_across_builds_and_kinds_of_file(self):
        self.write("old", "main;f.isra.0 5\nmain;g 1\n")
        for new in ("main;f 7\n", stack_profile({"main": (0, 0), "main;f": (1, 7)})):
            page = self.page("--base=old", "--title=</script><!--", self.write("new", new))
            self.assertEqual((page.stacks(0), page.stacks(1)),
                             ({"main;f": 7}, {"main;f": 5, "main;g": 1}))
            self.assertCountEqual(page.names, ["main", "f", "g"])
            self.assertEqual(page.data["title"], "</script><!--")

    def test_two_counts_are_the_old_and_the_new(self):
        page = self.page(self.write("s", "entry 3 4\nentry;decode 2 1701 2000\nentry;gone 9 0\n"))
        self.assertEqual((page.stacks(0), page.stacks(1)),
                         ({"entry": 4, "entry;decode 2": 2000},
                          {"entry": 3, "entry;decode 2": 1701, "entry;gone": 9}))
        self.refuse("flame -o page --base=s s", "s:3: every stack has an old and a new count, so "
                                                "this file is a whole comparison; give it alone")

    def test_a_name_may_end_in_a_number(self):
        for text in ("worker 1 500\nworker 2 700\n", "worker 1 500\nmain 700\n"):
            self.assertEqual(self.page(self.write("s", text)).stacks(),
                             {line[:-4]: int(line[-3:]) for line in text.splitlines()})

    def test_fractions_add_up_exactly(self):
        page = self.page(self.write(
            "s", "a 0.1\na .2\nb 150.5\nb 49.50\nc 1e-05\nd 1.5E3\ne 0.9999999999\n"))
        self.assertEqual((page.data["runs"][0]["decimals"], page.stacks()),
                         (5, {"a": 30000, "b": 200_00000, "c": 1, "d": 1500_00000, "e": 1_00000}))
        page = self.page(self.write("s", "a 123456789012.123456789\n"))
        self.assertEqual(page.stacks(), {"a": 123456789012_1235})

    def test_refusals(self):
        cases = {
            PROFILE: "s has no stacks; record it with 'arcgrind run', or with --stacks=yes",
            "main 1\nmain;f": "s:2: expected a stack and a count, as in 'main;f 12', "
                              "not 'main;f'",
            f"a {2**63}\nb {2**63}\n": "s:2: the total needs more than 64 bits",
            "a 1,5\n": "s:1: expected a stack and a count, as in 'main;f 12', not 'a 1,5'",
            "a -0.5\n": "s:1: expected a stack and a count, as in 'main;f 12', not 'a -0.5'",
            "a 1e99\n": "s:1: expected a stack and a count, as in 'main;f 12', not 'a 1e99'",
            "a 1\rb 2\r": "s:1: lines end in CR alone; convert them to LF or CRLF",
            "": "s holds no stack with a cost",
        }
        for content, cause in cases.items():
            self.write("s", content)
            self.refuse("flame -o page s", cause)
        self.assertFalse(Path("page").exists())
        self.refuse("flame -o s s", "writing s would overwrite the input s")


main()
