# SPDX-License-Identifier: GPL-2.0-or-later
"""The linter that holds includes to the layers, on small made-up trees."""

import sys

from harness import TESTS
from scenario import Scenario, main


class IncludeLinter(Scenario):
    def complaints(self, tree):
        for name, includes in tree.items():
            path = self.directory / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(f'#include "{target}"\n' for target in includes))
        run = self.execute([sys.executable, TESTS.parent / "scripts/lib/includes.py", *tree])
        self.assertEqual(run.status, 1 if run.stderr else 0)
        return run.stderr.splitlines()

    def test_includes_that_point_down_pass(self):
        self.assertEqual(self.complaints({
            "dump.c": ["dump.h", "tool/output/a.h", "pub_tool_basics.h"], "dump.h": ["global.h"],
            "global.h": [], "tool/output/a.h": ["debuginfo/protocol.h"],
            "debuginfo/protocol.h": [], "debuginfo/main.c": ["protocol.h"]}), [])

    def test_includes_that_point_up_or_aside(self):
        self.assertEqual(self.complaints({
            "cli/html/a.c": ["launch/b.h"], "cli/launch/b.h": [], "costs.c": ["dump.h"],
            "debuginfo/main.c": ["dump.h"], "dump.h": [], "stray.c": []}), [
            "cli/html/a.c:1: includes cli/launch/b.h, which is in a layer beside its own",
            "costs.c:1: includes dump.h, which is in a higher layer",
            "debuginfo/main.c:1: includes dump.h, which belongs to the tool",
            "stray.c: is in no layer; see PROGRAMS in scripts/lib/includes.py"])

    def test_a_cycle_through_source_files(self):
        self.assertEqual(self.complaints({
            "costs.c": ["events.h"], "costs.h": [], "events.c": ["global.h"], "events.h": [],
            "global.h": ["costs.h"]}),
            ["modules include each other: events > global > costs > events"])


main()
