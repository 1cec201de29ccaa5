# SPDX-License-Identifier: GPL-2.0-or-later
"""Compares the profile of an ordinary program with Callgrind's and with Cachegrind's."""

import re
from collections import Counter

import scenario
from callgrind_file import read_parts
from graph import Graph, plain

SIMULATORS = ["--cache-sim=yes", "--branch-sim=yes", "--collect-bus=yes", "--I1=4096,2,64",
              "--D1=12288,3,64", "--LL=131072,8,64"]
EXACT_EVENTS = {"Ir", "Dr", "Dw", "Bc", "Bi", "Ge"}


def own_calls(graph):
    """Calls among the program's C++ functions. libc has the jumps on which the tools differ."""
    return {arc: count for arc, count in graph.calls.items()
            if all(re.match(r"main$|[^(].*\(", plain(name)) for name in arc)}


def layout(summary):
    """The closing summary without its numbers."""
    lines = summary[summary.index("Events "):].splitlines()
    return [re.sub(r" *[\d,.]+\b", " N", re.sub(r"^==\d+==", "", line)) for line in lines]


class OtherTools(scenario.Scenario):
    def both(self, *options):
        """Our graph and Callgrind's, of main and all that it calls."""
        self.summaries = [self.profile(f"--callgrind-out-file={tool}.out", "--toggle-collect=main",
                                       *options, "./prog", tool=tool).stderr
                          for tool in ("arcgrind", "callgrind")]
        return self.graph("arcgrind.out"), Graph(read_parts(self.directory / "callgrind.out"))

    def test_callgrind(self):
        self.build("mixed.cpp", "-O2")
        for extra in ([], ["--simulate-wb=yes"], ["--simulate-hwpref=yes"]):
            with self.subTest(extra):
                ours, theirs = self.both(*SIMULATORS, *extra)
                for event in ours.total | theirs.total:
                    expected = theirs.total[event]
                    allowed = 0 if event in EXACT_EVENTS else expected / 1000
                    self.assertAlmostEqual(ours.total[event], expected, msg=event, delta=allowed)
                self.assertGreater(len(own_calls(theirs)), 10)
                self.assertEqual(own_calls(ours), own_calls(theirs))
                self.assertEqual(*map(layout, self.summaries))

    def test_every_instruction_is_counted_as_cachegrind_does(self):
        self.build("mixed.cpp", "-O2", "-static")
        self.profile("--cachegrind-out-file=flat", "--vex-guest-chase=no", "--cache-sim=no",
                     "--branch-sim=yes", "./prog", tool="cachegrind")
        total = re.search(r"summary: (\d+)", (self.directory / "flat").read_text())[1]
        for options in ([], ["--inline-frames=yes", "--dump-every-bb=300000"]):
            with self.subTest(options):
                name = f"out{len(options)}"
                self.profile(f"--callgrind-out-file={name}", *options, "./prog")
                self.assertEqual(self.graph(f"{name}*").total, Counter(Ir=int(total)))


if __name__ == "__main__":
    scenario.main()
