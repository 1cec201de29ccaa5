# SPDX-License-Identifier: GPL-2.0-or-later
"""The page's tests use it as a person would, in the browser that PAGE_BROWSER names."""

import json
import os
import tempfile

import support
from chromium import Chromium
from firefox import Firefox

DRIVER = {"chromium": Chromium, "firefox": Firefox}[os.environ.get("PAGE_BROWSER", "chromium")]


def with_text(selector, text):
    return (f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".find(found => found.textContent === {json.dumps(text)})")


class BrowserCase(support.Case):
    """Its tests share one browser, and fail on any exception in a page."""

    @classmethod
    def setUpClass(cls):
        home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(home.cleanup)
        cls.browser = DRIVER(home.name)
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.take_errors(), [])

    def settle(self):
        self.browser.evaluate("""new Promise(function check(done) { setTimeout(() =>
            document.body.hasAttribute("aria-busy") ? check(done) : done(), 30); })""")

    def show(self, *arguments, fragment="", command="html", **options):
        self.output(command, "-o", "page.html", *arguments, **options)
        self.open(fragment)

    def open(self, fragment=""):
        self.browser.open(self.directory / "page.html", fragment)
        self.settle()

    def click(self, selector, text):
        self.browser.click(with_text(selector, text))
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.browser.press(key)
            self.settle()

    def choose(self, name, value):
        self.browser.evaluate(f"Object.assign(document.getElementById('{name}'), "
                              f"{{value: '{value}'}}).dispatchEvent(new Event('change'))")
        self.settle()

    def text(self, selector):
        return self.browser.evaluate(f"document.querySelector('{selector}').innerText")

    def rows(self, within="#content"):
        """Each row's cells, without the small print."""
        return self.browser.evaluate(f"""[...document.querySelectorAll("{within} tbody tr")].map(
            row => [...row.cells].map(cell => [...cell.childNodes].filter(
                node => node.nodeName !== "SMALL").map(node => node.textContent).join(" "))
                .join("|"))""")

    def frames(self):
        """The rows of the flame graph, with the widths in percent."""
        return self.browser.evaluate("""[...document.querySelectorAll(".frame")]
            .map(box => `${box.offsetTop / 20} ${box.textContent} ` +
                Math.round(100 * box.offsetWidth / box.parentNode.offsetWidth)).sort()""")

    def go_back(self):
        self.browser.evaluate("new Promise(go => { onhashchange = () => go(); history.back(); })")
        self.settle()

    def address(self):
        return self.browser.evaluate("location.hash")

    def is_in_sight(self, element):
        """Whether nothing covers the element that a JavaScript expression gives."""
        return self.browser.evaluate(f"""(found => {{
            const {{x, y, width, height}} = found.getBoundingClientRect();
            return found.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }})({element})""")


def main():
    support.main(DRIVER.program)
