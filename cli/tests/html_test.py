# SPDX-License-Identifier: GPL-2.0-or-later
"""The page of arcgrind html, used as a person would use it."""

import re
from pathlib import Path

from browser import BrowserCase, main, with_text
from page_data import Page
from support import HERE, PROFILE, stack_profile

STACKS = {
    "main": (0, 100, 1),
    "main;load": (1, 200, 2),
    "main;load;sort": (2, 300, 3),
    "main;load;sort;less": (30, 400, 4),
    "main;save": (1, 500, 50),
    "main;save;less": (7, 500, 6),
}
FILES = {"sort": "/usr/include/c++/12/sorting"}


class Html(BrowserCase):
    def setUp(self):
        super().setUp()
        self.write("a.c", "".join(f"line {number}\n" for number in range(1, 40)))
        self.write("p", stack_profile(STACKS, "Ir Dr", files=FILES))

    def test_the_table_sorts_and_searches(self):
        self.show("p")
        self.assertEqual(self.rows(), ["900|900|37|less", "500|1,000|1|save", "300|700|2|sort",
                                       "200|900|1|load", "100|2,000|0|main"])
        self.click("button", "Inclusive")
        self.assertEqual(self.rows()[0], "100|2,000|0|main")
        self.press("/")
        self.browser.type("L")
        self.settle()
        self.assertEqual(self.rows(), ["900|900|37|less", "200|900|1|load"])

    def test_links_back_and_addresses(self):
        self.show("p")
        self.click("a", "less")
        callers = ["500|7|a.c:5|save", "400|30|sorting:3|sort"]
        self.assertEqual(self.rows("#callers"), callers)
        address = self.address()
        self.click("a", "sort")
        self.assertEqual(self.rows(), ["700|2|a.c:2|load", "400|30|sorting:3|less"])
        self.go_back()
        self.assertEqual(self.rows("#callers"), callers)
        self.show("p", fragment=address)
        self.assertEqual(self.rows("#callers"), callers)

    def test_any_address_shows_something(self):
        for view in ("functions", "calls", "flame", "inverted", "source", "assembly", "x"):
            self.show("p", fragment=f"#view={view}&fn=99&event=no&zoom=7.x&focus=-1&sort=no&hide=1")
            self.assertEqual(self.text("#total"), "Ir 2,000")
        self.show("p", fragment="#view=calls&thread=9")
        self.assertEqual(self.text("#content"), "Nothing ran here.")

    def test_flame_graphs(self):
        self.show("p", fragment="#view=flame")
        self.assertEqual(self.frames(), ["0 all 100", "1 main 100", "2 load 45", "2 save 50",
                                         "3 less 25", "3 sort 35", "4 less 20"])
        self.click(".frame", "save")
        self.assertEqual(self.frames(), ["0 all 100", "1 main 100", "2 save 100", "3 less 50"])
        self.browser.hover(with_text(".frame", "less"))
        self.assertEqual(self.text("#tip"), "less\nTotal 500 (25.00%)\nSelf 500 (25.00%)\nCalls 7")
        self.click("a", "Inverted")
        self.click(".frame", "less")
        callers = ["less 100", "save 56", "sort 44", "load 44", "main 56", "main 44"]
        self.assertEqual([frame[2:] for frame in self.frames()], ["all 100", *callers])
        self.click("a", "Join all calls of less")
        self.assertEqual([frame[2:] for frame in self.frames()], callers)

    def test_a_deep_flame_graph_fills_the_window(self):
        names = [f"f{depth}" for depth in range(100)]
        self.show(self.write("q", stack_profile({";".join(names[:end]): (1, 1)
                                                 for end in range(1, 101)})))
        for keys in (["3"], ["ArrowDown", "ArrowDown", "Enter"]):
            self.press(*keys)
            height = self.browser.evaluate("document.getElementById('view').clientHeight")
            lowest = height // 20
            self.assertIn(f"{lowest} f{lowest - 1} {101 - lowest}", self.frames())

    def test_the_keyboard(self):
        self.show("p")
        self.press("ArrowDown", "ArrowDown", "Enter")
        self.assertEqual(self.text("#chosen-name"), "save")
        self.press("3", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "Enter")
        self.assertIn("2 load 100", self.frames())
        self.press("Escape", "e")
        self.assertIn("2 save 85", self.frames())
        colour = "getComputedStyle(document.querySelector('h1')).color"
        before = self.browser.evaluate(colour)
        self.press("t")
        self.assertNotEqual(self.browser.evaluate(colour), before)

    def test_the_switch_hides_library_code_in_each_view(self):
        self.show("p")
        self.click("span", "Hide library code")
        self.click("a", "load")
        self.assertEqual(self.rows("#callees"), ["400|30|less"])
        self.assertIn("Self 500 (25.00%)", self.text("#chosen-figures"))
        self.press("3")
        self.assertIn("3 less 20", self.frames())
        self.show("--hide=less", "p", fragment="#view=functions")
        self.assertEqual(self.rows()[0], "1,000|1,000|1|save")

    def test_events_parts_and_threads(self):
        self.write("q", "".join(
            stack_profile({"main": (0, cost, 1)}, "Ir Dr", f"part: {part}\nthread: {thread}\n")
            for part, thread, cost in ((1, 1, 10), (1, 2, 200), (2, 2, 3000))))
        self.show("-e", "Ir,2*Ir-Dr", "q")
        self.assertEqual(self.rows(), ["3,210|3,210|0|main"])
        for name, value, cost in (("thread", 2, "3,200"), ("part", 1, "200"),
                                  ("event", "2*Ir-Dr", "399")):
            self.choose(name, value)
            self.assertEqual(self.rows(), [f"{cost}|{cost}|0|main"])

    def test_a_base_in_each_view(self):
        self.write("old", stack_profile({**STACKS, "main;save;less": (2, 100, 6),
                                         "main;gone": (1, 50, 0)}, "Ir Dr", files=FILES))
        self.show("--base=old", "p")
        self.assertEqual(self.text("#total"), "Ir 2,000, was 1,650: +350 (+21.21%)")
        self.assertEqual(self.rows()[:2], ["900|+400|900|+400|37|+5|less", "|-50||-50|0|-1|gone"])
        self.click("a", "save")
        self.assertEqual(self.rows("#callees"), ["500|+400|7|+5|a.c:5|less"])
        self.press("5")
        self.assertIn("500||500|+400|5|line 5 7\u00d7 less", self.rows())
        self.press("3")
        self.click("a", "Old widths")
        self.assertIn("2 gone 3", self.frames())

    def embedded(self):
        return b"".join(Page(Path("page.html").read_text()).tables)

    def test_only_the_source_that_ran_is_embedded(self):
        self.show("p")
        self.assertEqual(set(re.findall(rb"line (\d+)", self.embedded())),
                         {b"1", b"2", b"3", b"4", b"5", b"6"})
        self.assertEqual(self.text("#embedded"),
                         "This page embeds the source that ran, from 1 file.")
        self.show("--no-source", "p", fragment="#view=source")
        self.assertNotIn(b"line", self.embedded())
        self.assertIn("This page was made without source.", self.text("#content"))

    def test_names_and_source_stay_text(self):
        markup = "</script><img src=x onerror=alert(1)><!--&lt\"\\"
        self.write(f"{markup}.c", markup)
        self.write("q", stack_profile({markup: (0, 1)}, files={markup: f"./{markup}.c"}))
        self.show(f"--title={markup}", "q")
        for key in "123456":
            self.press(key)
            self.assertIn(markup, self.text("body"))
            self.assertEqual(self.browser.evaluate("document.images.length"), 0)
        self.press("5")
        self.assertEqual(self.rows(), [f"1||1|{markup}"])

    def test_a_profile_without_stacks_or_instructions_says_so(self):
        self.show(self.write("q", PROFILE))
        self.assertEqual(self.rows()[0], "6,000|6,000|121|fib")
        self.press("3")
        self.assertIn("The profile has no stacks.", self.text("#content"))
        self.press("6")
        self.assertIn("--dump-instr=yes", self.text("#content"))

    def test_a_base_without_stacks_says_so(self):
        self.show(f"--base={self.write('q', PROFILE)}", "p", fragment="#view=flame")
        self.assertIn("The base has no stacks.", self.text("#content"))

    def test_a_profile_without_cost(self):
        self.show(self.write("q", "events: Ir\n"), fragment="#hide=1")
        for key in "123456":
            self.press(key)
            self.assertEqual(self.text("#content"), "Nothing ran here.")
        self.show(self.write("q", stack_profile({"main": (0, 5, 0)}, "Ir Dr")),
                  fragment="#view=flame&event=Dr")
        self.assertIn("Nothing here has any Dr.", self.text("#content"))

    def test_an_incomplete_profile_says_so(self):
        self.arcgrind("html", "-o", "page.html", self.write("q", "events: Ir\nfn=f\n1 20\nfn=g"))
        self.open()
        self.assertEqual(self.text("#warnings"), "q is incomplete, so some of its cost is missing.")

    def test_a_real_run_from_assembly_to_source(self):
        report = self.arcgrind("run", "--html=page.html", "-o", "r", self.compile("loop.c", "-O1"))
        self.assertIn("\nPage:    page.html\n", report.stderr)
        self.open("#search=spin")
        self.press("ArrowDown", "Enter", "6")
        listing = "\n".join(self.rows())
        self.assertRegex(listing, r"\n1,234\|\|0x\w+\|i?mul")
        self.assertRegex(listing, "\u2191 1,233\u00d7 to 0x")
        self.click("a", "loop.c:10 in step")
        self.assertIn("return hash * 2654435761U", self.text(".marked"))

    def test_a_real_run_has_the_figures_of_report(self):
        self.arcgrind("run", "-o", "r", self.compile("loop.c", "-O1"))
        for options in ([], ["--hide=system"]):
            self.show(*options, f"-I{HERE}", "r", fragment="#search=loop.c")
            functions = self.json("report", *options, "r")["functions"]
            self.assertCountEqual(self.rows(), [
                f"{f['self']['Ir']:,}|{f['inclusive']['Ir']:,}|"
                f"{'~' * f.get('calls_estimated', False)}{f['calls']:,}|{f['name']}"
                for f in functions if f["file"].endswith("loop.c")])
        self.click("a", "step")
        self.press("3")
        self.click("a", "Join all calls of step")
        self.browser.hover(with_text(".frame", "step"))
        self.assertEqual(self.text("#tip").split("\n")[-1], "Calls ~1,234")

    def test_long_tables_grow_as_they_are_scrolled(self):
        self.write("q", "events: Ir\n" + "".join(f"fn=f{i}\n1 {i}\n" for i in range(1, 20001)))
        self.show("q")
        self.assertEqual(len(self.rows()), 300)
        self.browser.evaluate("document.querySelector('tbody tr:last-child').scrollIntoView()")
        while len(self.rows()) == 300:
            self.settle()
        self.assertEqual(self.rows()[-1], "19,401|19,401|0|f19401")

    def test_many_callers_leave_the_callees_in_sight(self):
        stacks = {path: (1, 1) for i in range(100) for path in (f"c{i}", f"c{i};f")}
        self.show(self.write("q", stack_profile({**stacks, "c0;f;g": (1, 1)})),
                  fragment="#view=calls")
        self.click("a", "g")
        self.assertEqual(self.text("#chosen-name"), "g")

    def test_a_long_listing_links_to_its_costliest_line(self):
        self.show(self.write("q", "events: Ir\nfl=a.c\nfn=f\n"
                             + "".join(f"{line} {1 + (line == 33)}\n" for line in range(1, 40))),
                  fragment="#view=source")
        self.click("a", "Go to the costliest")
        self.assertEqual(self.text(".marked code"), "line 33")

    def test_a_damaged_page_says_so(self):
        self.output("html", "-o", "page.html", "p")
        self.write("page.html", Path("page.html").read_text().replace(">H4sI", ">AAAA"))
        self.open()
        self.assertIn("The page may be damaged", self.text("#content"))
        self.browser.take_errors()

    def test_refusals(self):
        self.refuse("html -o out q", "q: No such file or directory")
        self.refuse("html -o p --base=p q", "writing p would overwrite the input p")
        self.refuse("run --html=no/page true", "cannot write no/page: No such file or directory")
        self.assertFalse(Path("out").exists())


main()
