# SPDX-License-Identifier: GPL-2.0-or-later
"""arcgrind trend, and the revisions that it goes by."""

import random
import re
from html.parser import HTMLParser
from pathlib import Path

from support import Case, main


def profile(revision=None, **benchmarks):
    """Each benchmark is {function: self cost}, and the one called _ has no label."""
    text = "# callgrind format\ncreator: arcgrind-2\n# arcgrind-format=2\n"
    for number, (label, functions) in enumerate(benchmarks.items(), 1):
        text += f"part: {number}\n" + (f"# label={label}\n" if label != "_" else "")
        text += "events: Ir Dr\nfl=a.c\n"
        text += "".join(f"fn={name}\n1 {cost} 7\n" for name, cost in functions.items())
        text += f"# revision={revision}\n" if revision else ""
        text += f"totals: {sum(functions.values())} {7 * len(functions)}\n"
    return text


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data.strip())


class Trend(Case):
    def setUp(self):
        super().setUp()
        self.write("a", profile("r1", sort={"swap": 1000}, parse={"lex": 600, "tree": 400}))
        self.write("b", profile("r2", sort={"swap": 1010}, parse={"lex": 600, "tree": 400}))
        self.write("c", profile("r3", sort={"swap": 1010}, parse={"lex": 850, "tree": 400,
                                                                  "copy": 50}))
        self.write("d", profile("r4", sort={"swap": 505}, parse={"lex": 850, "tree": 400,
                                                                 "copy": 50}))

    def steps(self, *arguments):
        return [(step["label"], step["revision"], step["old"], step["new"])
                for step in self.json("trend", *arguments)["steps"]]

    def test_text(self):
        self.expect("trend a b c d", """
            First:   r1
            Last:    r4
            Event:   Ir

            First   Last        %  Steps  Trend  Label
            1,000    505  -49.50%      1   ███▁  sort
            1,000  1,300  +30.00%      1   ▁▁██  parse

            parse at r3, after r2: 1,000 -> 1,300 (+300, +30.00%)
            Old self  New self  Change        %  Function
                 600       850    +250  +41.67%  lex  [a.c]
                   -        50     +50      new  copy  [a.c]

            sort at r4, after r3: 1,010 -> 505 (-505, -50.00%)
            Old self  New self  Change        %  Function
               1,010       505    -505  -50.00%  swap  [a.c]
            """)
        self.assertIn("No step is above 1%.", self.output("trend", "a", "b"))

    def test_json(self):
        trend = self.json("trend", "-n1", "b", "c")
        self.assertEqual(trend["labels"], [{"label": "sort", "costs": [1010, 1010]},
                                           {"label": "parse", "costs": [1000, 1300]}])
        self.assertEqual(trend["steps"], [{
            "label": "parse", "revision": "r3", "file": "c", "old_revision": "r2", "old_file": "b",
            "old": 1000, "new": 1300,
            "functions": [{"name": "lex", "file": "a.c", "object": "???", "old": 600,
                           "new": 850}]}])

    def test_threshold_and_event(self):
        self.assertEqual(self.steps("-t0.99%", "a", "b"), [("sort", "r2", 1000, 1010)])
        self.assertEqual(self.steps("-t40%", *"abcd"), [("sort", "r4", 1010, 505)])
        self.assertEqual(self.steps("-eDr", *"abcd"), [("parse", "r3", 14, 21)])

    def test_a_step_spans_profiles_that_lack_the_benchmark(self):
        self.write("gap", profile("gap", sort={"swap": 1000}, late={"f": 5}))
        trend = self.json("trend", "a", "gap", "c")
        self.assertEqual([row["costs"] for row in trend["labels"]],
                         [[1000, 1000, 1010], [1000, None, 1300], [None, 5, None]])
        self.assertEqual([(step["old_revision"], step["revision"]) for step in trend["steps"]],
                         [("r1", "r3")])

    def test_the_total_and_the_cost_without_a_label(self):
        self.write("x", profile(_={"f": 100}))
        self.write("y", profile(_={"f": 150}))
        self.assertEqual(self.steps("x", "y"), [(None, "y", 100, 150)])
        self.assertIn("(total) at y, after x", self.output("trend", "x", "y"))
        self.write("x", profile(_={"f": 100}, big={"g": 100000}))
        self.write("y", profile(_={"f": 150}, big={"g": 100000}))
        self.assertEqual(self.steps("x", "y"), [])

    def test_the_page_marks_the_steps_and_keeps_names_as_text(self):
        self.write("e", profile("</title><script>", sort={"f<b>&amp;": 9000}))
        self.output("trend", "--html=page.html", *"abcde")
        page = Markup(Path("page.html").read_text())
        marks = [attributes["class"] for tag, attributes in page.tags
                 if tag == "circle" and "class" in attributes]
        self.assertEqual(marks, ["shrank", "grew", "grew"])
        self.assertEqual({attributes["href"] for _, attributes in page.tags
                          if "href" in attributes},
                         {"#" + attributes["id"] for tag, attributes in page.tags if tag == "h3"})
        self.assertFalse({"script", "b", "link"} & {tag for tag, _ in page.tags})
        self.assertIn("f<b>&amp;", page.texts)
        self.assertIn("</title><script>: 9,000", page.texts)

    def test_random_histories(self):
        generator = random.Random(25)
        costs = [1000]
        for _ in range(199):
            costs.append(costs[-1] + generator.choice([0, 0, 3, -3, 10, 11, -11, 40]))
        files = [self.write(f"p{i}", profile(f"r{i}", one={"f": cost}))
                 for i, cost in enumerate(costs)]
        self.assertEqual(self.steps(*files),
                         [("one", f"r{i}", old, new)
                          for i, (old, new) in enumerate(zip(costs, costs[1:]), 1)
                          if abs(new - old) * 100 > old])

    def test_a_merge_keeps_a_revision_on_which_the_files_agree(self):
        for files, revisions in ("aa", ["r1"]), ("aba", []):
            self.assertEqual(re.findall("^# revision=(.*)", self.output("merge", "-o-", *files),
                                        re.M), revisions)
        self.assertIn("Rev.:    r1\n", self.output("report", "a"))

    def test_refusals(self):
        self.write("empty", "")
        self.refuse("trend a empty b", "empty: the file is empty")
        self.refuse("trend --html=b a b", "writing b would overwrite the input b")
        self.write("other", "events: Bc\nfn=f\n1 1\n")
        self.assertIn("other", self.arcgrind("trend", "a", "other", status=2).stderr)


main()
