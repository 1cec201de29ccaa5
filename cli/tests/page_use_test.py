# SPDX-License-Identifier: GPL-2.0-or-later
"""Finding one's way in the page: addresses, history, keys, links, and comparisons of lines."""

import shutil
from pathlib import Path

from browser import BrowserCase, main, with_text
from support import HERE, stack_profile

SCROLLED = "document.getElementById('content').scrollTop"


class PageUse(BrowserCase):
    def record(self, name, *options, flags=("-O1",)):
        self.execute("cc", "-g", *flags, "-o", "t", "t.c")
        self.output("run", "--no-report", "--stable", "-o", name, *options, "./t")

    def test_an_address_names_the_same_function_in_another_run(self):
        self.show(self.write("p", stack_profile({"main": (0, 1), "main;f": (1, 5),
                                                 "main;g": (1, 7)})), fragment="#view=flame")
        self.click(".frame", "f")
        address = self.address()
        self.write("p", stack_profile({"main": (0, 1), "main;new": (1, 9), "main;g": (1, 7),
                                       "main;f": (1, 6)}))
        self.show("p", fragment=address)
        self.assertEqual(self.frames(), ["0 all 100", "1 main 100", "2 f 100"])
        self.show(self.write("p", stack_profile({"main": (0, 1)})), fragment=address)
        self.assertIn("is not in this profile", self.text("#content"))

    def test_the_keys_scroll_at_once_and_back_returns_to_the_place(self):
        self.show(self.write("p", "events: Ir\n" + "".join(f"fn=f{i}\n1 {2000 - i}\n"
                                                           for i in range(1000))))
        self.press("PageDown")
        self.assertGreater(self.browser.evaluate(SCROLLED), 400)
        while len(self.rows()) < 900:
            self.press("End")
        self.browser.evaluate(f"{with_text('a', 'f700')}.scrollIntoView({{block: 'center'}})")
        place = self.browser.evaluate(SCROLLED)
        self.click("a", "f700")
        self.go_back()
        self.assertEqual(self.browser.evaluate(SCROLLED), place)
        self.press("ArrowDown", "Enter")
        self.assertEqual(self.text("#chosen-name"), "f701")

    def test_the_arrows_scroll_a_listing(self):
        self.show(self.write("p", "events: Ir\nfl=a.c\nfn=f\n" + "1 1\n" + "+1 1\n" * 99),
                  fragment="#view=source")
        self.press("ArrowDown", "ArrowDown", "ArrowUp")
        self.assertEqual(self.browser.evaluate(SCROLLED), 40)

    def test_a_hidden_function_that_is_chosen_has_its_figures(self):
        self.show(self.write("p", stack_profile({"main": (0, 1), "main;sort": (2, 30)},
                                                files={"sort": "/usr/include/sort.h"})))
        self.click("a", "sort")
        self.press("h")
        self.assertEqual(self.rows("#callers"), ["30|2|a.c:1|main"])
        self.assertIn("This function is hidden", self.text("#content"))
        self.press("3")
        self.assertEqual(self.frames(), ["0 all 100", "1 main 100"])
        self.assertIn("Self 30", self.text("#chosen-figures"))
        self.assertIn("This function is hidden", self.text("#content"))
        self.click("a", "Join all calls of sort")
        self.assertEqual(self.frames(), ["0 sort 100"])

    def test_choices_have_descriptions_and_totals(self):
        self.show(self.write("p", "".join(
            stack_profile({"main": (0, cost, 1)}, "Ir Odd",
                          f"pid: {pid}\nthread: {thread}\nevent: Odd : our own\n")
            for pid, thread, cost in ((7, 1, 10), (7, 2, 200), (8, 1, 3000)))))
        options = "[...document.getElementById('%s').options].map(option => option.text)"
        self.assertEqual([self.browser.evaluate(options % name)
                          for name in ("event", "process", "thread")],
                         [["Ir: instructions run", "Odd: our own"],
                          ["All processes", "Process 7 (210)", "Process 8 (3,000)"],
                          ["All threads", "Thread 1 (3,010)", "Thread 2 (200)"]])

    def test_a_difference_of_events_is_taken_of_the_sum_of_the_parts(self):
        self.write("p", "".join(stack_profile({"main": (0, 9, 0), "main;f": (1, *costs)}, "Dr Dw")
                                for costs in ((100, 10), (5, 50))))
        self.assertEqual(self.json("report", "-e", "Dr-Dw", "-f", "f", "p")
                         ["functions"][0]["self"]["Dr-Dw"], 45)
        self.show("-e", "Dr-Dw", "p")
        self.assertEqual(self.rows(), ["45|45|2|f", "18|63|0|main"])
        self.press("3")
        self.assertEqual(self.frames(), ["0 all 100", "1 main 100", "2 f 71"])

    def test_a_caller_leads_to_its_line_and_a_line_to_its_instructions(self):
        shutil.copyfile(HERE / "programs" / "loop.c", "t.c")
        self.record("p", "--dump-instr=yes")
        self.show("p", fragment="#search=step")
        self.click("a", "step")
        self.browser.click("document.querySelector('#callers .dim a')")
        self.settle()
        self.assertEqual(self.text("#chosen-name"), "spin")
        self.assertIn("step(", self.text(".marked code"))
        self.click("a", "step")
        self.click("a", "10")
        self.assertRegex(self.text(".marked code"), "mul|mov")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('.marked').length"),
                         int(self.functions("p")["step"][1] / 1234))

    def test_an_inlined_function_is_ranked_by_its_own_instructions(self):
        """Its two instructions enclose those of each host, of which `busy` has the costlier."""
        self.write("t.c", "int main(void) { return 0; }")
        self.execute("cc", "-no-pie", "-o", "t", "t.c")
        start = int(self.execute("sh", "-c", "nm t | grep ' _start$'").stdout.split()[0], 16)
        text = f"positions: instr line\nevents: Ir\nob={Path('t').resolve()}\nfl=t.c\n"
        for offset, host, own, other in ((0, "busy", 5, 1000), (100, "calm", 50, 1)):
            first = start + offset
            text += f"fn={host}\n{first} 1 1\n# inlined\ncfn=f\ncalls=1 {first + 1} 1\n* * 1\n"
            text += "".join(f"{first + i} 1 {other}\n" for i in range(2, 30))
            text += f"fn=f\n{first + 1} 2 {own}\n{first + 30} 2 {own + 1}\n"
            text += f"fn=root\ncfn={host}\ncalls=1 {first} 1\n1 1 1\n"
        self.arcgrind("html", "-o", "page.html", self.write("p", text))
        self.open("#search=f")
        self.click("a", "f")
        self.press("6")
        self.assertEqual(self.browser.evaluate(
            "[...document.querySelectorAll('h2 .function')].map(link => link.textContent)"),
            ["calm", "busy"])
        self.browser.evaluate("[...document.querySelectorAll('h2 .remark')][1].click()")
        self.settle()
        self.assertRegex(self.text(".marked"), f"^6.*0x{start + 30:x}")
        self.assertEqual(self.browser.evaluate(
            "document.querySelectorAll('.foreign .instruction').length"), 2 * 28)

    def test_a_comparison_opens_at_its_largest_change_and_shows_no_other(self):
        filler = "".join(f"    sink = {i};\n" for i in range(60))
        text = ("volatile int sink;\n"
                "__attribute__((noinline)) void heavy(void) { while (sink < 90000) sink++; }\n"
                "__attribute__((noinline)) void work(void) {\n"
                f"    sink = -1;\n    sink *= 3;\n{filler}"
                "    for (int i = 0; i < 1000; i++) sink += i;\n}\n"
                "int main(void) { heavy(); work(); }\n")
        self.write("t.c", text)
        self.record("old", "--keep-source", flags=["-O0"])
        self.record("bare", flags=["-O0"])
        self.write("t.c", text.replace("sink = -1;\n", "// A comment\n    sink = -1;\n")
                   .replace("    sink *= 3;\n", "").replace("1000", "2000"))
        self.record("new", flags=["-O0"])
        self.show("--base=old", "new", fragment="#view=source")
        self.assertEqual(self.text("#chosen-name"), "work")
        self.assertTrue(self.is_in_sight("document.querySelector('.marked code')"))
        changed = [row.split("|") for row in self.rows() if row.split("|")[1]]
        self.assertEqual([(row[1][0], row[4], row[5].strip()) for row in changed],
                         [("-", "was 5", "sink *= 3;"),
                          ("+", "66", "for (int i = 0; i < 2000; i++) sink += i;")])
        self.show("--base=bare", "new", fragment="#view=source")
        self.assertIn("cannot be compared without both texts", self.text("#content"))
        self.assertNotIn("change", self.text("thead"))
        self.show("bare", fragment="#view=source")
        self.assertIn("The file has changed since the run", self.text("#content"))
        self.assertNotIn("sink", self.text("#content"))

    def test_the_foot_lists_the_sources(self):
        self.write("here/a.c", "ours\n")
        self.write("b.c", "theirs\n")
        self.write("p", "events: Ir\nfl=a.c\nfn=f\n1 1\nfl=../b.c\nfn=g\n1 2\n")
        self.arcgrind("html", "-o", "../page.html", "../p", cwd="here")
        self.open("#view=source")
        self.assertIn("The option -I DIR adds it.", self.text("#content"))
        self.click("summary", "This page embeds the source that ran, from 1 file. "
                              "It leaves out 1 file.")
        self.assertRegex(self.text("#embedded-files"), r"^a\.c\s+These lie outside .*\s+\.\./b\.c$")


main()
