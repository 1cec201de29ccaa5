# SPDX-License-Identifier: GPL-2.0-or-later
"""The functions of Python and JavaScript, as their perf maps name them."""

import random
import re
from pathlib import Path

from page_data import Page
from support import Case, main, stack_profile


def script_profile(stacks, objects=None):
    """Nothing in it has a file or a line. `objects` has those of the functions that are in one."""
    names = {name for path in stacks for name in path.split(";")}
    text = stack_profile(stacks, files=dict.fromkeys(names, "???"))
    text = re.sub(r"^(calls=\d+) 1$", r"\1 0", re.sub(r"^\d+ ", "0 ", text, flags=re.M), flags=re.M)

    def with_object(match):
        key = {"fn": "ob", "cfn": "cob", "# frame": "# frame-ob"}[match[1]]
        return f"{key}={(objects or {}).get(match[2], '???')}\n{match[0]}"

    return re.sub(r"^(c?fn|# frame)=(.*?)('2)?$", with_object, text, flags=re.M)


class Names(Case):
    def rows(self, *arguments):
        return {(f["name"], f["file"]): f["self"]["Ir"]
                for f in self.json("report", *arguments)["functions"]}

    def test_each_form(self):
        forms = {
            "py::Parser.term:/app/p.py": ("Parser.term", "/app/p.py"),
            "py::<module>:<frozen site>": ("<module>", "<frozen site>"),
            "py::f.<locals>.<lambda>:/o'neil/a b.py": ("f.<locals>.<lambda>", "/o'neil/a b.py"),
            "py::tool:/usr/bin/tool": ("tool", "/usr/bin/tool"),
            "JS:*compare /app/v.js:26:15": ("compare", "/app/v.js"),
            "JS:~get size /my app/v.js:2:18": ("get size", "/my app/v.js"),
            "JS:^ /app/v.js:40:7": ("{anonymous}(line 40)", "/app/v.js"),
            "JS:~ /app/v.js:1:1": ("<module>", "/app/v.js"),
            "JS:+load node:internal/modules:5:3": ("load", "node:internal/modules"),
            "LazyCompile:*old rel.js:3:1": ("old", "rel.js"),
            "JS:*esm file:///my%20app/m.mjs:3:1": ("esm", "/my app/m.mjs"),
        }
        others = ["py::cast<int>(py::handle)", "py::detail::load()", "JS::Value::get()", "JS:*f",
                  "RegExp:a:1:2", "py::", "JS:"]
        forms.update({name: (name, "???") for name in others})
        self.write("p", script_profile({name: (1, i) for i, name in enumerate(forms, 1)}))
        self.assertEqual(self.rows("p"), {form: i for i, form in enumerate(forms.values(), 1)})

    def test_namesakes_in_one_file_stay_apart(self):
        self.write("p", script_profile({"JS:~parse /a.js:2:3": (1, 1),
                                        "JS:~parse /a.js:9:3": (1, 20),
                                        "JS:*parse /a.js:2:3": (1, 300)}))
        self.assertEqual(self.rows("p"), {("parse", "/a.js"): 301, ("parse(line 9)", "/a.js"): 20})

    def test_tiers_share_a_row_whose_inclusive_cost_counts_nothing_twice(self):
        generator = random.Random(25)
        tiers = [f"JS:{tier}{name} /a.js:{line}:5" for tier in "~^*"
                 for line, name in enumerate("fgh", 2)]
        for _ in range(8):
            stacks = {"main": (0, 1)}
            for _ in range(25):
                parent, name = generator.choice(list(stacks)), generator.choice(tiers)
                if name not in parent:
                    stacks[f"{parent};{name}"] = (1, generator.randrange(1, 1000))
            self.write("p", script_profile(stacks))
            self.output("merge", "-o", "merged", "p")
            for file in "p", "merged":
                rows = self.functions(file)
                for name in set("fgh") & set(rows):
                    own = [path for path in stacks if f"{name} /" in path.split(";")[-1]]
                    self.assertEqual(rows[name], (
                        len(own), sum(stacks[path][1] for path in own),
                        sum(cost for path, (_, cost) in stacks.items() if f"{name} /" in path)))

    def test_two_checkouts_match_although_lines_have_moved(self):
        for side, line, cost in ("old", 3, 10), ("new", 8, 15):
            self.write(side, script_profile({f"py::total:/{side}/app/sums.py": (1, 100),
                                             f"JS:~ /{side}/app/o.js:{line + 9}:2": (1, 50),
                                             f"JS:*order /{side}/app/o.js:{line}:17": (1, cost)}))
        self.assertEqual([(f["name"], f["old"]["self"], f["new"]["self"])
                          for f in self.json("diff", "old", "new")["functions"]],
                         [("order", {"Ir": 10}, {"Ir": 15})])

    def test_they_lead_to_their_source(self):
        self.write("a.js", "// One.\nfunction two() {}\n")
        self.write("a.py", "def term(): pass\nclass Parser:\n    def expr(self):\n"
                           "        def term(): pass\n    async def term(self): pass\n"
                           "class Other:\n    def term(self): pass\n")
        script = self.directory / "a"
        self.write("p", script_profile({
            f"JS:*two {script}.js:2:13": (1, 100), f"py::term:{script}.py": (1, 10),
            f"py::Parser.term:{script}.py": (1, 20), f"py::Other.term:{script}.py": (1, 30),
            f"py::Parser.expr.<locals>.term:{script}.py": (1, 40)}))
        self.assertEqual(re.findall(r"^ *(\d+) +\S+% +(\d+) ", self.output("annotate", "p"), re.M),
                         [("100", "2"), ("10", "1"), ("40", "4"), ("20", "5"), ("30", "7")])
        self.output("html", "-o", "page.html", "p")
        page = Page(Path("page.html").read_text())
        self.assertTrue(page.holds("function two()") and page.holds("async def term"))


class Runtime(Case):
    OBJECTS = {"(below main)": "/lib/libc.so.6", "memcpy": "/lib/libc.so.6",
               "eval": "/opt/bin/python3.12", "dot": "/usr/lib/python3/dist-packages/fast.so"}

    def test_the_interpreter_goes_and_extensions_stay(self):
        top = "(below main);eval;py::f:/a.py"
        self.write("p", script_profile({
            "(below main)": (0, 1), "(below main);eval": (1, 20), top: (1, 3),
            f"{top};eval": (1, 400), f"{top};eval;dot": (2, 5000),
            f"{top};eval;dot;memcpy": (2, 60000), f"{top};Builtin:Add": (1, 700000)}, self.OBJECTS))
        self.assertEqual(self.functions("--hide=runtime", "p"), {
            "(below main)": (0, 21, 765424), "f": (1, 700403, 765403), "dot": (2, 65000, 65000)})

    def test_a_recursion_that_may_mix_up_functions_is_pointed_out(self):
        stacks, path = {"(below main)": (0, 1)}, "(below main)"
        for name in "py::a:/a.py", "eval", "py::b:/a.py", "eval", "py::a:/a.py":
            path += ";" + name
            stacks[path] = (1, 10)
        self.write("p", script_profile({**stacks, path + ";eval": (1, 0)}, self.OBJECTS))
        self.assertIn("record with 'arcgrind run --script'",
                      self.arcgrind("report", "--hide=runtime", "p").stderr)


main()
