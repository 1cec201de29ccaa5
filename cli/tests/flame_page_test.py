# SPDX-License-Identifier: GPL-2.0-or-later
"""The flame graphs of the page, used as a person would use them."""

import random

from browser import BrowserCase, main, with_text
from support import stack_profile

STACKS = "main;load;io;rd 5000\nmain;save;io;wr 2000\nmain;save 500\nmain 2500\n"
FRAMES = "[...document.querySelectorAll('.frame')]"


class Flame(BrowserCase):
    def draw(self, stacks, *arguments, **options):
        self.show(*arguments, self.write("stacks", stacks), command="flame", **options)

    def widths(self):
        """The frames that have a caption, with their widths in percent."""
        frames = (frame.partition(" ")[2].rpartition(" ") for frame in self.frames())
        return sorted((caption, int(width)) for caption, _, width in frames if caption)

    def tip(self, name):
        self.browser.hover(with_text(".frame", name))
        return self.text("#tip")

    def test_a_click_zooms_and_there_are_four_ways_back(self):
        self.draw(STACKS)
        whole = [("all", 100), ("io", 20), ("io", 50), ("load", 50), ("main", 100), ("rd", 50),
                 ("save", 25), ("wr", 20)]
        self.assertEqual(self.widths(), whole)
        for go_back in (lambda: self.click("a", "Zoom out"), lambda: self.click(".frame", "all"),
                        lambda: self.press("Escape"), self.go_back):
            self.click(".frame", "save")
            self.assertEqual(self.widths(),
                             [("all", 100), ("io", 80), ("main", 100), ("save", 100), ("wr", 80)])
            go_back()
            self.assertEqual(self.widths(), whole)

    def test_folded_stacks_have_the_other_views_too(self):
        self.draw(STACKS + "main;don't;load;don't 1000\n", fragment="#view=functions&search=n")
        self.assertEqual(self.rows(), ["2,500|11,000|main", "1,000|1,000|don't"])

    def test_counts_are_exact_up_to_53_bits_and_rounded_beyond(self):
        self.draw(f"main;f {2**52 - 1}\nmain {2**52}\n")
        self.assertEqual(self.tip("main"), "main\nTotal 9,007,199,254,740,991 (100.00%)\n"
                                           "Self 4,503,599,627,370,496 (50.00%)")
        self.draw(f"main {2**60 + 1}\n", stderr="arcgrind: warning: the total of Count is above "
                                                "2^53, so the page rounds it to 15 digits\n")
        self.assertEqual(self.text("#total"), "Count 1,152,921,504,606,850,000")

    def test_a_caption_keeps_what_tells_a_name_apart(self):
        scope = "some::rather::long::chain::of::namespaces::" * 2
        self.draw(f"void {scope}sort<std::vector<int> >(int*) 1\n"
                  f"void {scope}sort<std::vector<long> >(long*) 1\n"
                  f"{scope}run()::{{lambda()#2}}::operator()() const 1\n"
                  f"<{scope}Tree<K, V> as core::ops::Drop>::drop 1\n"
                  "0x00000000007f4d20 0.5\nmain 3.5\n")
        captions = [caption for caption, _ in self.widths()]
        for end in ("sort \u2039int\u203a", "sort \u2039long\u203a",
                    "run()::{lambda()#2}::operator()", "Tree::drop", "0x7f4d20"):
            self.assertEqual([len(text) < 35 for text in captions if text.endswith(end)], [True],
                             captions)
        for caption in set(captions) - {"all"}:
            self.browser.evaluate(f"location.hash = new URLSearchParams({{search: {caption!r}}})")
            self.settle()
            self.assertEqual(self.browser.evaluate(
                "[...document.querySelectorAll('.match')].map(box => box.textContent)"), [caption])

    def test_fractions(self):
        self.write("old", "main;f 1000.2\nmain 0.1\nother 1000\n")
        self.draw("main;f 1000.25\nmain 0.05\nother 1000.3\n", "--base=old")
        self.assertEqual(self.tip("main"), "main\nTotal 1,000.3 (50.00%), unchanged\n"
                                           "Self 0.05 (0.00%), was 0.1: -0.05 (-50.00%)")

    def test_search_counts_nested_matches_once(self):
        self.draw(STACKS)
        self.press("/")
        self.browser.type("O")
        self.settle()
        self.assertEqual(self.text("#matches"), "Matched 7,000 (70.00%)")
        self.assertEqual(self.browser.evaluate(
            "[...document.querySelectorAll('.match')].map(box => box.textContent)"),
            ["load", "io", "io"])

    def test_a_base_colours_the_changes(self):
        self.write("old", "main;grew 100\nmain;shrank 400\nmain;same 100\nmain;gone 400\n")
        self.draw("main;grew 200\nmain;shrank 100\nmain;same 100\n", "--base=old")
        for name, redness in (("grew", 1), ("shrank", -1), ("same", 0)):
            red, _, blue = self.browser.evaluate(f"getComputedStyle({with_text('.frame', name)})"
                                                 ".backgroundColor.match(/\\d+/g).map(Number)")
            self.assertEqual((red > blue) - (red < blue), redness, name)
        self.assertEqual(self.tip("shrank").splitlines()[1],
                         "Total 100 (25.00%), was 400: -300 (-75.00%)")
        self.click("a", "Old widths")
        self.assertIn(("gone", 40), self.widths())

    def test_100000_stacks_need_few_elements(self):
        self.draw("".join(f"main;a{i // 10000};b{i // 100};c{i % 100} 1\n" for i in range(100_000)))
        self.assertEqual(self.browser.evaluate(f"{FRAMES}.length"), 2 + 10 + 1000)
        self.click(".frame", "a3")
        self.assertEqual(self.browser.evaluate(f"{FRAMES}.length"), 3 + 100)

    def test_a_very_deep_stack_scrolls(self):
        self.draw(";".join(f"f{i}" for i in range(20_000)) + " 1\n")
        self.press("End")
        self.assertEqual(self.tip("f19999"), "f19999\nTotal 1 (100.00%)\nSelf 1 (100.00%)")

    def test_a_link_to_a_deep_zoom_opens_with_its_frame_in_sight(self):
        self.draw(";".join(f"f{i}" for i in range(200)) + " 1\n")
        self.press("PageDown", "PageDown", "PageDown")
        name = self.frames()[len(self.frames()) // 2].split()[1]
        self.click(".frame", name)
        self.open(self.address())
        self.assertEqual(self.text("#chosen-name"), name)
        self.assertTrue(int(name[1:]) > 50 and self.is_in_sight(with_text(".frame", name)))

    def test_calls_stay_joined_only_for_their_function(self):
        for leave in (lambda: (self.press("2"), self.click("a", "load"), self.press("3")),
                      lambda: (self.click(".frame", "rd"), self.press("4", "3"))):
            self.draw(STACKS, fragment="#view=functions")
            self.click("a", "io")
            self.press("3")
            self.click("a", "Join all calls of io")
            self.press("2", "3")
            self.assertEqual(self.frames(), ["0 io 100", "1 rd 71", "1 wr 29"])
            leave()
            self.assertEqual(self.frames()[0], "0 all 100")

    def test_each_graph_has_the_stacks_of_the_command_with_or_without_hiding(self):
        """The page hides in the graphs, and the command everywhere else."""
        choose = random.Random(1)
        stacks = {root: (0, 50) for root in ("a", "h1")}
        while len(stacks) < 25:
            path = f"{choose.choice([*stacks])};{choose.choice(['a', 'b', 'c', 'h1', 'h2'])}"
            stacks[path] = 1, choose.randint(40, 99)
        self.write("p", stack_profile(stacks))
        for options in ([], ["--hide=h?"]):
            folded = self.output("export", "--format=folded", "-o", "-", *options, "p")
            costs = [(path.split(";"), int(cost))
                     for path, cost in map(str.split, folded.splitlines())]
            for view, step in (("flame", 1), ("inverted", -1)):
                totals = {}
                for path, cost in costs:
                    for depth in range(1, len(path) + 1):
                        start = tuple(path[::step][:depth])
                        totals[start] = totals.get(start, 0) + cost
                self.show(*options, "p", fragment=f"#view={view}")
                frames = self.browser.evaluate(f"""{FRAMES}.slice(1).map(box => {{
                    box.dispatchEvent(new MouseEvent("mousemove", {{bubbles: true}}));
                    const [name, total] = document.getElementById("tip").innerText.split("\\n");
                    return `${{box.offsetTop / 20}} ${{name}} ${{total.split(" ")[1]}}`; }})""")
                self.assertCountEqual(frames, [f"{len(path)} {path[-1]} {cost:,}"
                                               for path, cost in totals.items()])


main()
