# SPDX-License-Identifier: GPL-2.0-or-later
"""The base of the tests of debug information, which profile programs/inlined_names.cpp."""

import os
import re
import shutil
from pathlib import Path
from unittest import mock

from graph import Graph, plain
from scenario import Scenario, valgrind

HELPER = "arcgrind-debuginfo"
SANITIZED_HELPER = Path(os.environ["TEST_WORK"]).with_name("unit") / HELPER
SOURCE = "inlined_names.cpp"

# Self costs. The out-of-line copy of local runs once, and returns.
NAMED = {"shapes::Box<long>::step(long) const": 33, "Inner::run()": 50, "Outer::run()": 70,
         "local(char const*)": 122, "hot()": 20, "other()": 2}
GCC = {**NAMED, "hot()::{lambda()#1}::operator()() const": 130,
       "hot()::{lambda()#2}::operator()() const": 170}
CLANG = {**NAMED, "hot()::$_0::operator()() const": 130, "hot()::$_1::operator()() const": 170}
NOT_INLINED = {"hot()": 580, "other()": 5, "local(char const*)": 12}


def line_of(text, source=SOURCE):
    lines = (Path(os.environ["TEST_PROGRAMS"]) / source).read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


class InlinedScenario(Scenario):
    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ)

    def use_helper(self, helper):
        """Later runs use a copy of the tool with this program beside it, or with none."""
        lib = self.directory / "lib"
        lib.mkdir()
        for file in Path(os.environ["VALGRIND_LIB"]).iterdir():
            if file.name.endswith("-linux") and file.name.startswith("arcgrind-"):
                shutil.copy(file, lib)
            elif file.name != HELPER:
                (lib / file.name).symlink_to(file)
        if helper:
            (lib / HELPER).symlink_to(helper)
        self.environment["VALGRIND_LIB"] = str(lib)

    def use_sanitized_helper(self):
        self.use_helper(SANITIZED_HELPER)
        log = f"log_path={self.directory}/sanitizer"
        self.environment.update(ASAN_OPTIONS=log, UBSAN_OPTIONS=log,
                                XDG_CACHE_HOME=str(self.directory / "cache"))
        self.addCleanup(lambda: self.assertEqual(
            [path.read_text() for path in self.directory.glob("sanitizer*")], []))

    def build_units(self, *flags, compiler="g++", objects=()):
        with mock.patch.dict(os.environ, TEST_CXX=compiler):
            flags = ["-O2", "-gdwarf-5", *flags]
            self.build(SOURCE, *flags, "-DSECOND_UNIT", "-c", "-o", "second.o")
            self.build(SOURCE, *flags, "-c", "-o", "first.o")
        self.succeed([compiler, *flags, "-Wl,--as-needed,--build-id", "first.o", "second.o",
                      *objects, "-o", "prog"])

    def run_tool(self, *arguments):
        """The messages of a run that writes the file "out"."""
        command = valgrind("-q", "--inline-frames=yes", "--callgrind-out-file=out", *arguments)
        run = self.succeed(command, env=self.environment)
        return re.findall(r"^(?:==\d+== )?(.+)", run.stderr, re.MULTILINE)

    def costs_in(self, source=SOURCE, pattern="out"):
        """The self costs of the functions of one file, which has no two of one name."""
        graph = Graph(self.parts(pattern), label=lambda f: (plain(f.name), f.file))
        costs = [(name, cost["Ir"]) for (name, file), cost in graph.self_cost.items()
                 if Path(file).name == source and name != "main"]
        self.assertEqual(len(costs), len(dict(costs)), costs)
        return dict(costs)

    def assert_profile(self, expected, *options, warning=None):
        messages = self.run_tool(*options, "./prog")
        if warning:
            self.assertEqual(len(messages), 1, messages)
            self.assertRegex(messages[0], warning)
        else:
            self.assertEqual(messages, [])
        self.assertEqual(self.costs_in(), expected)
