# SPDX-License-Identifier: GPL-2.0-or-later
"""The page's Timeline view, which is drawn on a canvas."""

from browser import BrowserCase, main
from support import PROFILE
from timelines import WORKERS

CHART = "document.getElementById('chart')"
# From the top of the chart: the bar of the first lane, and the second row of the second.
MAIN_BAR, INNER_CALL = 43, 124


class TimelinePage(BrowserCase):
    def setUp(self):
        super().setUp()
        self.show(self.write("p", WORKERS), fragment="#view=timeline")

    def sight(self):
        return self.browser.evaluate(f"""new Promise(done => requestAnimationFrame(
            () => done({CHART}.getAttribute("aria-label"))))""")

    def place(self, time, y):
        """Stands for an element at that point of the whole run."""
        self.sight()
        return f"""({{getBoundingClientRect() {{
            const {{x, y, width}} = {CHART}.getBoundingClientRect();
            return new DOMRect(x + width * {time} / 1200, y + {y}, 0, 0);
        }}, scrollIntoView() {{}}}})"""

    def test_the_summary_and_the_keys(self):
        self.assertIn("Speed-up at most 1.58, and 1.52 since one thread at a time holds ledger",
                      self.text("#content"))
        self.assertIn("cannot see", self.text("#content"))
        self.press("+")
        self.assertEqual(self.sight(), "Instructions 200 to 1,000")
        self.press("ArrowRight")
        self.assertEqual(self.sight(), "Instructions 360 to 1,160")
        self.press("0")
        self.assertEqual(self.sight(), "Instructions 0 to 1,200")

    def test_a_wait_says_what_ended_it_and_a_call_leads_to_its_function(self):
        self.browser.hover(self.place(600, MAIN_BAR))
        self.assertIn("For 800 instructions\nEnded by thread 2 (demo)", self.text("#tip"))
        self.browser.click(self.place(600, INNER_CALL))
        self.settle()
        self.assertEqual(self.text("#chosen-name"), "</script>")

    def test_a_profile_without_one_has_no_such_view(self):
        self.show(self.write("p", PROFILE))
        self.assertNotIn("Timeline", self.text("body"))


main()
