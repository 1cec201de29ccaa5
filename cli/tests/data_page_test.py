# SPDX-License-Identifier: GPL-2.0-or-later
"""The page's Data view."""

from browser import BrowserCase, main
from support import data_profile, flat_profile

BOXES = """[...document.querySelectorAll(".cache-line")].map(line =>
    [...line.querySelectorAll(".field")].map(box => [box.textContent, parseFloat(box.style.left),
        parseFloat(box.style.width), box.style.getPropertyValue("--heat")]))"""


class DataPage(BrowserCase):
    def test_a_struct_is_drawn_by_cache_line(self):
        self.show(self.write("p", data_profile()), fragment="#view=data")
        self.assertEqual(self.browser.evaluate(BOXES),
                         [[["x", 0, 12.5, "1"], ["name", 12.5, 87.5, ""]],
                          [["name", 0, 12.5, ""], ["<b>", 12.5, 25, "0.5"]]])
        self.assertIn("body of 128 bytes, going by the pointer p", self.text(".datum"))
        self.click("a", "move")
        self.assertEqual(self.text("#chosen-name"), "move")

    def test_a_profile_without_data_has_no_such_view(self):
        self.show(self.write("p", flat_profile(main=1)))
        self.assertNotIn("Data", self.text("body"))


main()
