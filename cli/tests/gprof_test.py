# SPDX-License-Identifier: GPL-2.0-or-later
"""The real gprof reads the gmon.out of a real run."""

from support import Case, main


class Gprof(Case):
    def test_flat_profile_has_the_costs_and_calls(self):
        program = self.compile("work.c")
        self.output("run", "--no-report", "--dump-instr=yes", "-o", "p", program)
        self.arcgrind("export", "--format=gmon", "-o", "gmon.out", "p")
        rows = [line.split() for line in self.execute("gprof", "-b", "-p", program).stdout
                .splitlines()]
        seen = {row[-1]: (int(row[3]), float(row[2])) for row in rows if len(row) == 7
                and row[-1] in ("leaf", "branch")}
        functions = self.functions("p")
        # To gprof, the function that was inlined into leaf is part of it.
        self.assertEqual(seen, {"leaf": (30, functions["leaf"][2]),
                                "branch": (3, functions["branch"][1])})


main("gprof")
